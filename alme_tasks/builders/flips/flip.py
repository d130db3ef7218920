"""A flip, and the names of its types."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

VALUES = "values"
VALUE_TYPES = ("digits_swap", "amount_swap", "date_swap", "name_swap")
ASR_ERROR = "asr_error"
"""The flip type of a recogniser's real error."""
_OPPOSITES = {"negation_add": "negation_remove", "negation_remove": "negation_add"}


@dataclass(frozen=True)
class Flip:
    """A sentence, and the same sentence with one element changed.

    `ref_text` is `before + ref_span + after`, and `conflict_text` is
    `before + conflict_span + after`. Both spans are whole words, and neither is empty.
    """

    ref_text: str
    conflict_text: str
    flip_type: str
    before: str
    ref_span: str
    conflict_span: str
    after: str
    slot: str | None = None
    """What the spans are values of, such as `date`, where each is a whole value."""

    @classmethod
    def at(
        cls, text: str, start: int, end: int, new: str, flip_type: str, slot: str | None
    ) -> "Flip":
        """The flip that puts `new` in the place of `text[start:end]`."""
        before, after = text[:start], text[end:]
        return cls(text, before + new + after, flip_type, before, text[start:end], new, after, slot)

    @property
    def value_fields(self) -> dict[str, str]:
        """The columns that `agent` and `transcribe` read, if the spans are values."""
        if self.slot is None:
            return {}
        return {"slot": self.slot, "said_value": self.ref_span, "text_value": self.conflict_span}

    def reversed(self) -> "Flip":
        """The flip from the changed sentence to the original."""
        return replace(
            self,
            ref_text=self.conflict_text,
            conflict_text=self.ref_text,
            flip_type=_OPPOSITES.get(self.flip_type, self.flip_type),
            ref_span=self.conflict_span,
            conflict_span=self.ref_span,
        )


def expanded(flip_types: Iterable[str]) -> tuple[str, ...]:
    """Flip types as they were typed, with `values` written out."""
    names = (name.replace("-", "_") for name in flip_types)
    groups = (VALUE_TYPES if name == VALUES else (name,) for name in names)
    return tuple(dict.fromkeys(name for group in groups for name in group))
