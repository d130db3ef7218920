"""Whether a changed sentence is false on its face, so that nobody need hear it to know."""

from calendar import monthrange
from itertools import pairwise

import regex

from alme_tasks.builders.flips.flip import Flip
from alme_tasks.builders.flips.values.pieces import Pieces

_DAY_AND_MONTH = regex.compile(
    r"(?<month>M)f?(?<day>[NO])(?![N:])|(?<day>[NO])[,f]?(?<month>M)|(?<month>N)m(?<day>N)d"
)
_HOUR = regex.compile(r"(?<hour>N)(?:[HAP]|:N)")
_DIGIT_STRING = regex.compile(r"r?[No](?:[-,]?r?[No])*")
_SHORTEST_STRING = 3


def is_a_day(month: int, day: int) -> bool:
    """Whether every year has it, so that no flip makes a 29th of February."""
    return 1 <= month <= 12 and 1 <= day <= monthrange(2001, month)[1]


def makes_sense(flip: Flip, language: str) -> bool:
    """False for "the forty first of October", and for "the last five digits are 4417"."""
    said, changed = (Pieces(text, language) for text in (flip.ref_text, flip.conflict_text))
    if _shares_make_a_whole(said) and not _shares_make_a_whole(changed):
        return False
    return _impossible(changed) <= _impossible(said) and _counts(changed) >= _counts(said)


def _shares_make_a_whole(pieces: Pieces) -> bool:
    """As in "20% cotton and 80% polyester"."""
    shares = [one.number for one, unit in pairwise(pieces.all) if unit.token.key == "%"]
    return len(shares) > 1 and sum(shares) == 100


def _impossible(pieces: Pieces) -> int:
    """How many of a sentence's dates and hours cannot exist."""
    dates = (
        [pieces.all[found.start(name)].number for name in ("month", "day")]
        for found in _DAY_AND_MONTH.finditer(pieces.shape, overlapped=True)
    )
    hours = (pieces.all[found.start()].number for found in _HOUR.finditer(pieces.shape))
    return sum(not is_a_day(*date) for date in dates) + sum(hour > 24 for hour in hours)


def _counts(pieces: Pieces) -> int:
    """How many of a sentence's numbers give the length of a digit string in it."""
    runs = [pieces.all[slice(*found.span())] for found in _DIGIT_STRING.finditer(pieces.shape)]
    lengths = {
        sum(len(p.token.key) if p.token.role == "N" else p.token.role in "or" for p in run)
        for run in runs
        if len(run) > 1 or run[0].token.in_digits
    }
    numbers = (run[0].number for run in runs if len(run) == 1)
    return sum(number >= _SHORTEST_STRING and number in lengths for number in numbers)
