"""A triplet: an image, one statement that it supports, and two that it does not."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, field_validator, model_validator

from alme_tasks.datasets.triplets.layouts import listed, triplet_fields
from alme_tasks.datasets.validation import RowModel, Text

_LABELS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def _local_file(path: str) -> str:
    if "://" in path or path.startswith("data:"):
        raise ValueError(f"images and clips must be local files, not URLs: {path[:40]!r}")
    return path.replace("\\", "/")


LocalFile = Annotated[Text, AfterValidator(_local_file)]


class Triplet(RowModel):
    """One row. `model_dump(exclude_defaults=True)` gives a row that reads back the same."""

    id: Text
    image: LocalFile
    """Absolute, or relative to the rows' file."""
    statements: tuple[Text, Text, Text]
    labels: tuple[bool, bool, bool] | None = None
    """Absent in a blind split."""
    country: str | None = None
    category: str | None = None
    audio: Mapping[str, tuple[LocalFile, LocalFile, LocalFile]] = {}
    """The set's own clips of the statements, by voice."""

    @model_validator(mode="before")
    @classmethod
    def _other_layouts(cls, fields: Any) -> Any:
        return triplet_fields(fields) if isinstance(fields, Mapping) else fields

    @field_validator("statements", mode="before")
    @classmethod
    def _three_statements(cls, statements: object) -> object:
        return _three("statements", listed("statements", statements))

    @field_validator("statements")
    @classmethod
    def _distinct(cls, statements: tuple[str, str, str]) -> tuple[str, str, str]:
        if len({" ".join(statement.casefold().split()) for statement in statements}) < 3:
            raise ValueError("two of its statements are identical")
        return statements

    @field_validator("labels", mode="before")
    @classmethod
    def _one_true_label(cls, typed: object) -> object:
        cells = listed("labels", typed, separators="|,; ")
        if all(cell is None for cell in cells):
            return None
        labels = [_label(cell) for cell in _three("labels", cells)]
        if sum(labels) != 1:
            raise ValueError(f"needs exactly one true label, and has {sum(labels)}")
        return labels

    @field_validator("audio", mode="before")
    @classmethod
    def _three_clips(cls, audio: Mapping[str, object]) -> object:
        return {
            voice: _three("audio clips", listed("audio", each)) for voice, each in audio.items()
        }


def _three(name: str, values: list[object]) -> list[object]:
    if len(values) != 3:
        raise ValueError(f"needs exactly three {name}, and has {len(values)}")
    return values


def _label(cell: object) -> bool:
    label = _LABELS.get(str(cell).strip().casefold().removesuffix(".0"))
    if label is None:
        raise ValueError(f"the label {str(cell)[:40]!r} is not true, false, 1 or 0")
    return label
