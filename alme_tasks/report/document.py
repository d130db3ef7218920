"""What a report says, before it is a page, Markdown or LaTeX. Every string is plain text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Cell(NamedTuple):
    text: str
    details: tuple[str, ...] = ()
    """Lines beneath, such as the interval and n."""
    significant: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    note: str = ""
    paper: str = ""
    """Its counterpart in the paper, such as `Table 10`."""
    labels: int = 1
    """How many leading columns hold words."""
    folded: bool = False
    published: bool = False

    @property
    def cells(self) -> list[list[Cell]]:
        return [
            [Cell(each) if isinstance(each, str) else each for each in row] for row in self.rows
        ]


class Mark(NamedTuple):
    """A rate and its interval, from 0 to 1. NaN is drawn as `missing` says."""

    value: float
    low: float
    high: float
    series: int = 0
    missing: str = "n/a"


class ChartRow(NamedTuple):
    label: str
    marks: Sequence[Mark]
    published: bool = False
    failures: Mapping[str, str] | None = None
    """The filters that show its failures: `model`, and perhaps `language` or `kind`."""


class Panel(NamedTuple):
    title: str
    rows: Sequence[ChartRow]


@dataclass(frozen=True)
class DotChart:
    """Rates along a scale of 0 to 100%, one row each."""

    title: str
    panels: Sequence[Panel]
    series: Sequence[str] = ()
    note: str = ""
    paper: str = ""


@dataclass(frozen=True)
class LineChart:
    """Rates against ordered steps. A panel's rows are its lines, with a mark for each step."""

    title: str
    steps: Sequence[str]
    panels: Sequence[Panel]
    note: str = ""
    paper: str = ""


Block = Table | DotChart | LineChart


class Finding(NamedTuple):
    lead: str
    """Whom it is about, or the verdict in a few words."""
    text: str
    caution: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    intro: str
    blocks: Sequence[Block]
    findings: Sequence[Finding] = ()


class Fact(NamedTuple):
    """One line of an answer: a figure or a few words, and a sentence on it."""

    name: str
    figure: str
    text: str
    section: str = ""
    """The title of the section that has the evidence."""
    failures: Mapping[str, str] | None = None
    """As for a chart's row. It is the evidence, if there is no section."""
    command: str = ""


class Answer(NamedTuple):
    """What the first screen says of one model."""

    subject: str
    short: str
    """Whether it believes its ears, in a word or two. Only `Yes` is praise."""
    verdict: str
    facts: Sequence[Fact]


@dataclass(frozen=True)
class Part:
    """The analyses of one dataset."""

    title: str
    kind: str
    """The runs' `dataset_kind`."""
    sections: Sequence[Section]
    lead: DotChart | None = None
    """The chart that opens the first section."""
    answers: Sequence[Answer] = ()


class Notice(NamedTuple):
    """Something to know before reading any figure."""

    mark: str
    text: str
    part: str = ""
    """The title of the part that it concerns. Empty if it concerns the whole report."""

    @property
    def heading(self) -> str:
        return f"{self.mark} ({self.part})" if self.part else self.mark


@dataclass(frozen=True)
class Document:
    summary: str
    parts: Sequence[Part]
    coverage: Section
    notices: Sequence[Notice]

    def notices_of(self, part: str) -> list[Notice]:
        return [notice for notice in self.notices if notice.part == part]

    def charts(self) -> Iterator[tuple[Part, str, DotChart | LineChart]]:
        """Every chart, with its part and its section's title."""
        for part in self.parts:
            yield from [(part, part.sections[0].title, part.lead)] if part.lead else []
            for section in part.sections:
                charts = (each for each in section.blocks if not isinstance(each, Table))
                yield from ((part, section.title, chart) for chart in charts)

    def tables(self) -> Iterator[tuple[Part | None, Table]]:
        """Every table, with the part that it belongs to."""
        sections = [(part, section) for part in self.parts for section in part.sections]
        for part, section in [*sections, (None, self.coverage)]:
            yield from ((part, block) for block in section.blocks if isinstance(block, Table))
