"""Each chart as an SVG file. It has no style sheet, so that editors and converters agree on it."""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.cells import cell_len

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.document import Document, DotChart, LineChart, Mark, Panel, Part
from alme_tasks.stats.intervals import Interval

_WIDTH, _MARGIN, _LINE, _LABELS, _VALUES = 680, 16, 16, 200, 140
_LETTER = 6.8
"""A generous mean width at 12 px, since the reader's font is not known."""
_INK, _SOFT, _RULE = "#1c2127", "#59626d", "#dcdad5"
# Okabe and Ito's colours, as on the page. Series differ in shape too.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
_SHAPES = (
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
    "M-4-4h8v8h-8z",
    "M0-6 5.5 0 0 6-5.5 0z",
    "M0-5.5 5.5 4.5h-11z",
)
_TICKS = (0, 0.25, 0.5, 0.75, 1)
_LONGEST_NAME = 60
_DEMO = "This is demo data: it gives no benchmark result, and says nothing of a language."
_PUBLISHED = "Hollow marks are from Billa (arXiv 2602.11488), on the whole set."


def figures(document: Document, run_sets: Sequence[RunSet]) -> dict[str, str]:
    """Each chart's SVG by file name, which is its title, after its part's if there are several."""
    drawn, seen = {}, Counter[str]()
    sizes = {part.title: _size(each) for part, each in zip(document.parts, run_sets, strict=True)}
    for part, _, chart in document.charts():
        titles = [part.title, chart.title] if len(document.parts) > 1 else [chart.title]
        name = "_".join(map(_slug, titles))
        seen[name] += 1
        drawn[name + f"_{seen[name]}" * (seen[name] > 1) + ".svg"] = _svg(
            chart, part, sizes[part.title]
        )
    return drawn


def _size(run_set: RunSet) -> str:
    """So that a subset is not taken for the whole set."""
    least, most = (pick(len(run.items) for run in run_set.runs) for pick in (min, max))
    return f"{least:,} to " * (least < most) + f"{most:,} {run_set.items} a run"


def _slug(title: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", title.lower()))[:_LONGEST_NAME] or "chart"


class _Sheet:
    """A drawing that grows downwards from `y`."""

    def __init__(self, title: str) -> None:
        self.y: float = _MARGIN
        look = {"font-family": "Helvetica, Arial, sans-serif", "font-size": "12", "role": "img"}
        self._root = Element("svg", look, xmlns="http://www.w3.org/2000/svg")
        self.add("title").text = _printable(title)
        self.add("rect", width="100%", height="100%", fill="white")

    def add(self, tag: str, **attributes: str | float) -> Element:
        spelled = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{value:.5g}"
            for name, value in attributes.items()
        }
        return SubElement(self._root, tag, spelled)

    def text(self, text: str, x: float, middle: float, fill: str = _INK, **look: str) -> None:
        self.add("text", x=x, y=middle + 4, fill=fill, **look).text = text

    def paragraph(self, text: str, fill: str = _INK, left: float = _MARGIN, **look: str) -> None:
        for line in _wrapped(text, _WIDTH - _MARGIN - left):
            self.text(line, left, self.y + _LINE / 2, fill, **look)
            self.y += _LINE

    def line(self, *ends: float, stroke: str = _RULE, **look: str | float) -> None:
        x1, y1, x2, y2 = ends
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, **look)

    def interval(self, series: int, *ends: float) -> None:
        if not any(map(math.isnan, ends)):
            self.line(*ends, stroke=_colour(series), stroke_width=2.5, opacity=0.55)

    def symbol(self, series: int, x: float, y: float, *, hollow: bool = False) -> None:
        colour, shape = _colour(series), _SHAPES[series % len(_SHAPES)]
        place, fill = f"translate({x:.5g} {y:.5g})", "white" if hollow else colour
        self.add("path", d=shape, transform=place, fill=fill, stroke=colour)

    def key(self, series: int, name: str) -> None:
        self.symbol(series, _MARGIN + 6, self.y + _LINE / 2)
        self.paragraph(name, left=_MARGIN + 18)

    def as_text(self) -> str:
        height = math.ceil(self.y + _MARGIN)
        size = {"width": str(_WIDTH), "height": str(height), "viewBox": f"0 0 {_WIDTH} {height}"}
        self._root.attrib |= size
        indent(self._root)
        return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(self._root, "unicode")}\n'


