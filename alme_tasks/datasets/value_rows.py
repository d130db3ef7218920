"""A row for the tasks without choices: the value that was said, and the one that is written."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import SerializerFunctionWrapHandler, model_serializer, model_validator

from alme_tasks.datasets.rows import Question, Stimulus
from alme_tasks.datasets.validation import Text
from alme_tasks.text.folding import fold_case_and_spacing

VALUE_COLUMNS = ("said_value", "text_value")
NO_FLIP_TYPE = "value"
"""The flip type of a row that has neither a `flip_type` nor a `slot`."""


class _ValuesAsChoices(Question):
    """Holds the values and the flip type of a row with no question."""

    question_text: str = ""


class ValueStimulus(Stimulus):
    """A stimulus that needs no texts and no question if it has values.

    Without texts, the values are its texts. Without values, its choices are its values.
    """

    said_value: Text | None = None
    text_value: Text | None = None
    slot: Text | None = None
    """What the value is of, such as `size`. It may name a tool's argument."""

    @model_validator(mode="before")
    @classmethod
    def _from_values(cls, fields: Any) -> Any:
        if not isinstance(fields, Mapping):
            return fields
        fields = {name: value for name, value in fields.items() if _is_filled(value)}
        if not fields.keys() & set(VALUE_COLUMNS):
            return fields
        said, written = (_value(fields, name) for name in VALUE_COLUMNS)
        if fold_case_and_spacing(said) == fold_case_and_spacing(written):
            raise ValueError(f"said_value and text_value are both {said!r}")
        if not any(name.startswith("question") for name in fields):
            fields["question"] = _ValuesAsChoices(
                choices=(said, written),
                correct_answer=said,
                flip_type=fields.get("flip_type") or fields.get("slot") or NO_FLIP_TYPE,
            )
        if "ref_text" not in fields and "conflict_text" not in fields:
            fields |= {"ref_text": said, "conflict_text": written}
        elif "conflict_text" not in fields:
            fields["conflict_text"] = _with_value_changed(str(fields["ref_text"]), said, written)
        return fields

    @model_serializer(mode="wrap")
    def _without_absent_values(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """An ordinary stimulus then has one hash in every task."""
        absent = [name for name in (*VALUE_COLUMNS, "slot") if getattr(self, name) is None]
        return {name: value for name, value in write(self).items() if name not in absent}


def _is_filled(value: object) -> bool:
    return bool(value.strip()) if isinstance(value, str) else value is not None


def _value(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name)
    if value is None:
        raise ValueError(f"{name} is missing or empty")
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f"{name} must be text or a number, not {str(value)[:40]!r}")
    return str(value).strip()


def _with_value_changed(sentence: str, said: str, written: str) -> str:
    whole = re.compile(rf"(?<![a-z0-9]){re.escape(said)}(?![a-z0-9])", re.IGNORECASE)
    changed, places = whole.subn(lambda _: written, sentence)
    if places != 1:
        raise ValueError(f"needs a conflict_text, as {said!r} is not written once in ref_text")
    return changed
