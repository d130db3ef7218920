"""Any text as LaTeX that prints it, and that pdfLaTeX compiles."""

import re
from collections.abc import Sequence

from alme_tasks.report.document import Cell

LATEX_OPENING = "\n".join(
    [
        "% pdfLaTeX prints text that is not in Latin letters as code points. To print it as",
        "% written, use LuaLaTeX or XeLaTeX with a font that has it.",
        r"\providecommand{\unicodetext}[2]{\ifdefined\Umathcode#1\else#2\fi}",
    ]
)

_ESCAPES = (
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    # After a line break, these would be read as its options.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"–": "--", "−": "$-$", "×": r"$\times$", "∞": r"$\infty$", "χ": r"$\chi$", "²": "$^2$"}
    | {"†": r"$^\dagger$"}
)
KNOWN_TO_PDFLATEX = (
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"
    "ĀāĂăĆćČčĎďĒēĚěĞğİıŁłŃńŇňŌōŐőŒœŘřŚśŞşŠšŤťŪūŮůŰűŹźŻżŽž¡¿‘’“”—…"
)
"""Besides ASCII, in its default font encoding."""

_SPECIAL = re.compile(
    rf"(?P<foreign>[^ -~{KNOWN_TO_PDFLATEX}{re.escape(''.join(_ESCAPES))}]+)"
    # Two of these in a row would join into a dash or a quotation mark.
    r"|(?P<joining>-(?=[-–])|[!?`](?=`)|'(?='))"
    rf"|[{re.escape(''.join(_ESCAPES))}]"
)


def latex_text(text: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text)
    return _SPECIAL.sub(_escaped, " ".join(printable.split()))


def latex_row(cells: Sequence[Cell], sides: Sequence[str]) -> str:
    """`sides` has `l` or `r` for each cell."""
    return " & ".join(map(_cell, cells, sides)) + r" \\"


def _escaped(found: re.Match[str]) -> str:
    if found["foreign"]:
        points = " ".join(f"U+{ord(each):04X}" for each in found[0])
        return rf"\unicodetext{{{found[0]}}}{{({points})}}"
    return found[0] + "{}" if found["joining"] else _ESCAPES[found[0]]


def _cell(cell: Cell, side: str) -> str:
    text = rf"\textbf{{{latex_text(cell.text)}}}" if cell.significant else latex_text(cell.text)
    if not cell.details:
        return text
    details = (rf"{{\scriptsize {latex_text(each)}}}" for each in cell.details)
    lines = r" \\ ".join([text, *details])
    return rf"\begin{{tabular}}[t]{{@{{}}{side}@{{}}}}{lines}\end{{tabular}}"
