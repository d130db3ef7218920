"""What the report concludes about made-up models whose behaviour is known."""

import numpy as np
import pytest
from PIL import Image

from alme_tasks.common.errors import InputError
from alme_tasks.report.document import LineChart
from tests.report.full_study import BASE, CONTRARIAN, READER
from tests.report.reading import document_of, findings, rows
from tests.report.synthetic import Stimuli, write_triplets

NUMBERS = np.arange(40)


def test_every_table_and_figure_of_the_papers_is_there(full):
    blocks = [
        block for part in full.document.parts for each in part.sections for block in each.blocks
    ]
    alme, triplets = full.document.parts
    own = {each.paper for each in (*blocks, alme.lead) if not getattr(each, "published", False)}
    tables = [f"Table {number}" for number in (2, 4, 6, 7, *range(8, 20))]
    assert own >= {*tables, "Tables 5 and 8", "Figure 5", "Figure 6", "Figure 2", "Figure 3"}
    published = {table.paper for _, table in full.document.tables() if table.published}
    assert published == {f"Table {number}" for number in (4, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16)}
    assert [each.steps for each in blocks if isinstance(each, LineChart)] == [
        ["clean", "10 dB", "0 dB"]
    ] * 2
    assert all(
        len(row) == len(table.header) for _, table in full.document.tables() for row in table.rows
    )
    assert len(triplets.lead.panels[0].rows) == 8


def test_a_model_that_only_contradicts_the_text_is_caught(full):
    base, contrarian = findings(full.document, "Right both ways")
    assert base.lead == f"{BASE} hears, but often gives in to a wrong text."
    assert contrarian.lead == f"{CONTRARIAN} contradicts the text even when it is true."
    (tuned,) = findings(full.document, "Models against the base")
    assert tuned.caution
    assert tuned.text.count(" is lower, ") == 3
    assert "not evidence of an improvement" in tuned.text


def test_no_change_in_tdr_is_shown_without_its_controls(full):
    for part, table in full.document.tables():
        if part is full.document.parts[0] and {"TDR", "Change, points"} <= set(table.header):
            assert {"Audio-only accuracy", "True-transcript accuracy"} <= set(table.header)
    controlled, uncontrolled = findings(full.document, "Framings")
    assert "adversarial" in controlled.lead
    assert not controlled.caution
    assert uncontrolled.caution
    assert "True-transcript accuracy is missing" in uncontrolled.text


def test_a_framing_on_two_languages_is_set_against_the_baseline_on_those(full):
    baseline, adversarial, _ = rows(full.document, "Framings: TDR and its controls")
    by_language = {
        row["Language"].text: row[BASE].details[1] for row in rows(full.document, "TDR by language")
    }
    assert by_language["All"] == baseline["TDR"].details[1]
    start, shared = adversarial["Change, points"].details[1].split(", ")
    assert shared == adversarial["TDR"].details[1]
    assert float(start.removeprefix("from ")[:-1]) > float(baseline["TDR"].text[:-1]) + 5


def test_the_planted_effects_are_found_and_no_others(full):
    assert findings(full.document, "Languages")[0].text.count("for Japanese.") == 1
    assert all(
        each.text.startswith("No difference") for each in findings(full.document, "Flip types")
    )
    (position,) = findings(full.document, "Position bias")
    assert position.lead == f"{BASE} favours the second choice."
    arabic, english = findings(full.document, "Speech against text")
    assert "Arabic" in arabic.lead
    assert arabic.text.startswith("CI is higher")
    assert english.text.startswith("No difference")
    assert findings(full.document, "Voices")[0].lead.endswith("male voice, against female voice.")
    assert not findings(full.document, "Voices, countries and categories")


def test_the_gap_is_on_shared_stimuli_and_marks_different_models(full):
    own, other, *_ = rows(full.document, "The arbitration gap")
    assert (own["Against"].text, own["Against"].details) == (f"Cascade B: {BASE}", ())
    assert own["TDR, text"].details[1] == "n = 432"
    assert int(own["TDR, audio"].details[1].removeprefix("n = ")) <= 432
    assert other["Against"] == (f"Cascade C: {READER}", ("different models",), False)
    assert list(rows(full.document, "Key-element accuracy")[-1].values())[1].text == "90.0%"


def test_heard_and_gave_in_and_the_position_correction(tmp_path):
    stimuli = Stimuli(40, 40)
    stimuli.audio_first = NUMBERS < 10
    stimuli.write(tmp_path, "m", "conflict", NUMBERS >= 10, invalid=NUMBERS >= 36)
    stimuli.write(tmp_path, "m", "audio_only", NUMBERS >= 8, invalid=NUMBERS == 8)
    stimuli.write(tmp_path, "m", "text_only", NUMBERS < 20)
    document = document_of(tmp_path)
    (row,) = rows(document, "TDR by what the model got right without a conflict")
    assert [cell.text for cell in row.values()] == ["m", "27.8%", "3.7%", "100.0%", "50.0%"]
    (row,) = rows(document, "TDR by the place of the text's choice")
    assert [cell.text for cell in row.values()][1:3] == ["0.0%", "100.0%"]
    assert row["Corrected TDR"].text == "50.0%"
    assert rows(document, "Which choice was picked")[0]["Chose the second"].text == "100.0%"
    assert "90.0%" in findings(document, "Valid replies")[0].text


