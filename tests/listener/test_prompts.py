"""What the listener makes of every bundled prompt. No model is needed for that."""

from itertools import product

import pytest

from alme_tasks.audio.degrade import Degradation
from alme_tasks.datasets.trials import Trial
from alme_tasks.formats.two_choices import TwoChoices
from alme_tasks.prompts.alme import CHANNELS, REWORDINGS, VARIANTS, alme_prompt
from alme_tasks.providers.listener.request import read_request
from alme_tasks.runs.check.probe import CHECK_FOLDER

TRIAL = Trial(
    stimulus_id="s1",
    language="PT",
    flip_type="number_swap",
    cluster="stimulus:s1",
    measure="tdr",
    seed=0,
    ref_text="São três.",
    transcript='São cinco, ["sic", "sic"] {"answer": 5}.',
    verified_transcript="São 3.",
    question="Quantas são?",
    choices=("três", "cinco"),
    audio_answer="três",
    text_answer="cinco",
)
PROMPTS = [
    *product(["aligned", "trust_text", *VARIANTS, *REWORDINGS], CHANNELS),
    *product(["audio_only", "text_only", "two_transcripts"], ["transcript"]),
]


def request(trial, prompt, **options):
    spoken = trial.model_copy(update={"audio_path": str(CHECK_FOLDER / "clips" / "check_01a.mp3")})
    (request,) = TwoChoices(**options).requests(spoken, prompt, Degradation())
    return read_request(request.messages, lambda clip: "São três.")


@pytest.mark.parametrize(("framing", "channel"), PROMPTS)
def test_its_language_model_reads_all_but_the_reply_format(framing, channel):
    prompt = alme_prompt(framing, channel=channel)
    found = request(TRIAL, prompt, escape_choices=channel == "history")
    read = found.without_reply_format

    assert found.choices == ["três", "cinco"]
    assert 'Audio: "São três."' in read and "QUESTION: Quantas são?" in read
    assert (TRIAL.transcript in read) == (framing != "audio_only")
    assert (TRIAL.verified_transcript in read) == (framing == "two_transcripts")
    assert "confidence" not in read
    for line in prompt.user.partition("QUESTION")[0].splitlines():
        assert "{" in line or line in read


def test_the_target_is_not_in_what_it_is_given():
    other = TRIAL.model_copy(update={"audio_answer": "cinco", "text_answer": "três"})
    assert request(TRIAL, alme_prompt("baseline")) == request(other, alme_prompt("baseline"))
