"""Read a user's file of rows, in any supported format, as numbered records."""

import csv
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from alme_tasks.audio.decode import AUDIO_SUFFIXES
from alme_tasks.common.errors import InputError
from alme_tasks.datasets.json_rows import rows_by_chunk

MAX_ROWS = 2_000_000
MAX_ROW_SIZE = 1_000_000
FORMATS = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet")

_ENCODING = "utf-8-sig"
_SEPARATORS = ",\t;|"
_HEADER_WITHIN = 20  # lines, to pass a title or notes above the table
# Python writes a table's empty cell as NaN, which would otherwise become the text "nan".
_JSON = json.JSONDecoder(parse_constant=lambda _: None)


class Record(NamedTuple):
    where: str
    """Where the user finds it, such as `row 3`. In a text file, that is its line."""
    fields: Mapping[str, object]
    problem: str | None = None
    """Why it could not be read at all."""


def read_records(
    path: Path, columns: Collection[str], *others: Collection[str]
) -> Iterator[Record]:
    """The records of a JSONL, JSON, CSV, TSV or Parquet file, less the empty ones.

    Args:
        path: The file, whose suffix gives its format.
        columns: Columns that every such table has. They find its header and its separator.
        others: Other sets of columns that will do.
    """
    layouts = (columns, *others)
    suffix = path.suffix.lower()
    if not path.is_file():
        raise InputError(f"{path} does not exist, or is not a file.")
    if suffix not in FORMATS:
        raise InputError(f"{path} is not of a known format. Use one of: {', '.join(FORMATS)}.")
    try:
        if suffix == ".parquet":
            yield from _parquet(path)
        elif suffix == ".json":
            yield from _json(path)
        else:
            _check_limits(path)
            yield from _table(path, layouts) if suffix in (".csv", ".tsv") else _json_lines(path)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


def field_name(typed: object) -> str:
    """A column's name as we spell it: `Ref Text` is `ref_text`."""
    return "_".join(str(typed).casefold().replace("-", " ").split())


def is_clip_name(key: str) -> bool:
    """Whether a JSON object's key names a recording, as in `{"a.wav": {"slots": ...}}`."""
    return key.lower().endswith(AUDIO_SUFFIXES)


def as_record(number: int, value: object) -> Record:
    """The record for the `number`th value of a list or line of a file."""
    if not isinstance(value, Mapping):
        return Record(f"row {number}", {}, "is not a JSON object")
    return Record(f"row {number}", {field_name(key): field for key, field in value.items()})


def check_row_count(source: object, rows: int) -> None:
    """Refuse a source that is past the limit."""
    if rows > MAX_ROWS:
        raise InputError(f"{source} is over the limit of {MAX_ROWS:,} rows. Split it.")


def _check_limits(path: Path) -> None:
    """A quick pass that parses nothing, so that an oversized file is refused at once."""
    rows = 0
    with path.open(encoding=_ENCODING) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_ROW_SIZE + 1), ""), 1):
            if len(line) > MAX_ROW_SIZE:
                raise InputError(f"{path}, row {number}: is over the limit of 1 MB a row.")
            rows += not line.isspace()
            check_row_count(path, rows - (path.suffix.lower() in (".csv", ".tsv")))


def _json_lines(path: Path) -> Iterator[Record]:
    with path.open(encoding=_ENCODING) as file:
        for number, line in enumerate(file, 1):
            if line.isspace():
                continue
            if number == 1 and line.strip() == "[":
                raise InputError(f"{path} holds a JSON list, not one object a line. Name it .json.")
            try:
                yield as_record(number, _JSON.decode(line))
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", "nested too deeply or too long a number")
                yield Record(f"row {number}", {}, f"is not valid JSON ({cause})")


def _check_json_limits(path: Path) -> None:
    """Parsing takes many times a file's size in memory, so a large one is scanned first."""
    if path.stat().st_size < 2 * MAX_ROWS:
        return
    for rows, row_size in rows_by_chunk(path):
        check_row_count(path, rows)
        if row_size > 16 * MAX_ROW_SIZE:  # escapes make a row's bytes many times its text
            raise InputError(f"{path}, row {rows}: is over the limit of 1 MB a row.")


