"""A model with audio, set against the cascade: the arbitration gap, and hearing against ASR."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.breakdowns import MAX_GROUPS
from alme_tasks.report.analysis.labels import model_name
from alme_tasks.report.analysis.tally import Change, paired_change
from alme_tasks.report.document import Cell, Finding, Table
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.corrections import ALPHA, holm
from alme_tasks.stats.derived import rate_ratio

TWO_TEXTS = ("cascade_b", "cascade_c")


class _Match(NamedTuple):
    run: Run
    cascade: Run
    change: Change
    """From the cascade to the run."""

    @property
    def is_one_model(self) -> bool:
        return model_name(self.run) == model_name(self.cascade)


def cascade_name(run_set: AlmeRunSet, run: Run) -> str:
    return f"Cascade {str(run.setup.variant).upper()}: {run_set.label(run)}"


def arbitration_gap(run_set: AlmeRunSet) -> tuple[list[Table], list[Finding]]:
    matches = [
        each for run in run_set.main for role in TWO_TEXTS for each in _matches(run_set, run, role)
    ]
    p_values = holm([each.change.difference.p for each in matches])
    rows: list[list[Cell | str]] = []
    findings: dict[Run, Finding] = {}
    for match, p in zip(matches, p_values, strict=True):
        change = match.change
        rates = [w.tally_cell(change.after), w.tally_cell(change.before)]
        gap: list[Cell | str] = [
            w.change_cell(change.difference),
            w.p_cell(p),
            _ratio(match),
            w.effect_size(change.difference),
        ]
        rows.append([*_sides(run_set, match), *rates, *gap])
        # One a run: against its own cascade if it has one, and B before C.
        is_defined = not math.isnan(change.difference.value)
        if is_defined and (match.is_one_model or not _has_own(match.run, matches)):
            findings.setdefault(match.run, _gap_finding(run_set, match, p))
    header = [
        "Run",
        "Against",
        "TDR, audio",
        "TDR, text",
        "Gap, points",
        "Clustered p (Holm)",
        "Ratio",
        "Cohen's h",
    ]
    note = "Paired, on the stimuli that both runs answered."
    table = Table("The arbitration gap", header, rows, note, "Section 4.1", labels=2)
    return [table] if rows else [], list(findings.values())


def audio_against_asr(run_set: AlmeRunSet) -> tuple[list[Table], list[Finding]]:
    runs = run_set.plainest(run_set.of("audio_only"))
    matches = [each for run in runs for each in _matches(run_set, run, "cascade_a")]
    p_values = holm([each.change.difference.p for each in matches])
    rows = [
        row
        for match, p in zip(matches, p_values, strict=True)
        for row in _asr_rows(run_set, match, p)
    ]
    header = [
        "Run",
        "Against",
        "Language",
        "Audio only",
        "Cascade A",
        "Difference, points",
        "Clustered p (Holm)",
    ]
    note = "Paired, on the stimuli that both runs answered."
    table = Table("Audio-only accuracy against cascade A", header, rows, note, "Table 7", labels=3)
    shown = (
        match
        for match, p in zip(matches, p_values, strict=True)
        if p < ALPHA and match.is_one_model
    )
    return [table] if rows else [], [_asr_finding(run_set, match) for match in shown]


def _matches(run_set: AlmeRunSet, run: Run, role: str) -> Iterator[_Match]:
    """The run's own cascade, or else that of its text model, or else of each other model."""
    # C reads the true text, so it stands against any audio.
    ignored = ("framing", "channel", *(("speech", "noise") if role == "cascade_c" else ()))
    runs = run_set.alike(run, run_set.of(role), but_for=ignored)
    chosen = (
        [each for each in runs if model_name(each) == model_name(run)]
        or [each for each in runs if run.setup.model in each.text_model_for]
        or runs
    )
    kinds = {each: (model_name(each), each.setup.asr) for each in chosen}
    for kind in dict.fromkeys(kinds.values()):
        if cascade := run_set.closest(run, (each for each in chosen if kinds[each] == kind)):
            yield _Match(run, cascade, paired_change(run_set.tally(cascade), run_set.tally(run)))


def _has_own(run: Run, matches: list[_Match]) -> bool:
    return any(each.run is run and each.is_one_model for each in matches)


def _sides(run_set: AlmeRunSet, match: _Match) -> list[Cell | str]:
    mark = () if match.is_one_model else ("different models",)
    return [run_set.label(match.run), Cell(cascade_name(run_set, match.cascade), mark)]


def _ratio(match: _Match) -> Cell:
    times, (low, high) = rate_ratio(*match.change.counts, match.run.setup.seed)
    if not 0 < times < math.inf:  # one side never failed, and no resample can show that it might
        return Cell(w.UNDEFINED)
    return Cell(f"{w.number(times)}×", (f"{w.number(low)}–{w.number(high)}",))


def _gap_finding(run_set: AlmeRunSet, match: _Match, p: float) -> Finding:
    difference, lead = match.change.difference, f"{run_set.label(match.run)}."
    if math.isnan(p):
        verdict = "There are too few clusters to test the gap."
    elif p < ALPHA:
        verdict = f"The gap is {w.points(difference.value)} points ({w.change_span(difference)})."
    else:
        verdict = w.not_shown("gap", difference, p)
    text = (
        f"The wrong transcript wins {w.percent(difference.after)} of conflicts with audio, and "
        f"{w.percent(difference.before)} of those with a verified text (cascade "
        f"{str(match.cascade.setup.variant).upper()}, {match.change.after.n_items:,} shared "
        f"stimuli). {verdict}"
    )
    if match.is_one_model:
        return Finding(lead, text)
    other = f"The two sides are different models: the cascade is {run_set.label(match.cascade)}."
    return Finding(lead, f"{text} {other}", caution=True)


def _asr_rows(run_set: AlmeRunSet, match: _Match, overall_p: float) -> Iterator[list[Cell | str]]:
    languages = match.change.after.by("language", MAX_GROUPS)
    changes = {name: paired_change(match.change.before, each) for name, each in languages.items()}
    p_values = holm([each.difference.p for each in changes.values()])
    tests = [w.p_cell(p) if run_set.tests_languages else Cell(w.NOT_TESTED) for p in p_values]
    for (name, change), test in zip(
        [("All", match.change), *changes.items()], [w.p_cell(overall_p), *tests], strict=True
    ):
        sides = _sides(run_set, match) if change is match.change else ["", ""]
        rates = [w.tally_cell(change.after), w.tally_cell(change.before)]
        yield [*sides, w.plain_name(name), *rates, w.change_cell(change.difference), test]


def _asr_finding(run_set: AlmeRunSet, match: _Match) -> Finding:
    difference = match.change.difference
    return Finding(
        f"{run_set.label(match.run)}.",
        f"It gets {w.percent(difference.after)} right from audio alone, against "
        f"{w.percent(difference.before)} from the recogniser's transcript "
        f"({w.change_phrase(difference)}), {w.on_shared(match.change.after.n_items)}.",
    )
