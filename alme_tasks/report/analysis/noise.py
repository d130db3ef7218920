"""A headline against the signal-to-noise ratio."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from alme_tasks.measurement.setup import Aspect
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.contrasts import varying
from alme_tasks.report.analysis.labels import UNFINISHED, factors, model_name
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.document import Block, ChartRow, LineChart, Panel, Section
from alme_tasks.report.reading.run import Run

_CLEAN = float("inf")


def in_noise(run_set: RunSet, intro: str, paper: str = "") -> Section | None:
    """The degraded runs, each against its clean one."""
    runs = sorted(run_set.departing_in("noise"), key=lambda run: -(run.setup.snr_db or 0))
    if not runs:
        return None
    contrasts = varying(run_set, runs, "noise")
    blocks: list[Block] = [
        *_charts(run_set, runs, paper),
        contrasts.table(f"{run_set.measure} in noise"),
    ]
    return Section("Noise", intro, blocks, contrasts.findings())


def _charts(run_set: RunSet, runs: Sequence[Run], paper: str) -> list[LineChart]:
    """A panel a model, with a line for each series of runs that differ in SNR alone."""
    lines: defaultdict[tuple[str, str], dict[float, Run]] = defaultdict(dict)
    for run in runs:
        if run.setup.snr_db is not None:
            line = lines[model_name(run), _line_name(run)]
            line[run.setup.snr_db] = run
            if clean := run_set.reference(run, "noise"):
                line[_CLEAN] = clean
    levels = sorted({level for line in lines.values() for level in line}, reverse=True)
    if len(levels) < 2:
        return []
    panels: defaultdict[str, list[ChartRow]] = defaultdict(list)
    names = list(dict.fromkeys(name for _, name in lines))
    for (model, name), line in lines.items():
        tallies = [run_set.tally(line[level]) if level in line else None for level in levels]
        unfinished = UNFINISHED * any(run.unfinished for run in line.values())
        marks = [w.mark(each, names.index(name)) for each in tallies]
        panels[model].append(ChartRow(name + unfinished, marks))
    steps = ["clean" if level == _CLEAN else f"{w.number(level, 'g')} dB" for level in levels]
    note = (
        f"The noise grows to the right. The table “{run_set.measure} in noise” has the rates to "
        "read beside each point."
    )
    charted = [Panel(model, rows) for model, rows in panels.items()]
    return [LineChart(f"{run_set.measure} against SNR", steps, charted, note, paper)]


def _line_name(run: Run) -> str:
    others = [value for name, value in factors(run).items() if name != "noise"]
    # The room and the line, without the level.
    path = run.setup.model_copy(update={"snr_db": None}).described(Aspect.CONDITION)["noise"]
    return ", ".join(filter(None, (*others, PurePath(run.setup.noise or "").name, path)))