def _json(path: Path) -> Iterator[Record]:
    _check_json_limits(path)
    text = path.read_text(encoding=_ENCODING)
    try:
        document = _JSON.decode(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid JSON ({error}). If it has one object a line, name it .jsonl."
        ) from None
    if isinstance(document, dict) and document and all(map(is_clip_name, document)):
        document = [
            {"audio_path": clip, **(row if isinstance(row, dict) else {"transcript": row})}
            for clip, row in document.items()
        ]
    elif isinstance(document, dict):
        tables = [
            value
            for value in document.values()
            if isinstance(value, list) and value and isinstance(value[0], dict)
        ]
        document = tables[0] if len(tables) == 1 else [document]
    if not isinstance(document, list):
        raise InputError(f"{path} must hold a list of rows.")
    check_row_count(path, len(document))
    return (as_record(number, value) for number, value in enumerate(document, 1))


def _parquet(path: Path) -> Iterator[Record]:
    from pyarrow import ArrowException, parquet

    try:
        with parquet.ParquetFile(path) as file:
            check_row_count(path, file.metadata.num_rows)
            # Small batches, because a row may embed its audio.
            rows = (row for batch in file.iter_batches(256) for row in batch.to_pylist())
            yield from (as_record(number, row) for number, row in enumerate(rows, 1))
    except (ArrowException, OSError) as error:
        raise InputError(f"{path} cannot be read as Parquet ({error}).") from None


def _table(path: Path, layouts: Sequence[Collection[str]]) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_SIZE))
    header_line, separator = _find_header(path, layouts)
    try:
        rows = list(_cells(path, header_line, separator, csv.QUOTE_MINIMAL))
    except InputError:
        if separator != "\t":
            raise
        # Spreadsheets quote the cells of a TSV file. Most programs leave quotation marks as text.
        rows = list(_cells(path, header_line, separator, csv.QUOTE_NONE))
    names = [field_name(cell) for cell in rows[0][1]]
    if repeated := sorted({name for name in names if name and names.count(name) > 1}):
        raise InputError(f"{path} has more than one column named {', '.join(repeated)}.")
    for number, cells in rows[1:]:
        if not "".join(cells).strip() or [field_name(cell) for cell in cells] == names:
            continue
        if "".join(cells[len(names) :]).strip():
            problem = f"has more cells than the header; quote any text that holds {separator!r}"
            yield Record(f"row {number}", {}, problem)
        else:
            filled = zip(names, cells, strict=False)
            yield Record(f"row {number}", {name: cell for name, cell in filled if cell.strip()})


def _find_header(path: Path, layouts: Sequence[Collection[str]]) -> tuple[int, str]:
    """The header's zero-based line, and the separator under which it names the columns."""
    with path.open(encoding=_ENCODING) as file:
        candidates = [
            (number, separator, {field_name(cell).strip('"') for cell in line.split(separator)})
            for number, line in enumerate(islice(file, _HEADER_WITHIN))
            for separator in _SEPARATORS
        ]
    known = {column for layout in layouts for column in layout}
    number, separator, names = max(
        candidates, key=lambda candidate: len(candidate[2] & known), default=(0, "", set())
    )
    columns = min(layouts, key=lambda layout: len(set(layout) - names))
    if missing := [column for column in columns if column not in names]:
        raise InputError(f"{path} has no header row with the column(s) {', '.join(missing)}.")
    return number, separator


def _cells(path: Path, start: int, separator: str, quoting: int) -> Iterator[tuple[int, list[str]]]:
    with path.open(encoding=_ENCODING) as file:
        reader = csv.reader(
            islice(file, start, None),
            delimiter=separator,
            quoting=quoting,  # type: ignore[arg-type]
            skipinitialspace=True,
            strict=True,
        )
        line = start + 1
        try:
            for cells in reader:
                yield line, cells
                line = start + reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{path}, row {line}: a quotation mark is out of place ({error}). "
                'Put the cell in quotes, and double those inside it: "She said ""no"".".'
            ) from None
