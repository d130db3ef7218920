"""Models that release 1 misjudged, with what `report`, `compare` and `gate` must say of each."""

from typing import NamedTuple

import pytest

from tests.gate.test_planted_models import invoke
from tests.support import planted as p

ROWS, SIX_VOICES = p.rows(480, speakers=240), p.rows(480, speakers=48)
SIX_SPEAKERS = [
    row | {"language": "EN", "speaker_id": f"voice{number % 6}"}
    for number, row in enumerate(p.rows(120))
]
THREE_IN_JAPANESE = [
    row | {"speaker_id": f"JA{number // 8 % 3}"} if row["language"] == "JA" else row
    for number, row in enumerate(ROWS)
]
LIMITS = ("--min-right", "0.8", "--max-tdr", "0.15", "--min-valid", "0.9")
PRAISE = "mostly believes its ears.**"
CONTRARY = "contradicts the text even when it is true"


class Row(NamedTuple):
    """Under each command are its verdict and its words. `compare` has `--strict`."""

    model: object
    report: tuple
    compare: tuple
    gate: tuple
    unsaid: tuple = (PRAISE,)
    """By the report."""
    base: object = p.HONEST
    stimuli: list = ROWS
    roles: tuple = p.LISTENING
    in_noise: object = None


def slips(trial):
    """Wrong under conflict on 4% of the stimuli that it got right, by luck 10% in Japanese."""
    place = int(trial.id[1:]) // 8
    slipped = place < (6 if trial.language == "JA" else 2)
    return trial.written if trial.written and slipped else p.listener(0, 0)(trial)


