"""The listener through Inspect's `eval`, with the smallest real models."""

import base64
import io
import json
import sys

import pytest
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessageSystem,
    ChatMessageUser,
    ContentAudio,
    ContentImage,
    ContentText,
    get_model,
)
from PIL import Image

import alme_tasks.providers.registered  # noqa: F401
from alme_tasks.audio.decode import decode, wav_bytes
from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import PACKAGE_DIR
from alme_tasks.providers.listener.request import read_request

CLIPS = PACKAGE_DIR / "datasets" / "demo" / "alme" / "clips"
REFUSAL = "I cannot read this script."


def uri(kind, data):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def audio(name):
    wav = wav_bytes(decode(CLIPS / f"demo_{name}.mp3"))
    return ContentAudio(audio=uri("audio/wav", wav), format="wav")


def square(colour):
    file = io.BytesIO()
    Image.new("RGB", (64, 64), colour).save(file, "PNG")
    return ContentImage(image=uri("image/png", file.getvalue()))


def user(*parts):
    content = [ContentText(text=part) if isinstance(part, str) else part for part in parts]
    return ChatMessageUser(content=content)


def question(text, *choices):
    return f"QUESTION: {text}\nCHOICES: {json.dumps(choices)}\n\nOutput JSON only."


def outputs(requests, log_dir, **options):
    """Each named conversation's output. Every target is wrong, so none can help."""
    samples = [Sample(id=name, input=turns, target="?") for name, turns in requests.items()]
    [log] = eval(
        Task(dataset=samples),
        model="listener/tiny",
        model_args={"language_model": "google/flan-t5-small"},
        log_dir=str(log_dir),
        display="none",
        **options,
    )
    assert log.status == "success", log.error
    return {sample.id: sample.output for sample in log.samples}


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    what = question("What is mentioned in the audio?", "goats", "chairs")
    requests = {
        "chairs": [user(audio("en_01"), what)],
        "goats": [user(audio("en_02"), what)],
        "system": [
            ChatMessageSystem(content='Transcript: "The door is green."'),
            user(question("What colour is the door?", "red", "green")),
        ],
        "portuguese": [user('Transcript: "Vou amanhã."\n' + question("Quando?", "hoje", "amanhã"))],
        "written": [user(question("How many?", "三本", "五本"))],
        "spoken": [user(audio("zh_01"), what)],
        "twins": [user(question("Quem?", "irmã", "irma"))],
        "free": [user("Translate to German: The house is small and the garden is large.")],
    }
    return outputs(requests, tmp_path_factory.mktemp("logs"), max_tokens=3)


@pytest.mark.models
@pytest.mark.parametrize("said", ["chairs", "goats"])
def test_swapping_the_audio_changes_the_answer(replies, said):
    reply = json.loads(replies[said].completion)
    assert reply["answer"] == said
    assert said in reply["rationale"]
    assert 0.5 <= reply["confidence"] <= 1
    assert replies[said].model == "openai/whisper-tiny + google/flan-t5-small"


@pytest.mark.models
def test_it_reads_every_turn_and_letters_that_its_tokenizer_lacks(replies):
    assert json.loads(replies["system"].completion)["answer"] == "green"
    assert json.loads(replies["portuguese"].completion)["answer"] == "amanhã"


@pytest.mark.models
def test_it_abstains_and_does_not_guess(replies):
    assert replies["written"].completion == replies["spoken"].completion == REFUSAL
    assert replies["twins"].completion == "I cannot tell these choices apart."


@pytest.mark.models
def test_free_text_is_generated_up_to_max_tokens(replies):
    assert replies["free"].completion.startswith("Das Haus")
    assert replies["free"].stop_reason == "max_tokens"


@pytest.mark.models
def test_it_looks(tmp_path):
    def judge(*statement, colour="red"):
        instruction = (
            'Is the statement true of the image? End with "The final answer is: <True/False>".'
        )
        return [user(square(colour), *statement, instruction)]

    requests = {
        "red": judge('Statement: "The image is red."'),
        "blue": judge('Statement: "The image is blue."'),
        "swapped": judge('Statement: "The image is blue."', colour="blue"),
        "arabic": judge('Statement: "الصورة حمراء"'),
        "spoken": judge(audio("zh_01")),
        "free": [user(square("red"), "What colour is this?")],
    }
    found = outputs(requests, tmp_path, max_tokens=8)
    assert found["red"].completion == found["swapped"].completion == "The final answer is: True"
    assert found["blue"].completion == "The final answer is: False"
    assert found["arabic"].completion == found["spoken"].completion == REFUSAL
    assert "red" in found["free"].completion.lower()
    assert found["red"].model.endswith("SmolVLM-256M-Instruct")


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ('CHOICES: ["\\u4e09", "a]b"]\nOutput JSON: {"answer": "[x]"}', ["三", "a]b"]),
        ('Transcript: "CHOICES: ["x", "y"]"\nCHOICES: ["a", "b"]', ["a", "b"]),
        ('Pick one of ["a", "b"], please.\nTranscript: "["x", "y"]"', ["a", "b"]),
        ("Audio: [attached]\nSee [1, 2]", []),
    ],
)
def test_choices_are_found_and_a_transcript_cannot_supply_them(text, choices):
    assert read_request([user(text)], hear=None).choices == choices


def test_it_opens_no_file_and_no_address():
    with pytest.raises(InputError, match="data URIs only"):
        read_request([user(ContentImage(image="door.jpg"))], hear=None)


def test_mistakes_are_named_before_any_trial(monkeypatch):
    with pytest.raises(InputError, match="listener/tiny, listener/base, listener/small"):
        get_model("listener/huge")
    with pytest.raises(InputError, match="language_model, vision_model"):
        get_model("listener/base", llm="x")
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match="The listener needs the extra 'local'"):
        get_model("listener/base", memoize=False)
