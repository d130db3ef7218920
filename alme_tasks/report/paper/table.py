"""A compact table, before it is LaTeX, Markdown or CSV."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.stats.intervals import Rate


class Figure(NamedTuple):
    """A rate and its interval in percent, as they are printed."""

    value: str
    low: str = ""
    high: str = ""
    n: int | None = None
    details: tuple[str, ...] = ()
    doubt: str = ""
    """How a cheat could have earned it, if it looks good and that is not ruled out."""


NOT_RUN = Figure(w.NOT_RUN)


@dataclass(frozen=True)
class Row:
    labels: Sequence[str]
    figures: Mapping[str, Figure]
    """By column."""
    n: int | None = None
    """The stimuli or triplets that were sent."""
    marks: Sequence[str] = ()
    """A word or two under its name, such as `subset`."""
    note: str = ""
    source: str = ""
    """Who published it. It is empty for the user's own."""


@dataclass(frozen=True)
class PaperTable:
    name: str
    """As `--table` takes it."""
    title: str
    data: str
    """What the user's rows were measured on."""
    header: Sequence[str]
    """Of the rows' labels."""
    rows: Sequence[Row]
    caption: str
    """What follows the title and the data."""
    legend: str
    """What the columns mean."""

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.figures))


def figure(measured: Tally | Rate | None, doubt: str = "") -> Figure:
    """With the digits that the report's own cell has."""
    if measured is None:
        return NOT_RUN
    rate = measured.rate if isinstance(measured, Tally) else measured
    if not rate.n:
        return Figure(w.UNDEFINED, n=0)
    cell = w.tally_cell(measured) if isinstance(measured, Tally) else w.rate_cell(rate)
    details = tuple(each for each in cell.details if each not in (w.span(rate), f"n = {rate.n:,}"))
    low, _, high = w.span(rate).partition("–")
    return Figure(cell.text.removesuffix("%"), low, high, rate.n, details, doubt)
