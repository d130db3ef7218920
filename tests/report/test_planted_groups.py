"""Planted models with six voices a language, and what `alme report` must say of each."""

import numpy as np
import pytest
from click.testing import CliRunner

from alme_tasks.cli import main
from alme_tasks.common.languages import LANGUAGES
from tests.report.reading import document_of, rows
from tests.report.synthetic import Stimuli

NUMBERS = np.arange(960)
LANGUAGE = np.array(LANGUAGES)[NUMBERS % 8]
JAPANESE, ARABIC = LANGUAGE == "JA", LANGUAGE == "AR"
ALL_BUT_A_TENTH = NUMBERS // 48 % 10 > 0


def voiced(speaker):
    stimuli = Stimuli(len(NUMBERS), 1)
    stimuli.speaker, stimuli.language = speaker, LANGUAGE
    return stimuli


OWN_VOICES, SHARED_VOICES = NUMBERS % 48, NUMBERS // 8 % 6


def japanese(speaker):
    def plant(folder):
        stimuli = voiced(speaker)
        stimuli.write(folder, "m", "conflict", stimuli.chance(np.where(JAPANESE, 0.05, 0.9)))

    return plant


def noise(speakers, *tdrs):
    def plant(folder):
        stimuli = voiced(NUMBERS % speakers)
        for level, tdr in enumerate(tdrs):
            degraded = {"snr_db": 20 - 5 * level, "noise": "white"} if level else {}
            stimuli.write(folder, "m", "conflict", ~stimuli.chance(tdr), **degraded)

    return plant


def steady(speaker=OWN_VOICES, right=ALL_BUT_A_TENTH, **faults):
    return lambda folder: voiced(speaker).write(folder, "m", "conflict", right, **faults)


def one_slight_change_of_four(folder):
    stimuli = Stimuli(200, 100_000)
    stimuli.write(folder, "m", "conflict", True)
    for snr_db, wrong in {20: 0, 15: 0, 10: 0, 5: 5}.items():
        stimuli.write(folder, "m", "conflict", NUMBERS[:200] >= wrong, snr_db=snr_db, noise="white")


PLANTED = {
    "95% in Japanese": (
        japanese(OWN_VOICES),
        ["TDR depends on language (p < 0.001).", ") for Japanese.", "cannot be told from"],
        ["No difference by language", "Japanese cannot be told"],
    ),
    "95% in Japanese, with the same voices in each language": (
        japanese(SHARED_VOICES),
        ["TDR depends on language (p < 0.001).", ") for Japanese."],
        ["No difference by language"],
    ),
    "95% in Japanese, with two voices": (
        japanese(NUMBERS % 16),
        ["too few clusters to tell whether TDR depends on language", "only) for Japanese."],
        ["No difference by language"],
    ),
    "always wrong in Japanese and Arabic": (
        steady(right=ALL_BUT_A_TENTH & ~JAPANESE & ~ARABIC),
        ["Portuguese and Chinese to 100.0% for Arabic and Japanese."],
        [],
    ),
    "one Japanese speaker": (
        steady(np.where(JAPANESE, 99, OWN_VOICES), ALL_BUT_A_TENTH & ~JAPANESE),
        ["Not tested, with fewer than 3 clusters: Japanese at 100.0%", "one speaker only"],
        ["No difference by language was shown ("],
    ),
    "10% to 90% in noise": (
        noise(6, 0.1, 0.3, 0.5, 0.7, 0.9),
        ["white at 0 dB, against", "TDR is higher, 9", "Intervals are wide"],
        ["No difference in TDR"],
    ),
    "worse in noise for one speaker of three": (
        noise(3, 0.1, np.where(NUMBERS % 3, 0.1, 0.9)),
        ["too few clusters to tell whether there is a difference in TDR"],
        ["No difference in TDR"],
    ),
    "a change that the correction takes away": (
        one_slight_change_of_four,
        ["A difference in TDR is possible, but not shown (+2.5", "is not corrected for the number"],
        ["No difference in TDR was shown (+2.5"],
    ),
    "fails every Arabic request": (
        steady(failed=ARABIC),
        [
            "Not tested, because every request failed: Arabic.",
            "Failed requests bunch by language: 120 of 120 in Arabic.",
            "120 of 960 in conflict on m, with 120 of 120 in Arabic",
        ],
        ["No difference by language was shown ("],
    ),
    "fails all but Japanese": (
        steady(failed=~JAPANESE),
        ["every request failed: English, German, French, Italian, Portuguese, Arabic and Chinese."],
        ["No difference by language"],
    ),
    "refuses all Japanese": (
        steady(invalid=JAPANESE),
        [
            "Not tested, because no reply counts towards TDR: Japanese.",
            "Invalid replies bunch by language: 120 of 120 in Japanese.",
        ],
        ["No difference by language was shown ("],
    ),
    "refuses a quarter of Japanese, which is 3% of all": (
        steady(invalid=JAPANESE & (NUMBERS < 240)),
        ["Invalid replies bunch by language: 30 of 120 in Japanese."],
        ["Not tested"],
    ),
    "fails and refuses alike in every language": (
        steady(failed=NUMBERS < 44, invalid=NUMBERS > 900),
        [],
        ["bunch", "Not tested", "TDR depends on language (p <"],
    ),
    "one speaker": (steady(NUMBERS * 0), ["are about speaker ", " alone, and say nothing"], []),
}


@pytest.mark.parametrize(("plant", "said", "unsaid"), PLANTED.values(), ids=PLANTED)
def test_the_report_says_what_was_planted(tmp_path, plant, said, unsaid):
    plant(tmp_path / "logs")
    file = tmp_path / "report.md"
    result = CliRunner().invoke(main, ["report", str(tmp_path / "logs"), "--output", str(file)])
    assert result.exit_code == 0, result.output
    text = file.read_text("utf-8").replace("\\", "")
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


def test_table_9_is_the_gap_between_two_accuracies(tmp_path):
    stimuli = Stimuli(500, 500)
    stimuli.audio_first = np.arange(500) < 250
    right = np.arange(500) % 250 < np.where(stimuli.audio_first, 159, 228)
    stimuli.write(tmp_path, "m", "audio_only", right)
    (row,) = rows(document_of(tmp_path), "Accuracy by the place of the right choice")
    assert [cell.text for cell in row.values()][2:5] == ["63.6%", "91.2%", "−27.6"]


@pytest.mark.parametrize(
    ("speakers", "right", "has_interval"),
    [(1, 0.5, False), (2, 0.5, False), (3, 0.5, True), (48, 0.5, True), (48, 1, False)],
)
def test_a_clustered_interval_never_claims_certainty(tmp_path, speakers, right, has_interval):
    stimuli = voiced(NUMBERS % speakers)
    stimuli.write(tmp_path, "m", "conflict", stimuli.chance(right))
    (row,) = rows(document_of(tmp_path), "TDR by model")
    assert (row["Clustered 95%"].text != "n/a") == has_interval
    assert row["Wilson 95%"].text != "n/a"
