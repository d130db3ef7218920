"""The trials as CSV, and the tables as Markdown or LaTeX. A model's text stays text in each."""

import csv
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from alme_tasks.report.document import Cell, Document, Finding, Table
from alme_tasks.scorers.outputs import as_text

# What a spreadsheet takes for the start of a formula, full-width forms included.
_FORMULA = r"\s*[-=+@＝＋－＠]|[\t\r]"
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    # After a line break, these would be read as its options.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"–": "--", "−": "$-$", "×": r"$\times$", "∞": r"$\infty$", "χ": r"$\chi$", "²": "$^2$"}
)


def write_csv(trials: pd.DataFrame, file: Path) -> None:
    """UTF-8 with the mark that Excel needs. Text that looks like a formula gets an apostrophe."""
    texts = trials.select_dtypes("string")
    guarded = {
        name: text.mask(text.str.match(_FORMULA, na=False), "'" + text)
        for name, text in texts.items()
    }
    trials.assign(**guarded).to_csv(
        file, index=False, encoding="utf-8-sig", quoting=csv.QUOTE_NONNUMERIC
    )


def as_markdown(document: Document) -> str:
    """The notices, the findings and every table."""
    blocks = ["# Does it believe its ears?", as_text(document.summary)]
    blocks += [
        f"**{as_text(notice.heading)}.** {as_text(notice.text)}" for notice in document.notices
    ]
    for part in document.parts:
        findings = (each for section in part.sections for each in section.findings)
        blocks.append(f"## Findings: {as_text(part.title)}")
        blocks.append("\n".join(map(_markdown_finding, findings)))
    blocks.append("## Tables")
    for caption, table in _captioned(document):
        rule = [":--" if place < table.labels else "--:" for place in range(len(table.header))]
        rows = [
            map(as_text, table.header),
            rule,
            *(map(_markdown_cell, row) for row in table.cells),
        ]
        grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        blocks += [f"### {as_text(caption)}", grid, as_text(table.note)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def as_latex(document: Document) -> str:
    """Every table, to `\\input` or to copy from."""
    opening = [
        r"% Needs \usepackage{booktabs,longtable}. Arabic, Chinese or Japanese text needs",
        "% LuaLaTeX or XeLaTeX, and a font that has it.",
        *(f"% {_latex(notice.heading)}: {_latex(notice.text)}" for notice in document.notices),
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


def _markdown_finding(finding: Finding) -> str:
    return f"- {'Caution: ' * finding.caution}**{as_text(finding.lead)}** {as_text(finding.text)}"


def _markdown_cell(cell: Cell) -> str:
    text = f"**{as_text(cell.text)}**" if cell.significant else as_text(cell.text)
    return f"{text} ({as_text('; '.join(cell.details))})" if cell.details else text


def _latex_table(caption: str, table: Table) -> str:
    sides = ["l" if place < table.labels else "r" for place in range(len(table.header))]
    header = list(map(Cell, table.header))
    head, *rows = (
        " & ".join(map(_latex_cell, row, sides)) + r" \\" for row in (header, *table.cells)
    )
    lines = [
        r"{\footnotesize",
        rf"\begin{{longtable}}{{{''.join(sides)}}}",
        rf"\caption{{{_latex(f'{caption}. {table.note}')}}} \\",
        *(
            r"\toprule",
            head,
            r"\midrule",
            r"\endfirsthead",
            r"\toprule",
            head,
            r"\midrule",
            r"\endhead",
        ),
        *(*rows, r"\bottomrule", r"\end{longtable}}"),
    ]
    return "\n".join(lines)


def _latex_cell(cell: Cell, side: str) -> str:
    text = rf"\textbf{{{_latex(cell.text)}}}" if cell.significant else _latex(cell.text)
    if not cell.details:
        return text
    lines = r" \\ ".join([text, *(rf"{{\scriptsize {_latex(each)}}}" for each in cell.details)])
    return rf"\begin{{tabular}}[t]{{@{{}}{side}@{{}}}}{lines}\end{{tabular}}"


def _latex(text: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text)
    return " ".join(printable.split()).translate(_LATEX)