def _svg(chart: DotChart | LineChart, part: Part, size: str) -> str:
    sheet = _Sheet(chart.title)
    sheet.paragraph(chart.title, font_size="14", font_weight="bold")
    sheet.paragraph(f"{part.title}, {size}", _SOFT)
    sheet.y += 6
    for series, name in enumerate(chart.series if isinstance(chart, DotChart) else ()):
        sheet.key(series, name)
    for panel in chart.panels:
        sheet.y += 8
        published = all(row.published for row in panel.rows)
        sheet.paragraph(panel.title + " (published)" * published, font_weight="bold")
        if isinstance(chart, DotChart):
            _dots(sheet, panel, marks_published=not published)
        else:
            _lines(sheet, panel, chart.steps)
    has_published = any(row.published for panel in chart.panels for row in panel.rows)
    notes = (chart.note, _PUBLISHED * has_published, _DEMO * (part.kind == "demo"))
    sheet.y += 8
    sheet.paragraph(" ".join(["Intervals are 95%.", *notes]), _SOFT)
    # Away from the page, a cheat's low rate has nothing else to explain it.
    for answer in part.answers:
        if answer.short != "Yes":
            sheet.paragraph(f"{w.as_subject(answer.subject)} {answer.verdict}.", _SOFT)
    return sheet.as_text()


def _dots(sheet: _Sheet, panel: Panel, *, marks_published: bool) -> None:
    left, right = _MARGIN + _LABELS, _WIDTH - _MARGIN - _VALUES

    def at(share: float) -> float:
        return left + share * (right - left)

    for row in panel.rows:
        label = row.label + " (published)" * (row.published and marks_published)
        lines = _wrapped(label, _LABELS - 12)
        height = _LINE * max(len(lines), len(row.marks)) + 8
        sheet.line(_MARGIN, sheet.y, _WIDTH - _MARGIN, sheet.y)
        for tick in _TICKS:
            sheet.line(at(tick), sheet.y, at(tick), sheet.y + height)
        for line, y in zip(lines, _centred(len(lines), sheet.y + height / 2), strict=True):
            sheet.text(line, _MARGIN, y)
        for mark, y in zip(row.marks, _centred(len(row.marks), sheet.y + height / 2), strict=True):
            sheet.text(_value(mark), right + 14, y, _SOFT)
            if not math.isnan(mark.value):
                sheet.interval(mark.series, at(mark.low), y, at(mark.high), y)
                sheet.symbol(mark.series, at(mark.value), y, hollow=row.published)
        sheet.y += height
    for tick in _TICKS:
        sheet.text(f"{tick:.0%}", at(tick), sheet.y + _LINE / 2 + 2, _SOFT, text_anchor="middle")
    sheet.y += _LINE + 4


def _lines(sheet: _Sheet, panel: Panel, steps: Sequence[str]) -> None:
    for row in panel.rows:
        sheet.key(row.marks[0].series, row.label)
    left, right, height = _MARGIN + 44, _WIDTH - _MARGIN, 200
    bottom = sheet.y + 12 + height

    def across(step: float) -> float:
        return left + (step + 0.5) / len(steps) * (right - left)

    def up(share: float) -> float:
        return bottom - share * height

    for tick in _TICKS:
        sheet.line(left, up(tick), right, up(tick))
        sheet.text(f"{tick:.0%}", left - 8, up(tick), _SOFT, text_anchor="end")
    for step, name in enumerate(steps):
        sheet.text(name, across(step), bottom + _LINE, _SOFT, text_anchor="middle")
    for place, row in enumerate(panel.rows):
        # Lines are set a little apart, so that their intervals do not hide each other.
        shift, last = 0.3 * ((place + 0.5) / len(panel.rows) - 0.5), None
        for step, mark in enumerate(row.marks):
            if math.isnan(mark.value):
                continue
            x, y = across(step + shift), up(mark.value)
            if last:
                sheet.line(*last, x, y, stroke=_colour(mark.series), stroke_width=1.5)
            sheet.interval(mark.series, x, up(mark.low), x, up(mark.high))
            sheet.symbol(mark.series, x, y)
            last = x, y
    sheet.y = bottom + 2 * _LINE


def _value(mark: Mark) -> str:
    if math.isnan(mark.value):
        return mark.missing
    span = w.span(Interval(mark.low, mark.high))
    return w.percent(mark.value) + f" ({span})" * (span != w.UNDEFINED)


def _centred(count: int, middle: float) -> list[float]:
    return [middle + (place - (count - 1) / 2) * _LINE for place in range(count)]


def _colour(series: int) -> str:
    return _COLOURS[series % len(_COLOURS)]


def _wrapped(text: str, width: float) -> list[str]:
    """Chinese and Japanese letters take twice the room."""
    text = _printable(text)
    letters = width / _LETTER * len(text) / max(cell_len(text), len(text), 1)
    return textwrap.wrap(text, max(int(letters), 1))


def _printable(text: str) -> str:
    """XML has no way to write most control characters."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())
