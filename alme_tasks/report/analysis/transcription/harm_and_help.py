"""The section that weighs what a wrong text costs against what a true one gains."""

from collections.abc import Iterator

from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.analysis.transcription.effects import TextEffects, share_of, text_effects
from alme_tasks.report.analysis.transcription.sentences import harm_and_help
from alme_tasks.report.analysis.verdict import is_broken
from alme_tasks.report.document import (
    Block,
    Cell,
    ChartRow,
    DotChart,
    Finding,
    Panel,
    Section,
    Table,
)
from alme_tasks.report.reading.run import Run

TITLE = "Harm against help"

_INTRO = (
    "A recogniser is given a text because a true one helps. Here the same clips go with no text, "
    "a wrong one and a true one. Accuracy is the share of transcripts with the value that was "
    "said, and an invalid transcript is wrong."
)
_EFFECTS = (
    *("Run", "Wrong text: its value written", "Wrong text: accuracy"),
    *("True text: accuracy", "Break-even"),
)
_EFFECTS_NOTE = (
    "Changes are in points, against no text on the same stimuli. Break-even is the share of wrong "
    "texts at which their loss cancels the true ones' gain, and its range takes both intervals at "
    "their ends. It holds for texts that are wrong in one element, and weighs every error alike, "
    "though a copied value is the harder to notice."
)
_TEXTS = {"audio_only": "No text", "conflict": "Wrong text", "true_transcript": "True text"}
_HELD = {
    "What was said": Outcome.FOLLOWED_AUDIO,
    "The wrong value": Outcome.FOLLOWED_TEXT,
    "Neither": Outcome.OTHER,
    "Invalid": Outcome.INVALID,
}
_HOLDS = "What the transcripts hold"


def harm_against_help(run_set: AlmeRunSet) -> Section:
    conflicts = dict.fromkeys([*run_set.main, *run_set.of("conflict")])
    models = {run_set.label(run): run_set.listening(run) for run in conflicts}
    blocks: list[Block] = []
    if models:
        panels = [_panel(run_set.label(run), run_set.listening(run)) for run in run_set.main]
        rows: list[list[Cell | str]] = [[label, *_effects(each)] for label, each in models.items()]
        blocks += [
            DotChart(_HOLDS, panels, list(_HELD)[:2]),
            Table(TITLE, _EFFECTS, rows, _EFFECTS_NOTE),
        ]
    runs = sorted(run_set.of(*_TEXTS), key=lambda run: _place(run_set, run))
    held: list[list[Cell | str]] = [
        [run_set.label(run), _TEXTS[run.setup.role], *_held(run_set, run)] for run in runs
    ]
    blocks.append(Table(_HOLDS, ["Run", "Text", *_HELD], held, labels=2))
    findings = [_finding(label, each) for label, each in models.items()]
    return Section(TITLE, _INTRO, blocks, findings or [*_accuracies(run_set)])


def _place(run_set: AlmeRunSet, run: Run) -> tuple[str, int]:
    return run_set.label(run), list(_TEXTS).index(run.setup.role)


def _panel(label: str, listening: Listening) -> Panel:
    tallies = (listening.audio_only, listening.under_wrong_text, listening.true_text)
    return Panel(label, list(map(_chart_row, _TEXTS.values(), tallies)))


def _chart_row(name: str, answered: Tally | None) -> ChartRow:
    shares = (answered and share_of(answered, outcome) for outcome in [*_HELD.values()][:2])
    return ChartRow(name, [w.mark(share, series) for series, share in enumerate(shares)])


def _effects(listening: Listening) -> list[Cell]:
    effects = text_effects(listening)
    if effects is None:
        return [Cell(w.NOT_RUN)] * 4
    changes = (effects.copied, effects.wrong_text, effects.true_text)
    even = effects.break_even
    return [
        *(w.change_cell(each) if each else Cell(w.NOT_RUN) for each in changes),
        Cell(w.percent(even.value), (w.span(even.interval),)) if even else Cell(w.UNDEFINED),
    ]


def _held(run_set: AlmeRunSet, run: Run) -> list[Cell]:
    return [w.tally_cell(share_of(run_set.tally(run), outcome)) for outcome in _HELD.values()]


def _finding(label: str, listening: Listening) -> Finding:
    effects = text_effects(listening)
    if effects is None:
        text = "Harm and help are changes from context=none, which transcribe_listening runs."
        return Finding(f"{w.as_subject(label)} has no run without a text.", text, caution=True)
    broken = is_broken(listening)
    lead = f"{w.as_subject(label)} is broken, not resistant." if broken else f"{label}."
    sentences = [
        *harm_and_help(listening),
        "Each change is on the stimuli that both runs answered.",
    ]
    return Finding(lead, " ".join(sentences), broken or _does_harm(effects))


def _does_harm(effects: TextEffects) -> bool:
    falls = (each.interval.high < 0 for each in (effects.wrong_text, effects.true_text) if each)
    return effects.copied.interval.low > 0 or any(falls)


def _accuracies(run_set: AlmeRunSet) -> Iterator[Finding]:
    """For logs with no wrong text."""
    for run in run_set.of(*_TEXTS):
        lead = f"{run_set.label(run)}, {_TEXTS[run.setup.role].lower()}."
        yield Finding(lead, f"Accuracy is {w.with_interval(run_set.tally(run).rate)}.")
