"""A place in a sentence that holds a value, and the cues that show what kind it is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import regex

from alme_tasks.builders.flips.values.mistakes import Mistake

SLOT_TYPES = {
    "number": "digits_swap",
    "amount": "amount_swap",
    "date": "date_swap",
    "time": "date_swap",
    "name": "name_swap",
}


class Change(NamedTuple):
    """New texts for pieces, by their positions."""

    texts: Mapping[int, str]
    is_common: bool = False


class Spot(NamedTuple):
    """The pieces from `first` up to `stop` are one value."""

    slot: str
    first: int
    stop: int
    changes: Sequence[Change]


def changes_at(at: int, mistakes: Iterable[Mistake]) -> Iterator[Change]:
    return (Change({at: each.text}, each.is_common) for each in mistakes)


def ending_with(patterns: Iterable[str]) -> regex.Pattern[str]:
    """Finds one of the patterns, as whole words, at the end of a text."""
    either = "|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)"
    return regex.compile(rf"(?r)(?<!\p{{Latin}})(?:{either})\s*$")


def starting_with(patterns: Iterable[str]) -> regex.Pattern[str]:
    """Finds one of the patterns, as whole words, at the start of a text."""
    either = "|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)"
    return regex.compile(rf"^\s*(?:{either})(?!(?<=\p{{Latin}})\p{{Latin}})")
