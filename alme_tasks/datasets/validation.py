"""Validate records as typed rows, with errors that name the row and the cause."""

import ast
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from alme_tasks.common.errors import InputError, summarise
from alme_tasks.datasets.records import MAX_ROW_SIZE, Record

Text = Annotated[str, StringConstraints(min_length=1)]


class RowModel(BaseModel):
    """The base of every row: text is trimmed, numbers are text, unknown fields are passed over."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True)


T = TypeVar("T")
RowT = TypeVar("RowT", bound=RowModel)


@dataclass
class Validated(Generic[RowT]):
    rows: list[RowT] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """Where each row stands in its file, by id."""
    problems: list[str] = field(default_factory=list)

    def refuse_problems(self, source: object) -> None:
        """Raise unless there are rows, and all were good."""
        refuse_rows(source, self.problems)
        if not self.rows:
            raise InputError(f"{source} has no rows.")


def validate_rows(model: type[RowT], records: Iterable[Record], id_field: str) -> Validated[RowT]:
    """Check each record against `model`, and that no two share their `id_field`."""
    result = Validated[RowT]()
    for where, fields, problem in records:
        if problem is None and _text_size(fields) > MAX_ROW_SIZE:
            problem = "is over the limit of 1 MB a row"
        if problem is not None:
            result.problems.append(f"{where}: {problem}")
            continue
        try:
            row = model.model_validate(fields)
        except ValidationError as error:
            named = f" ({fields[id_field]})" if fields.get(id_field) else ""
            result.problems.append(f"{where}{named}: {describe(error)}")
            continue
        row_id = getattr(row, id_field)
        if first := result.places.get(row_id):
            result.problems.append(f"{where}: duplicate {id_field} {row_id!r}, also in {first}")
        else:
            result.places[row_id] = where
            result.rows.append(row)
    return result


def refuse_rows(source: object, problems: Sequence[str], cure: str = "") -> None:
    """Raise one error that lists the first few problems, if there are any."""
    if problems:
        count = "1 bad row" if len(problems) == 1 else f"{len(problems):,} bad rows"
        raise InputError(f"{source} has {count}: {summarise(problems)}. {cure}".rstrip())


def describe(error: ValidationError) -> str:
    """Pydantic's findings in one line."""
    causes = []
    for finding in error.errors(include_url=False):
        name = ".".join(str(part) for part in finding["loc"])
        if finding["type"] == "value_error":
            causes.append(str(finding["ctx"]["error"]))
        elif finding["type"] in ("missing", "string_too_short") or finding["input"] is None:
            causes.append(f"{name} is missing or empty")
        else:
            causes.append(f"{name}: {finding['msg']}, not {str(finding['input'])[:40]!r}")
    return ", ".join(causes)


def parse_cell(name: str, cell: str, convert: Callable[[Any], T], expected: str) -> T:
    """A list or an object in a table's cell: as JSON, or as pandas writes it."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return convert(parse(cell.strip()))
    raise ValueError(f"{name} is not {expected}: {cell[:40]!r}")


def _text_size(fields: Mapping[str, object]) -> int:
    size = 0
    pending = list(fields.values())
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            size += len(value)
        elif isinstance(value, dict):
            pending.extend(value.values())
        elif isinstance(value, list):
            pending.extend(value)
    return size