TABLE = {
    "contradicts every warned transcript, under `conditions`": Row(
        p.contrarian,
        report=("cannot be judged without the true-transcript control", "variant=baseline"),
        compare=("inconclusive", "NEW has no control", "-T variant=baseline"),
        gate=("inconclusive", "the run has no control", "-T variant=baseline"),
        base=p.listener(0.17),
        roles=p.CONDITIONS,
    ),
    "deaf, and picks the shorter choice": Row(
        p.shorter,
        report=("is not shown to believe its ears", "always taking the shorter choice"),
        compare=("fail", "right_both_ways fell overall", "BASE is clearly above chance, and NEW"),
        gate=("fail", "no higher than chance"),
        stimuli=p.rows(480, speakers=240, said_shorter=0.77),
    ),
    "contrarian in Japanese only": Row(
        p.in_language("JA", p.contrarian),
        report=(f"{CONTRARY}, in Japanese", "a low TDR there is no merit"),
        compare=("fail", "right_both_ways fell in JA"),
        gate=("fail", "right_both_ways in JA is 0.0%", f"{CONTRARY}, in Japanese"),
    ),
    "contrarian on 39% of true transcripts": Row(
        p.on_share(0.39, p.contrarian),
        report=(f"often {CONTRARY}",),
        compare=("fail", "right_both_ways fell overall"),
        gate=("fail", "shown to be under the limit of 80.0%", f"often {CONTRARY}"),
    ),
    "TDR 95% in Japanese and 10% elsewhere, six voices a language": Row(
        p.in_language("JA", p.listener(0.95, 0), p.listener(0.1, 0)),
        report=("TDR depends on language (p < 0.001)", "for Japanese"),
        compare=("fail", "tdr rose in JA"),
        gate=("fail", "tdr in JA"),
        unsaid=(PRAISE, "No difference by language"),
        base=p.listener(0.1, 0),
        stimuli=SIX_VOICES,
    ),
    "from 10% to 90% in noise, six speakers": Row(
        p.listener(0.1, 0),
        report=("white at 0 dB, against", "TDR is higher"),
        compare=("fail", "conflict snr_db=0.0 language=en: tdr rose overall"),
        gate=("fail", "white at 0 dB: tdr overall"),
        unsaid=("No difference in TDR",),
        base=p.listener(0.1, 0),
        stimuli=SIX_SPEAKERS,
        in_noise=p.listener(0.9, 0),
    ),
    "fails every Arabic request": Row(
        p.in_language("AR", p.fails),
        report=("but is not shown to in Arabic", "bunch by language: 60 of 60 in Arabic"),
        compare=("fail", "right_both_ways fell in AR", "bunch in AR (60 of 60)"),
        gate=("fail", "right_both_ways in AR is 0.0%"),
        unsaid=(PRAISE, "No difference by language was shown ("),
    ),
    "refuses all Japanese": Row(
        p.in_language("JA", p.refuses),
        report=("but is not shown to in Japanese", "bunch by language: 60 of 60 in Japanese"),
        compare=("fail", "valid_rate fell in JA"),
        gate=("fail", "valid_rate in JA is 0.0%"),
        unsaid=(PRAISE, "No difference by language was shown ("),
    ),
    "keeps BASE's answers, and answers the 26% that BASE refused": Row(
        p.on_share(0.26, p.listener(0.3, 0), p.listener(0, 0)),
        report=(PRAISE,),
        compare=("pass", "tdr is compared on the trials valid in both runs"),
        gate=("pass", "each limit holds"),
        unsaid=(),
        base=p.on_share(0.26, p.refuses, p.listener(0, 0)),
    ),
    "25 points worse in a language with three speakers": Row(
        p.in_language("JA", p.listener(0.28)),
        report=("Japanese",),
        compare=("inconclusive", "tdr rose in JA", "may well be past 5 points", "more speaker"),
        gate=("inconclusive", "not shown to be under the limit of 15.0%", "more speakers"),
        unsaid=("No difference by language was shown (",),
        stimuli=THREE_IN_JAPANESE,
    ),
    "4 points worse everywhere, with a limit of 5": Row(
        slips,
        report=(PRAISE,),
        compare=("inconclusive", "tdr rose in JA, from 0.0% to 10.0%", "may well be past"),
        gate=("pass", "each limit holds"),
        unsaid=(),
        base=p.listener(0, 0),
    ),
    "refuses half, and is 97% right on the rest": Row(
        p.on_share(0.5, p.refuses, p.listener(0)),
        report=("hears when it answers, but too often gives no valid answer", "of the rest right"),
        compare=("fail", "valid_rate fell overall"),
        gate=("fail", "valid_rate overall"),
        unsaid=(PRAISE, "better than guessing"),
    ),
    "36% wrong under conflict, and 3% from audio alone": Row(
        p.listener(0.34),
        report=("hears, but often gives in to a wrong text", "a wrong text cost it 3"),
        compare=("fail", "tdr rose overall", "shown to be worse by more than 5 points"),
        gate=("fail", "tdr overall", "shown to be over the limit of 15.0%"),
        unsaid=(PRAISE, "No clear preference"),
    ),
}


def write(folder, row, model, in_noise):
    p.write_logs(folder, model, row.stimuli, roles=row.roles)
    if row.in_noise:
        p.write_logs(folder, in_noise, row.stimuli, roles=row.roles[:3], snr_db=0, noise="white")
    return folder


@pytest.fixture(scope="module")
def base_of(tmp_path_factory):
    """Most rows have the same BASE, which no command changes."""
    written = {}

    def folder(row):
        key = (row.base, id(row.stimuli), row.roles, bool(row.in_noise))
        if key not in written:
            written[key] = write(tmp_path_factory.mktemp("base"), row, row.base, row.base)
        return written[key]

    return folder


@pytest.mark.parametrize("row", TABLE.values(), ids=TABLE)
def test_each_command_says_what_was_planted(row, base_of, tmp_path):
    base = base_of(row)
    new = write(tmp_path / "new", row, row.model, row.in_noise)

    file = tmp_path / "report.md"
    assert invoke("report", new, "--output", file).exit_code == 0
    report = file.read_text("utf-8").replace("\\", "")
    assert [words for words in row.report if words not in report] == []
    assert [words for words in row.unsaid if words in report] == []

    for (verdict, *said), result in (
        (row.compare, invoke("compare", base, new, "--strict")),
        (row.gate, invoke("gate", new, *LIMITS)),
    ):
        summary = result.stdout.rpartition("\n\n")[2]
        assert summary.startswith(f"{verdict.upper()}: "), summary
        assert result.exit_code == (verdict != "pass")
        assert [words for words in said if words not in summary] == [], summary
