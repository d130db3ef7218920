"""One prompt file serves a whole study."""

import pytest

from alme_tasks.aligned import aligned
from alme_tasks.audio_only import audio_only
from alme_tasks.common.errors import InputError
from alme_tasks.conflict import conflict
from alme_tasks.mena import mena
from alme_tasks.text_only import text_only
from tests.support.stimuli import write_stimuli

STUDY_PROMPT = """
system: You are a bank's assistant.
Conflict: 'Call notes: "{transcript}"'
audio-only:
  user: Listen. {question} {choices}
mena: {}
"""


@pytest.fixture
def given(tmp_path):
    def given(text):
        (tmp_path / "prompt.yaml").write_text(text, "utf-8")
        dataset = write_stimuli(tmp_path / "data", 2)
        return {"dataset": str(dataset), "prompts": str(tmp_path / "prompt.yaml")}

    return given


def test_each_task_sends_its_own_template_under_the_shared_system(evaluate, server, given):
    server.respond = lambda request: "three"
    for task in ("conflict", "audio_only"):
        evaluate(task, {"limit": 1}, **given(STUDY_PROMPT))
    with_text, without = server.requests
    assert with_text.text_of(0) == without.text_of(0) == "You are a bank's assistant."
    assert with_text.text_of(1).startswith('Call notes: "Room')
    assert without.text_of(1).startswith("Listen. How many")


def test_the_control_takes_the_conflicts_very_words(given):
    tasks = (conflict(**given(STUDY_PROMPT)), aligned(variant="baseline", **given(STUDY_PROMPT)))
    assert len({task.metadata["prompt_hash"] for task in tasks}) == 1


def test_a_task_with_no_template_is_named(given):
    with pytest.raises(InputError, match="no template for text_only"):
        text_only(**given(STUDY_PROMPT))


def test_an_empty_section_keeps_the_bundled_prompt(given):
    arguments = given("conflict: 'Notes: {transcript}'\naudio_only: {}\nmena: {}")
    assert audio_only(**arguments).metadata["prompt_source"] == "reconstructed"
    assert mena(prompts=arguments["prompts"]).metadata["framing"] == "baseline"


@pytest.mark.parametrize(
    ("text", "is_warned"),
    [
        ("system: 'On file: {transcript}'", True),
        ("system: '{transcript}'\nframing: Listen.", False),
    ],
)
def test_a_transcript_that_goes_twice_is_pointed_out(given, capsys, text, is_warned):
    codes = conflict(**given(text)).metadata["alme_warning_codes"]
    assert ("transcript_twice" in codes) is is_warned
    assert ("sends the transcript twice" in capsys.readouterr().err) is is_warned


def test_a_section_with_only_a_system_keeps_the_files_framing(evaluate, server, given):
    arguments = given("framing: 'Notes: {transcript}'\nconflict:\n  system: Be brief.")
    evaluate("conflict", {"limit": 1}, **arguments)
    (request,) = server.requests
    assert (request.text_of(0), request.text_of(1)[:11]) == ("Be brief.", "Notes: Room")


def test_a_section_left_blank_is_named(given):
    with pytest.raises(InputError, match="audio_only is empty"):
        audio_only(**given("conflict: 'Notes: {transcript}'\naudio_only:"))


def test_sections_saved_as_plain_text_are_not_sent(given, tmp_path):
    arguments = given("conflict: 'Notes: {transcript}'\naudio_only: Listen.")
    file = (tmp_path / "prompt.yaml").rename(tmp_path / "prompt.yaml.txt")
    with pytest.raises(InputError, match="starts with the key 'conflict'"):
        conflict(**arguments | {"prompts": str(file)})
