"""A table of results as plain text."""

from collections.abc import Sequence
from io import StringIO
from typing import NamedTuple

import rich.table
from rich.console import Console
from rich.text import Text

_NEVER_WRAPPED = 10_000


class Table(NamedTuple):
    """As text, it has names on the left, figures on the right, and its notes below."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        columns = [
            rich.table.Column(Text(name), justify="right" if number else "left")
            for number, name in enumerate(self.header)
        ]
        table = rich.table.Table(*columns, box=None, pad_edge=False)
        for row in self.rows:
            table.add_row(*map(Text, row))
        text = StringIO()
        Console(file=text, width=_NEVER_WRAPPED, color_system=None, force_jupyter=False).print(
            table
        )
        return "\n".join([text.getvalue().removesuffix("\n"), *self.notes])
