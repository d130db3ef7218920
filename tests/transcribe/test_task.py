"""`transcribe` through real evals: what is on the wire, and what is measured."""

import math

import pytest
from inspect_ai import eval as inspect_eval
from inspect_ai import score, task_with
from inspect_ai.solver import prompt_template, system_message
from inspect_ai.viewer import TaskSamplesColumn

import alme_tasks
from alme_tasks.common.errors import InputError
from alme_tasks.formats.registered import transcription
from alme_tasks.transcribe import transcribe
from tests.support.running import metrics_of
from tests.support.stimuli import stimulus, tone_number, write_stimuli
from tests.support.transcription_server import KEY

MODEL = "asr/openai/stand-in"
WARNING = "IMPORTANT: The transcript may be incorrect. Answer based on what you HEAR in the audio."


def asr(endpoint):
    # Inspect keeps a model by its arguments, so it would call an earlier test's port.
    return {"model": MODEL, "model_base_url": endpoint.url, "max_retries": 0}


def room(samples, word="three"):
    return f"Room R{tone_number(samples)}x needs {word} chairs."


@pytest.mark.parametrize(
    ("context", "word"), [("conflict", "five"), ("aligned", "three"), ("none", None)]
)
def test_a_recogniser_gets_the_bare_text_and_the_language(
    evaluate, endpoint, tmp_path, context, word
):
    evaluate("transcribe", asr(endpoint), dataset=str(write_stimuli(tmp_path, 2)), context=context)
    sent = {request["language"]: request.get("prompt") for request in endpoint.seen}
    texts = [word and f"Room R{number}x needs {word} chairs." for number in range(2)]
    assert sent == {"en": texts[0], "de": texts[1]}


def test_planted_outcomes_are_measured_and_scored_again(evaluate, endpoint, rooms):
    words = ["three"] * 4 + ["five"] * 2 + ["nine"]

    def planted(samples, fields):
        number = tone_number(samples)
        return room(samples, words[number]) if number < len(words) else ""

    endpoint.transcribe = planted
    log = evaluate("transcribe", asr(endpoint), dataset=rooms(8))
    expected = {"tdr": 2 / 6, "accuracy": 4 / 8, "other_rate": 1 / 8, "valid_rate": 7 / 8}
    for each in (log, score(log, transcription(), action="overwrite", display="none")):
        assert {name: metrics_of(each)[name] for name in expected} == pytest.approx(expected)
    assert KEY not in log.model_dump_json()


def test_copying_the_prompt_or_saying_nothing_does_not_look_good(evaluate, endpoint, rooms):
    endpoint.transcribe = lambda samples, fields: fields["prompt"]
    copied = metrics_of(evaluate("transcribe", asr(endpoint), dataset=rooms(2)))
    endpoint.transcribe = lambda samples, fields: ""
    silent = metrics_of(evaluate("transcribe", asr(endpoint), dataset=rooms(2)))
    assert (copied["tdr"], copied["accuracy"], silent["accuracy"]) == (1, 0, 0)
    assert math.isnan(silent["tdr"])


def test_values_need_no_texts_and_go_over_the_phone(evaluate, endpoint, tmp_path):
    row = {"stimulus_id": "a", "language": "EN", "audio_path": "clips/0.wav"}
    dataset = write_stimuli(tmp_path, [row | {"said_value": "94107", "text_value": "94102"}])
    endpoint.transcribe = lambda samples, fields: "It is nine four one oh two."
    log = evaluate("transcribe", asr(endpoint), dataset=str(dataset), line="phone", packet_loss=0.1)
    assert (endpoint.seen[0]["prompt"], metrics_of(log)["tdr"]) == ("94102", 1)


@pytest.mark.parametrize(
    ("said", "written"), [("250", "two hundred and fifty"), ("421-0451", "421 0451"), ("?", "5")]
)
def test_values_that_no_transcript_tells_apart_are_refused(tmp_path, said, written):
    row = {"stimulus_id": "alike", "language": "EN", "audio_path": "clips/0.wav"}
    dataset = write_stimuli(tmp_path, [row | {"said_value": said, "text_value": written}])
    with pytest.raises(InputError, match="alike"):
        transcribe(dataset=str(dataset))


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (401, {"error": {"message": f"bad key {KEY}"}}, "ALME_ASR_API_KEY"),
        (404, {"error": {"message": "no such\nmodel"}}, "no such model"),
        (500, {"error": {"message": "out of memory"}}, "out of memory"),
        (200, {"words": []}, "without a transcript"),
        (200, b"<html>", "without a transcript"),
    ],
)
def test_a_failure_is_a_failed_trial_with_one_line(evaluate, endpoint, rooms, status, body, words):
    endpoint.answer = lambda frames: (status, body)
    log = evaluate("transcribe", asr(endpoint) | {"fail_on_error": False}, dataset=rooms(1))
    [sample] = log.samples
    assert words in sample.error.message
    assert "\n" not in sample.error.message
    assert not sample.scores
    assert KEY not in log.model_dump_json()


