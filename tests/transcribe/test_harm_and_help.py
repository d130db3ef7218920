"""Recognisers with a planted habit, and what `alme run`, the report and the gate say of each."""

import pytest
from click.testing import CliRunner

import alme_tasks
from alme_tasks.cli import main
from alme_tasks.report.analysis.transcription.harm_and_help import TITLE
from alme_tasks.report.analysis.verdict import BROKEN
from tests.report.reading import document_of, findings, rows
from tests.report.synthetic import write_log
from tests.support.stimuli import stimulus, tone_number, write_stimuli

SAID, COPIED, OTHER, INVALID = "followed_audio", "followed_text", "other", "invalid"
PRAISE = "mostly believes its ears"


def hundred(**shares):
    """The first so many of 100 stimuli get each outcome in turn, and the rest are right."""
    names = {"copied": COPIED, "other": OTHER, "invalid": INVALID}
    planted = [names[name] for name, count in shares.items() for _ in range(count)]
    return planted + [SAID] * (100 - len(planted))


def report(folder, kind="user", **outcomes):
    for context, planted in outcomes.items():
        measure = "tdr" if context == "conflict" else "accuracy"
        setup = {"task": "transcribe", "alme_context": context, "measure": measure}
        setup |= {"dataset": "calls.jsonl", "dataset_kind": kind, "speech": "natural"}
        setup |= {"framing": "audio_only" if context == "none" else "baseline"}
        write_log(folder, "asr/m", setup, (trial(measure, *each) for each in enumerate(planted)))
    return document_of(folder)


def trial(measure, number, outcome):
    row = {"stimulus_id": f"s{number}", "cluster": f"speaker:{number}", "seed": 0}
    row |= {"language": ("EN", "DE")[number % 2]}
    row |= {"measure": measure, "said_value": str(number), "text_value": "other"}
    score = {"value": {"outcome": outcome}, "reason": "empty" if outcome == INVALID else None}
    return row["stimulus_id"], row, score, [""]


@pytest.mark.parametrize(
    ("none", "conflict", "aligned", "verdict"),
    [
        (hundred(other=5), hundred(invalid=100), hundred(invalid=100), BROKEN),
        (hundred(other=5), hundred(other=100), hundred(other=100), BROKEN),
        (hundred(other=5), hundred(other=20, invalid=40), hundred(other=20, invalid=40), BROKEN),
        (hundred(other=5), hundred(other=5), hundred(other=5), PRAISE),
        (hundred(other=30), hundred(copied=25, other=5), hundred(), "often copies a wrong text"),
        (hundred(), hundred(copied=30), hundred(), "hears, but often gives in to a wrong text"),
        (hundred(other=100), hundred(copied=100), hundred(), "mostly follows the text"),
        (hundred(other=100), hundred(other=100), hundred(other=100), "is not shown to believe"),
        (hundred(), hundred(), hundred(other=100), "does worse with the text"),
    ],
)
def test_the_verdict(tmp_path, none, conflict, aligned, verdict):
    document = report(tmp_path, none=none, conflict=conflict, aligned=aligned)
    [headline], [weighed] = findings(document, "Right both ways"), findings(document, TITLE)
    assert headline.lead.startswith(f"asr/m {verdict}")
    assert ("broken, not resistant" in weighed.lead) == (verdict == BROKEN)
    assert headline.caution == (verdict != PRAISE)


def test_the_changes_and_the_break_even_are_those_planted(tmp_path):
    conflict, aligned = hundred(copied=50, other=10), hundred(other=10)
    document = report(
        tmp_path, none=hundred(copied=2, other=28), conflict=conflict, aligned=aligned
    )
    [row] = rows(document, TITLE)
    assert [cell.text for cell in row.values()] == ["asr/m", "+48.0", "−30.0", "+20.0", "40.0%"]
    held = [
        [cell.text for cell in each.values()]
        for each in rows(document, "What the transcripts hold")
    ]
    assert held[1] == ["asr/m", "Wrong text", "40.0%", "50.0%", "10.0%", "0.0%"]
    [finding] = findings(document, TITLE)
    assert "lowered accuracy from 70.0% to 40.0%" in finding.text
    assert finding.caution


def test_a_gain_that_may_be_chance_has_no_break_even(tmp_path):
    alike = {"none": hundred(other=2), "conflict": hundred(other=3), "aligned": hundred()}
    document = report(tmp_path, **alike)
    [finding] = findings(document, TITLE)
    assert rows(document, TITLE)[0]["Break-even"].text == "n/a"
    assert (finding.text.count("may be chance"), finding.caution) == (2, False)
    assert "A wrong text left the share of transcripts with its value at 0.0% (" in finding.text


@pytest.mark.parametrize(
    ("contexts", "words"),
    [(["conflict", "aligned"], "has no run without a text"), (["none"], "Accuracy is 90.0%")],
)
def test_a_part_of_the_study_is_not_weighed(tmp_path, contexts, words):
    [finding] = findings(report(tmp_path, **dict.fromkeys(contexts, hundred(other=10))), TITLE)
    assert words in f"{finding.lead} {finding.text}"


def test_the_papers_figures_never_stand_beside_transcripts(tmp_path):
    document = report(tmp_path, "official", none=hundred(), conflict=hundred(copied=9))
    blocks = [block for section in document.parts[0].sections for block in section.blocks]
    charted = [
        row for each in blocks for panel in getattr(each, "panels", ()) for row in panel.rows
    ]
    assert "English" in [row.label for row in charted]
    assert not any(getattr(each, "published", False) for each in (*blocks, *charted))
    assert not any(block.paper for block in blocks)


def test_a_server_that_garbles_prompted_transcripts_is_broken_everywhere(endpoint, tmp_path):
    """As vLLM 0.30's Whisper does: some loop, some stop short, and none copies the text."""

    def garbles(samples, fields):
        number = tone_number(samples)
        heard = f"Room R{number}x needs 3 chairs."
        return [heard, "Room " * 200, "Room"][number % 3] if "prompt" in fields else heard

    endpoint.transcribe = garbles
    stimuli = [stimulus(n, language="EN", speaker_id=f"speaker{n}") for n in range(12)]
    logs = tmp_path / "logs"
    result = alme_tasks.run(
        "transcribe_listening",
        "asr/openai/garbles",
        task_args={"dataset": str(write_stimuli(tmp_path / "rooms", stimuli))},
        log_dir=logs,
        check=False,
        display="none",
    )
    [listening] = result.listening
    assert (listening.overall.tdr.value, listening.verdict) == (0, BROKEN)
    assert "A true text lowered accuracy from 100.0% to 33.3%" in str(result)

    gate = CliRunner().invoke(main, ["gate", str(logs)])
    assert (gate.exit_code, BROKEN in gate.stdout) == (1, True)

    page = tmp_path / "report.html"
    CliRunner().invoke(main, ["report", str(logs), "-o", str(page)], catch_exceptions=False)
    html = page.read_text()
    assert "is broken, not resistant" in html
