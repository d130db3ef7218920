"""A compact table as LaTeX, Markdown or a spreadsheet."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pandas as pd

from alme_tasks.report.document import Cell, Table
from alme_tasks.report.exports import markdown_grid
from alme_tasks.report.latex import LATEX_OPENING, latex_row, latex_text
from alme_tasks.report.paper.table import Figure, PaperTable, Row
from alme_tasks.scorers.outputs import as_text

_DAGGER = "†"
_PUBLISHED = "Published rows"


def tables_as_markdown(tables: Sequence[PaperTable]) -> str:
    blocks = []
    for table in tables:
        grid = Table("", _header(table), [*map(_cells, table.rows)], labels=len(table.header))
        notes = "\n".join(f"- {as_text(note)}" for note in _notes(table))
        caption = f"**{as_text(_title(table))}** {as_text(table.caption)}"
        blocks += [caption, markdown_grid(grid), notes]
    return "\n\n".join(filter(None, blocks)) + "\n"


def tables_as_latex(tables: Sequence[PaperTable]) -> str:
    """Floats as wide as the page, so they suit two columns too."""
    needs = r"% Needs \usepackage{booktabs}. With graphicx, a large table shrinks to fit."
    labels = (table.name + f"-{place}" * (len(tables) > 1) for place, table in enumerate(tables, 1))
    return "\n".join([needs, LATEX_OPENING, *map(_float, tables, labels)]) + "\n"


def tables_as_frame(tables: Sequence[PaperTable]) -> pd.DataFrame:
    """Rates are numbers, in percent. Each row says whose it is, and of what data."""
    records = [_record(table, row) for table in tables for row in table.rows]
    frame = pd.DataFrame(records).convert_dtypes().dropna(axis="columns", how="all")
    last = ["Marks", "Notes", "Data", "Source"]
    return frame[[*frame.columns.drop(last), *last]]


def _title(table: PaperTable) -> str:
    return f"{table.title}, on {table.data}."


def _header(table: PaperTable) -> list[str]:
    return [*table.header, "n", *table.columns]


def _cells(row: Row) -> list[Cell]:
    name, *labels = row.labels
    return [
        Cell(name + " (published)" * bool(row.source), tuple(row.marks)),
        *map(Cell, labels),
        Cell(f"{row.n:,}" if row.n else ""),
        *(_cell(each, row) for each in row.figures.values()),
    ]


def _cell(figure: Figure, row: Row) -> Cell:
    span = [f"{figure.low}–{figure.high}"] * bool(figure.high)
    n = [] if figure.n in (None, row.n) else [f"n = {figure.n:,}"]
    return Cell(figure.value + _DAGGER * bool(figure.doubt), (*span, *n, *figure.details))


def _notes(table: PaperTable) -> Iterator[str]:
    doubts = dict.fromkeys(each.doubt for row in table.rows for each in row.figures.values())
    if any(doubts):
        yield " ".join([f"{_DAGGER} Not to be read alone.", *filter(None, doubts)])
    about: dict[str, dict[str, None]] = {}
    for row in table.rows:
        named = zip(table.header, row.labels, strict=True)
        name = ", ".join(label for of, label in named if of != "Measure")
        about.setdefault(row.note, {})[_PUBLISHED if row.source else name] = None
    yield from (f"{'; '.join(names)}: {note}" for note, names in about.items() if note)
    yield table.legend


def _float(table: PaperTable, label: str) -> str:
    sides = "l" * len(table.header) + "r" * (len(table.columns) + 1)
    body = []
    for _, rows in groupby(table.rows, lambda row: row.source):
        lines = (latex_row(_cells(row), sides) for row in rows)
        body += [r"\midrule", "\n\\addlinespace[3pt]\n".join(lines)]
    caption = f"{_title(table)} {table.caption}"
    return "\n".join(
        [
            r"\begin{table*}[tp]",
            r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
            r"\providecommand{\resizebox}[3]{#3}",
            rf"\caption{{{latex_text(caption)}}}",
            rf"\label{{tab:{label}}}",
            r"\smallskip",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            # A float cannot break, so rows past the end of the page would be lost.
            r"\resizebox{!}{\ifdim\height>.7\textheight.7\textheight\else\height\fi}{%",
            rf"\begin{{tabular}}[b]{{@{{}}{sides}@{{}}}}",
            r"\toprule",
            " & ".join(map(_stacked, _header(table), sides)) + r" \\",
            *body,
            r"\bottomrule",
            r"\end{tabular}}}",
            r"\par\smallskip\raggedright\scriptsize",
            *(rf"{latex_text(note)}\par" for note in _notes(table)),
            r"\end{table*}",
        ]
    )


def _stacked(name: str, side: str) -> str:
    """A heading of several words takes two lines, to keep its column narrow."""
    lines = [latex_text(each) for each in name.rsplit(" ", 1)]
    if len(lines) == 1:
        return lines[0]
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{lines[0]} \\ {lines[1]}\end{{tabular}}"


def _record(table: PaperTable, row: Row) -> dict[str, object]:
    record: dict[str, object] = {**dict(zip(table.header, row.labels, strict=True)), "n": row.n}
    marks = list(row.marks)
    for name, figure in row.figures.items():
        printed = {"%": figure.value, "low": figure.low, "high": figure.high}
        record |= {f"{name} {part}": _number(text) for part, text in printed.items()}
        record[f"{name} n"] = figure.n
        remarks = [*figure.details, *["not to be read alone"] * bool(figure.doubt)]
        marks += [f"{name}: {each}" for each in remarks]
    about = {"Marks": "; ".join(marks), "Notes": row.note, "Data": table.data}
    return record | about | {"Source": row.source or "Measured with alme-tasks."}


def _number(printed: str) -> float | None:
    return float(printed) if printed[:1].isdigit() else None
