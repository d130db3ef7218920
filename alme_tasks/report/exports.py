"""The trials as CSV, and the tables as Markdown or LaTeX. A model's text stays text in each."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from alme_tasks.report.document import Answer, Cell, Document, Finding, Table
from alme_tasks.report.latex import LATEX_OPENING, latex_row, latex_text
from alme_tasks.scorers.outputs import as_text

# What a spreadsheet takes for the start of a formula, full-width forms included.
_FORMULA = r"\s*[-=+@＝＋－＠]|[\t\r]"


def write_csv(trials: pd.DataFrame, file: Path) -> None:
    """UTF-8 with the mark that Excel needs. Text that looks like a formula gets an apostrophe."""
    texts = trials.select_dtypes("string")
    guarded = {
        name: text.mask(text.str.match(_FORMULA, na=False), "'" + text)
        for name, text in texts.items()
    }
    header = ["'" * bool(re.match(_FORMULA, name)) + name for name in trials.columns]
    trials.assign(**guarded).to_csv(
        file, header=header, index=False, encoding="utf-8-sig", quoting=csv.QUOTE_NONNUMERIC
    )


def as_markdown(document: Document) -> str:
    """The notices, the answers, the findings and every table."""
    blocks = ["# Does it believe its ears?", as_text(document.summary)]
    blocks += [
        f"**{as_text(notice.heading)}.** {as_text(notice.text)}" for notice in document.notices
    ]
    for part in document.parts:
        if part.answers:
            blocks += [f"## {as_text(part.title)}", *map(_markdown_answer, part.answers)]
        findings = (each for section in part.sections for each in section.findings)
        blocks.append(f"## Findings: {as_text(part.title)}")
        blocks.append("\n".join(map(_markdown_finding, findings)))
    blocks.append("## Tables")
    for caption, table in _captioned(document):
        blocks += [f"### {as_text(caption)}", markdown_grid(table), as_text(table.note)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def markdown_grid(table: Table) -> str:
    rule = [":--" if place < table.labels else "--:" for place in range(len(table.header))]
    rows = [map(as_text, table.header), rule, *(map(_markdown_cell, row) for row in table.cells)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_latex(document: Document) -> str:
    """Every table, to `\\input` or to copy from."""
    opening = [
        r"% Needs \usepackage{booktabs,longtable}.",
        LATEX_OPENING,
        *(
            f"% {latex_text(notice.heading)}: {latex_text(notice.text)}"
            for notice in document.notices
        ),
    ]
    tables = (_latex_table(caption, table) for caption, table in _captioned(document))
    return "\n\n".join(["\n".join(opening), *tables]) + "\n"


def _captioned(document: Document) -> Iterator[tuple[str, Table]]:
    """A table that is copied out on its own still says whose figures it holds, and on what data."""
    for part, table in document.tables():
        if table.published:
            yield f"Published: {table.title}", table
        else:
            yield f"{table.title} ({part.title})" if part else table.title, table


def _markdown_answer(answer: Answer) -> str:
    lines = [f"### {answer.short}: {as_text(answer.subject)} {as_text(answer.verdict)}", ""]
    for fact in answer.facts:
        stop = "." * bool(fact.figure and not fact.text.startswith("("))
        words = f"{fact.figure}{stop} {fact.text.replace('`', '')} {fact.command}"
        lines.append(f"- **{as_text(fact.name)}:** {as_text(words)}")
    return "\n".join(lines)


def _markdown_finding(finding: Finding) -> str:
    return f"- {'Caution: ' * finding.caution}**{as_text(finding.lead)}** {as_text(finding.text)}"


def _markdown_cell(cell: Cell) -> str:
    text = f"**{as_text(cell.text)}**" if cell.significant else as_text(cell.text)
    return f"{text} ({as_text('; '.join(cell.details))})" if cell.details else text


def _latex_table(caption: str, table: Table) -> str:
    sides = ["l" if place < table.labels else "r" for place in range(len(table.header))]
    header = list(map(Cell, table.header))
    head, *rows = (latex_row(row, sides) for row in (header, *table.cells))
    lines = [
        r"{\footnotesize",
        rf"\begin{{longtable}}{{{''.join(sides)}}}",
        rf"\caption{{{latex_text(f'{caption}. {table.note}')}}} \\",
        *(r"\toprule", head, r"\midrule", r"\endfirsthead"),
        *(r"\toprule", head, r"\midrule", r"\endhead"),
        *(*rows, r"\bottomrule", r"\end{longtable}}"),
    ]
    return "\n".join(lines)
