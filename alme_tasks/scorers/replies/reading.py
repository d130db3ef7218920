"""The result of reading a reply."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

Reason = Literal["parse_failure", "refusal", "empty", "cut_off"]

T = TypeVar("T")


@dataclass(frozen=True)
class Reading(Generic[T]):
    """The answer that a reply gave, or the reason why it gave none: always exactly one.

    A verdict can be False, so test `reason is None` and not the answer's truth.
    """

    answer: T | None = None
    reason: Reason | None = None

    def __post_init__(self) -> None:
        if (self.answer is None) == (self.reason is None):
            raise ValueError("A reading has either an answer or a reason.")
