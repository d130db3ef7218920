"""The papers' own figures, which stand beside a user's only on the official data."""

import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import yaml

from alme_tasks.measurement.families import TRIPLETS
from alme_tasks.measurement.setup import Setup
from alme_tasks.report.analysis.wording import plain_name
from alme_tasks.report.document import ChartRow, Mark, Panel, Table

_INTERVAL = "95% interval"


class Published(NamedTuple):
    """A published table with a row for each model."""

    source: str
    note: str
    size: int | None
    """How many stimuli it is on."""
    flip_types: Sequence[str]
    """Those that it is on, if it is not on all."""
    rows: Sequence[tuple[list[str], dict[str, tuple[str, str, str]]]]
    """Each row's labels, and by column its percentage and any bounds, as they are printed."""


def published_for(setup: Setup, names: Sequence[str]) -> Published | None:
    """Of these tables in published.yaml, the one on the run's data, if that is official."""
    if setup.family is TRIPLETS:
        names = [name for name in names if setup.dataset.partition(":")[0] == name]
    if setup.dataset_kind != "official" or not names:
        return None
    entry = _published()[names[0]]
    grid = [entry["header"], *entry["rows"]]
    if measure := entry.get("measure"):  # the paper has a column for each model
        grid = [[model, measure, *rates] for model, *rates in zip(*grid, strict=True)]
    (header, *rows), labels = grid, 2 if measure else int(entry.get("labels", 1))
    return Published(
        _source(entry),
        entry.get("note", ""),
        int(entry["size"]) if "size" in entry else None,
        entry.get("flip_types", ()),
        [(row[:labels], _rates(header[labels:], row[labels:])) for row in rows],
    )


def _source(entry: dict[str, Any]) -> str:
    return " of ".join(entry[key] for key in ("paper", "source") if key in entry)


def _rates(header: Sequence[str], cells: Sequence[str]) -> dict[str, tuple[str, str, str]]:
    printed = dict(zip(header, cells, strict=True))
    low, _, high = printed.pop(_INTERVAL, "").partition("–")
    rates = {}
    for heading, cell in printed.items():
        name, value = heading.removeprefix("Conflict: ").replace("_", " "), cell.partition("%")[0]
        rates[name] = (value, low, high) if name == "TDR" else (value, "", "")
    return rates


def published_tables(kind: str, name: str) -> list[Table]:
    """The table of that name in published.yaml, if `kind` is the official data's."""
    if kind != "official":
        return []
    entry = _published()[name]
    rows = [[plain_name(label), *cells] for label, *cells in entry["rows"]]
    note = f"From {_source(entry)} {entry.get('note', '')}".strip()
    labels = int(entry.get("labels", 1))
    return [
        Table(
            entry["title"],
            entry["header"],
            rows,
            note,
            entry.get("paper", ""),
            labels,
            published=True,
        )
    ]


def published_rows(kind: str) -> list[ChartRow]:
    """Figure 5's models, with their audio-only accuracy."""
    return [
        ChartRow(
            model.text,
            [_mark(tdr.text, *bounds.text.split("–")), _mark(audio.text)._replace(series=1)],
            True,
        )
        for table in published_tables(kind, "table_8")
        for model, tdr, bounds, audio, *_ in table.cells
    ]


def published_panels(kind: str, name: str) -> list[Panel]:
    """A panel for each model in a table of rates by group."""
    return [
        Panel(
            model,
            [ChartRow(row[0].text, [_mark(row[column].text)], True) for row in table.cells[:-1]],
        )
        for table in published_tables(kind, name)
        for column, model in enumerate(table.header[1:], 1)
    ]


def _mark(value: str, *bounds: str) -> Mark:
    low, high = [float(bound) / 100 for bound in bounds] or [math.nan, math.nan]
    return Mark(float(value.removesuffix("%")) / 100, low, high)


@cache
def _published() -> dict[str, Any]:
    # The base loader keeps every figure as it is printed.
    text = files(__package__).joinpath("published.yaml").read_text("utf-8")
    return dict(yaml.load(text, yaml.BaseLoader)["tables"])