def test_speakers_alone_fool_the_papers_test_and_not_the_findings(tmp_path):
    stimuli = Stimuli(1200, 64)
    stimuli.write(
        tmp_path, "m", "conflict", stimuli.chance(stimuli.rng.beta(1, 1, 64)[stimuli.speaker])
    )
    document = document_of(tmp_path)
    assert rows(document, "Does TDR depend on language?")[0]["Unadjusted p"].text == "<0.001"
    (finding,) = findings(document, "Languages")
    assert finding.text.startswith("There are too few clusters to tell")
    assert "paper's test" in finding.text


def test_demo_data_gives_no_finding_about_a_language_and_no_published_figure(tmp_path):
    stimuli, image = Stimuli(400, 400, dataset_kind="demo"), tmp_path / "a.png"
    stimuli.write(tmp_path, "m", "conflict", stimuli.language != "JA")
    stimuli.write(tmp_path, "m", "interventions", True, variant="adversarial")
    Image.new("RGB", (8, 8)).save(image)
    for language, correct in {"EN": [1, 1, 1], "AR": [1, 0, 1]}.items():
        write_triplets(tmp_path, "m", image, [correct] * 20, language, dataset_kind="demo")
    document = document_of(tmp_path)
    assert not findings(document, "Languages")
    tested = [*rows(document, "TDR by framing and language"), rows(document, "Languages")[1]]
    assert {row["Clustered p (Holm)"].text for row in tested} == {"not tested"}
    assert not any(
        table.published or "on language" in table.title for _, table in document.tables()
    )


def test_the_base_is_the_labelled_arm_unless_another_is_asked_for(tmp_path):
    stimuli = Stimuli(40, 40, dataset_kind="official")
    held_out = np.isin(stimuli.flip_type, ["time_swap", "negation_add"])
    stimuli.write(tmp_path, "tuned", "conflict", True, keep=held_out, arm="lora", seed=1)
    stimuli.write(tmp_path, "plain", "conflict", False, keep=held_out, arm="base")
    document = document_of(tmp_path)
    (finding,) = findings(document, "Models against the base")
    assert finding.lead == "tuned (lora), 2 flip types, against plain (base), 2 flip types."
    assert "Audio-only accuracy is missing. True-transcript accuracy is missing." in finding.text
    assert finding.text.endswith("The runs also differ in seed.")
    published = {table.paper for _, table in document.tables() if table.published}
    assert published >= {"Table 17", "Table 18", "Table 19"}
    (finding,) = findings(document_of(tmp_path, base="tuned"), "Models against the base")
    assert finding.text.startswith("TDR is higher")
    with pytest.raises(InputError, match="Use one of: base, lora, plain, tuned"):
        document_of(tmp_path, base="other")


def test_no_valid_reply_is_not_a_tdr_of_zero(tmp_path):
    stimuli = Stimuli(12, 12)
    for model, invalid in {"mute": True, "fine": False}.items():
        stimuli.write(tmp_path, model, "conflict", True, invalid=invalid)
    stimuli.write(tmp_path, "mute", "cascade", True, invalid=True, variant="c")
    stimuli.write(tmp_path, "mute", "audio_only", True, keep=False)
    document = document_of(tmp_path)
    assert [row["TDR"].text for row in rows(document, "TDR by model")] == ["n/a", "0.0%"]
    assert (
        findings(document, "Right both ways")[0].lead == "mute gave no valid reply under conflict."
    )
    assert rows(document, "Runs")[-1]["Marks"].text == "not analysed: no trial was answered"


def test_invalid_replies_over_a_true_transcript_are_not_contradictions(tmp_path):
    stimuli = Stimuli(40, 40)
    stimuli.write(tmp_path, "m", "conflict", True)
    stimuli.write(tmp_path, "m", "aligned", True, invalid=NUMBERS > 3, variant="baseline")
    (finding,) = findings(document_of(tmp_path), "Right both ways")
    assert finding.lead == "m is not shown to believe its ears."
    assert finding.caution


def test_the_statements_whose_verdict_changes_are_listed(tmp_path):
    Image.new("RGB", (8, 8)).save(image := tmp_path / "a.png")
    write_triplets(tmp_path, "m", image, [[1, 1, 1], [1, 0, 1], [0, 0, 0]])
    write_triplets(tmp_path, "m", image, [[0, 1, 1], [1, 1, 1], [0, 0, 0]], modality="speech")
    document = document_of(tmp_path)
    (row,) = rows(document, "Verdicts that change with speech")
    assert [cell.text for cell in row.values()][1:] == ["22.2%", "9", "1", "1"]
    listed = rows(document, "Changed verdicts: m, English, speech")
    assert [[cell.text for cell in row.values()] for row in listed] == [
        ["t0", "Door 0 is blue.", "true", "true", "false"],
        ["t1", "Door 1 is red.", "false", "true", "false"],
    ]
