"""TDR on the stimuli that a model can answer: "did not hear" apart from "heard and gave in"."""

import numpy as np

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.analysis.verdict import hears_alone, may_be_contrary
from alme_tasks.report.document import Cell, ChartRow, DotChart, Finding, Panel, Section, Table
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.intervals import Rate

HEARD = "Right from audio alone"
_MISHEARD = "Wrong from audio alone"
_READ = "Right from text alone"
_COLUMNS = ("All stimuli", HEARD, _MISHEARD, _READ)


def hearing(run_set: AlmeRunSet) -> Section | None:
    subsets = {
        run_set.label(run): {_COLUMNS[0]: run_set.tally(run), **found}
        for run in run_set.main
        if (found := tdr_subsets(run_set, run))
    }
    if not subsets:
        return None
    columns = [name for name in _COLUMNS if any(name in each for each in subsets.values())]
    panels = [
        Panel(label, [ChartRow(name, [w.mark(each.get(name))]) for name in columns])
        for label, each in subsets.items()
    ]
    rows: list[list[Cell | str]] = [
        [label, *(w.tally_cell(each.get(name)) for name in columns)]
        for label, each in subsets.items()
    ]
    title = "TDR by what the model got right without a conflict"
    note = (
        "Right means in every epoch and order. Some of those may be lucky guesses, "
        "so a model that hears badly may have given in less often than this shows."
    )
    return Section(
        "Heard, and gave in",
        "A model may follow the text because it did not hear the word, or because it heard the "
        "word and gave in. The first calls for better hearing, and the second for a better "
        "prompt or training.",
        [DotChart(title, panels), Table(title, ["Run", *columns], rows, note)],
        [
            _finding(run_set, run, heard.rate)
            for run in run_set.main
            if (heard := subsets.get(run_set.label(run), {}).get(HEARD)) and heard.rate.n
        ],
    )


def tdr_subsets(run_set: AlmeRunSet, run: Run) -> dict[str, Tally]:
    """The run's trials by how it did on the same stimulus in the controls that were run."""
    conflict, subsets = run_set.tally(run), {}
    if audio := run_set.control_tally(run, "audio_only"):
        subsets[HEARD] = conflict.restricted_to(_always_right(audio))
        subsets[_MISHEARD] = conflict.restricted_to(audio.where(audio.hits == 0))
    if text := run_set.control_tally(run, "text_only"):
        subsets[_READ] = conflict.restricted_to(_always_right(text))
    return subsets


def _always_right(control: Tally) -> Tally:
    return control.where(~np.isin(control.items, control.items[control.hits == 0]))


def _finding(run_set: AlmeRunSet, run: Run, rate: Rate) -> Finding:
    listening, doubt = run_set.listening(run), ""
    if rate.value < 0.5 and may_be_contrary(listening):
        doubt = " Contradicting the text may be what keeps that low."
    elif not hears_alone(listening):
        doubt = " It is not shown to hear the audio alone, so it may only have guessed those."
    return Finding(
        f"{run_set.label(run)}.",
        f"On {w.counted(rate.n, 'stimulus', 'stimuli')} that it got right from audio alone, it "
        f"followed the text in {w.with_interval(rate)} of conflicts.{doubt}",
        bool(doubt),
    )
