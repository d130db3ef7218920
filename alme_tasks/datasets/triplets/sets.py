"""Load a set of triplets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from alme_tasks.common.errors import CodedWarning, InputError, one_of, summarise
from alme_tasks.common.seeding import digest
from alme_tasks.datasets.embedded import media_path
from alme_tasks.datasets.records import Record
from alme_tasks.datasets.stimuli import DatasetKind
from alme_tasks.datasets.triplets.language import (
    DEFAULT_LANGUAGE,
    LANGUAGES,
    language_of,
    left_out_warnings,
    records_in,
)
from alme_tasks.datasets.triplets.layouts import unread
from alme_tasks.datasets.triplets.rows import Triplet
from alme_tasks.datasets.triplets.sources import Source, open_source
from alme_tasks.datasets.validation import refuse_rows, validate_rows

_ROWS_TO_FIND_COLUMNS = 20


@dataclass(frozen=True)
class TripletSet:
    name: str
    kind: DatasetKind
    source: str
    """The file or Hub id that the rows came from."""
    language: str
    rows: Sequence[Triplet]
    places: Mapping[str, str]
    """Where each row stands in the source, by id."""
    root: Path
    """The folder that relative paths start from."""
    licence: str | None
    warnings: Sequence[CodedWarning]
    unread_columns: Sequence[str]

    @property
    def blind(self) -> bool:
        """Whether the set withholds its labels."""
        return all(row.labels is None for row in self.rows)

    @property
    def content_hash(self) -> str:
        """A hash of all the rows, whatever their order, format or files' paths."""
        return digest({row.id: row.model_dump(exclude={"image", "audio"}) for row in self.rows})

    def refuse(self, problems: Mapping[str, str], cure: str) -> None:
        """Raise if there are `problems`, by id, and name the row of each."""
        placed = [f"{self.places[row_id]} ({row_id}): {text}" for row_id, text in problems.items()]
        refuse_rows(self.source, placed, cure)


def load_triplets(dataset: str | None = None, language: str | None = None) -> TripletSet:
    """Read and check every row. Images and clips are not opened.

    Args:
        dataset: `demo` (the default), `aynvqa`, `m2cqa-s`, a file, a built set's folder or a
            Hugging Face dataset. The releases and the last take `:split` after their name.
        language: `en` or `ar`. Omitted, it is `en`, unless the statements are in Arabic.
    """
    asked = language and one_of("language", language, LANGUAGES)
    source = open_source(dataset or "demo", asked or DEFAULT_LANGUAGE)
    others = Counter[str]()
    records = records_in(source.records, asked or DEFAULT_LANGUAGE, others)
    first = list(islice(records, _ROWS_TO_FIND_COLUMNS))
    if others and not first:
        if not asked and "ar" in others:
            return load_triplets(dataset, "ar")
        raise InputError(
            f"{source.origin} has no rows in {asked or DEFAULT_LANGUAGE}, only in "
            f"{summarise(sorted(others))}. Set -T language= to one of: {', '.join(LANGUAGES)}."
        )
    columns = _checked_columns(source, first)
    checked = validate_rows(Triplet, map(_with_media_paths, chain(first, records)), "id")
    checked.refuse_problems(source.origin)
    found, warnings = language_of(source.name, checked.rows, asked)
    triplets = TripletSet(
        name=source.name,
        kind=source.kind,
        source=source.origin,
        language=found,
        rows=checked.rows,
        places=checked.places,
        root=source.root,
        licence=source.licence,
        warnings=[*warnings, *left_out_warnings(others, asked)],
        unread_columns=unread(columns),
    )
    if not triplets.blind:
        unlabelled = {row.id: "has no labels" for row in triplets.rows if row.labels is None}
        triplets.refuse(unlabelled, "Label every row, or none for a blind set.")
    return triplets


def _checked_columns(source: Source, first: Sequence[Record]) -> list[str]:
    """Name the columns of a table that is not of triplets, which rows' errors would not."""
    found = dict.fromkeys(name for record in first for name in record.fields)
    has_statements = any(name != "statement" and name.startswith("statement") for name in found)
    if found and not ("id" in found and "image" in found and has_statements):
        raise InputError(
            f"{source.origin} has the columns {', '.join(found)}. Triplets need id, image, "
            "statements (three) and, unless blind, labels. Write a file with those, as in "
            "docs/triplets.md, and use -T dataset=FILE."
        )
    return list(found)


def _with_media_paths(record: Record) -> Record:
    media = {
        name: _paths(value)
        for name, value in record.fields.items()
        if name == "image" or name.startswith("audio")
    }
    return record._replace(fields={**record.fields, **media})


def _paths(value: object, depth: int = 2) -> object:
    """Embedded media as files: alone, in a list, or in a list for each voice."""
    if depth and isinstance(value, list):
        return [_paths(each, 0) for each in value]
    if depth > 1 and isinstance(value, Mapping) and not {"bytes", "path"} & set(value):
        return {voice: _paths(clips, 1) for voice, clips in value.items()}
    return media_path(value)