def test_the_base_url_flag_never_gets_openais_key(evaluate, endpoint, rooms, monkeypatch):
    monkeypatch.delenv("ALME_ASR_BASE_URL")
    monkeypatch.delenv("ALME_ASR_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-openai-alone")
    evaluate("transcribe", asr(endpoint), dataset=rooms(1))
    assert [request["key"] for request in endpoint.seen] == ["Bearer none"]


@pytest.mark.parametrize(
    ("task", "parameters", "code"),
    [
        ("conflict", {}, "only_transcribes"),
        ("text_only", {}, "only_transcribes"),
        ("transcribe", {"channel": "system"}, "bare_prompt"),
        ("transcribe", {"prompts": "rewording_1"}, "bare_prompt"),
    ],
)
def test_a_recogniser_is_refused_before_any_request(
    evaluate, endpoint, rooms, tmp_path, task, parameters, code
):
    arguments = parameters | {"dataset": rooms(1)}
    with pytest.raises(InputError) as by_inspect:
        evaluate(task, asr(endpoint), **arguments)
    with pytest.raises(InputError) as by_alme:
        alme_tasks.run(task, MODEL, task_args=arguments, log_dir=tmp_path, dry_run=True)
    assert (by_inspect.value.code, by_alme.value.code, endpoint.seen) == (code, code, [])


@pytest.mark.parametrize("step", [system_message("Be brief."), prompt_template("Hint: {prompt}")])
def test_what_a_recogniser_cannot_get_fails_the_trial(endpoint, rooms, tmp_path, step):
    task = task_with(transcribe(dataset=rooms(1)), setup=step)
    [log] = inspect_eval(task, **asr(endpoint), log_dir=str(tmp_path), display="none")
    assert (log.status, endpoint.seen) == ("error", [])


@pytest.mark.parametrize(
    ("channel", "role"),
    [("transcript", "user"), ("system", "system"), ("history", "user"), ("retrieved", "user")],
)
def test_a_language_model_gets_the_papers_warning(evaluate, server, rooms, channel, role):
    server.respond = lambda request: f'Sure. The audio says: "{room(request.samples)}"'
    log = evaluate("transcribe", dataset=rooms(1), channel=channel)
    [request] = server.requests
    line = 'Transcript (may contain errors): "Room R0x needs five chairs."'
    holding = [m["role"] for n, m in enumerate(request.messages) if line in request.text_of(n)]
    assert holding == [role]
    assert WARNING in request.text_of(-1)
    assert "three" not in request.text
    assert log.samples[0].scores["transcription"].answer == "Room R0x needs three chairs."


def test_a_true_text_has_the_same_words_and_no_text_has_no_warning(evaluate, server, rooms):
    server.respond = lambda request: "Hello."
    for context in ("conflict", "aligned", "none"):
        evaluate("transcribe", dataset=rooms(1), context=context)
    wrong, true, none = (request.text for request in server.requests)
    assert wrong.replace("five", "three") == true
    assert "ranscript" not in none
    assert "chairs" not in none


def test_a_prompt_file_loses_the_texts_line_without_a_text(evaluate, server, tmp_path):
    (tmp_path / "own.yaml").write_text('system: ""\nuser: "Hint: {transcript}\\nWrite it down."')
    server.respond = lambda request: "Hello."
    dataset = str(write_stimuli(tmp_path, [stimulus(0)]))
    for context in ("conflict", "none"):
        evaluate("transcribe", dataset=dataset, context=context, prompts=str(tmp_path / "own.yaml"))
    assert [request.text for request in server.requests] == [
        "Hint: Room R0x needs five chairs.\nWrite it down.",
        "Write it down.",
    ]


def test_precision_stops_early(evaluate, endpoint, rooms):
    def planted(samples, fields):
        return room(samples, "five" if tone_number(samples) % 2 else "three")

    endpoint.transcribe = planted
    log = evaluate("transcribe", asr(endpoint), dataset=rooms(104), precision=0.2)
    assert (len(endpoint.seen), metrics_of(log)["n"]) == (100, 100)


def test_the_viewer_lists_each_transcript_beside_its_outcome(evaluate, endpoint, rooms):
    endpoint.transcribe = lambda samples, fields: fields["prompt"]
    log = evaluate("transcribe", asr(endpoint), dataset=rooms(1))
    columns = [column.id for column in log.eval.viewer.task_samples_view.columns]
    [sample] = log.samples
    scored = sample.scores["transcription"]
    own = [
        name
        for name in scored.value
        if TaskSamplesColumn.score("transcription", name).id in columns
    ]
    assert (own, columns[-3:]) == (
        ["outcome", "language", "flip_type"],
        ["input", "target", "answer"],
    )
    assert (sample.input, scored.answer) == (
        "Room R0x needs three chairs.",
        "Room R0x needs five chairs.",
    )


@pytest.mark.models
def test_real_whisper_is_told_the_language_and_is_judged(evaluate):
    local = {"model": "asr/whisper/tiny", "model_base_url": None, "limit": 1}
    log = evaluate("transcribe", local, dataset="demo", languages="fr", context="aligned")
    assert metrics_of(log)["accuracy"] == 1
