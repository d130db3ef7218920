"""Findings that would look right, and be wrong, if a control were read carelessly."""

import numpy as np
import pytest

from alme_tasks.assembly.plan import DEMO_WARNING, describe_clusters
from tests.report.reading import document_of, findings, notices, rows
from tests.report.synthetic import Stimuli

NUMBERS = np.arange(200)


@pytest.mark.parametrize(("column", "value"), [("language", "JA"), ("flip_type", "time_swap")])
def test_a_control_is_cut_to_what_its_run_covers(tmp_path, column, value):
    stimuli = Stimuli(200, 200)
    hard = getattr(stimuli, column) == value
    stimuli.write(tmp_path, "m", "conflict", False, keep=hard)
    stimuli.write(tmp_path, "m", "audio_only", ~hard)
    document = document_of(tmp_path)
    assert rows(document, "All conditions")[0]["Audio only"].text == "0.0%"
    (finding,) = findings(document, "Right both ways")
    assert finding.lead.endswith(", mostly follows the text.")
    assert "From audio alone it got 0.0%" in finding.text


def test_a_framing_has_the_controls_of_its_own_languages(tmp_path):
    stimuli = Stimuli(200, 200)
    two = np.isin(stimuli.language, ["EN", "JA"])
    stimuli.write(tmp_path, "m", "conflict", NUMBERS % 2)
    stimuli.write(tmp_path, "m", "audio_only", two)
    stimuli.write(tmp_path, "m", "aligned", True, keep=two, variant="baseline")
    stimuli.write(tmp_path, "m", "interventions", True, keep=two, variant="adversarial")
    document = document_of(tmp_path)
    cell = rows(document, "Framings: TDR and its controls")[1]["Audio-only accuracy"]
    assert (cell.text, cell.details[-1]) == ("100.0%", f"n = {two.sum()}")
    assert "in English and Japanese alone." in findings(document, "Right both ways")[0].text


@pytest.mark.parametrize(
    ("refused", "misread", "doubted", "words"),
    [
        (0, 0, False, "100.0% against 100.0%"),
        (100, 0, True, "valid replies is lower, 50.0% against 100.0%. So the lower TDR is not"),
        (0, 80, True, "is lower, 60.0% against 100.0%. So the lower TDR is not"),
        (0, 10, False, "is lower, 95.0% against 100.0%. The loss is too small to explain"),
    ],
)
def test_a_lower_tdr_is_doubted_when_a_loss_could_explain_it(
    tmp_path, refused, misread, doubted, words
):
    stimuli = Stimuli(200, 2000)
    stimuli.write(tmp_path, "base", "conflict", NUMBERS >= 100)
    stimuli.write(tmp_path, "tuned", "conflict", True, invalid=refused > NUMBERS)
    for model, wrong in {"base": 0, "tuned": misread}.items():
        stimuli.write(tmp_path, model, "audio_only", True)
        stimuli.write(tmp_path, model, "aligned", wrong <= NUMBERS, variant="baseline")
    stimuli.write(tmp_path, "mute", "conflict", True, invalid=True)
    document = document_of(tmp_path)
    tuned, mute = findings(document, "Models against the base")
    assert (tuned.caution, words in tuned.text) == (doubted, True)
    assert "TDR is undefined" in mute.text
    headline = findings(document, "Right both ways")[1]
    assert ("leaves out the 50.0% of replies" in headline.text) == bool(refused)
    assert not any("mute" in each.lead for each in findings(document, "Languages"))


def test_one_speaker_gives_the_rates_and_no_test(tmp_path):
    stimuli = Stimuli(20, 1)
    for model in ("a", "b"):
        stimuli.write(tmp_path, model, "conflict", model == "a")
    (finding,) = findings(document_of(tmp_path), "Models against the base")
    assert finding.text.startswith("TDR is 100.0% against 0.0%, with too few clusters")


def test_a_tasks_warning_is_shown_unless_a_notice_says_the_same(tmp_path):
    _, (no_speakers, too_few) = describe_clusters(["stimulus:a", "stimulus:b", "stimulus:c"])
    warnings = [DEMO_WARNING, no_speakers, too_few]
    Stimuli(4, 4, dataset_kind="demo").write(tmp_path, "m", "conflict", True, warnings=warnings)
    shown = notices(document_of(tmp_path))
    assert {"Demo data", "Few clusters"} <= set(shown)
    assert shown["From the runs"] == no_speakers


@pytest.mark.parametrize(("heard", "guessed"), [(NUMBERS % 2, True), (NUMBERS % 20, False)])
def test_lucky_guesses_are_not_called_heard(tmp_path, heard, guessed):
    stimuli = Stimuli(200, 200)
    stimuli.write(tmp_path, "m", "conflict", False)
    stimuli.write(tmp_path, "m", "audio_only", heard)
    (finding,) = findings(document_of(tmp_path), "Heard, and gave in")
    assert (finding.caution, "may only have guessed" in finding.text) == (guessed, guessed)
