"""Phone numbers and postcodes, whose digits a recogniser divides as it likes: 421.0451."""

import re

from alme_tasks.text.key_element import TURNS_OF_A_LOOP
from alme_tasks.text.parsed import parse
from alme_tasks.text.values import same_value
from alme_tasks.text.vocabulary import Role

_DIGIT_STRING = re.compile(r"[+( ]*+(?:\d[-() ]*+){5,}")
# Over a text's shape, which has one `Role` character for each token. An amount is no run.
_SIGNS = "[-,!/:n]*+"
_RUN = re.compile(rf"(?P<amount>C?)(?P<run>[NDo](?:{_SIGNS}[NDo])*+)(?P<unit>[Cc]?)")
_DIGITS_ALONE = re.compile(rf"(?:{_SIGNS}[ND])++{_SIGNS}")


def holds_digits(transcript: str, value: str, language: str) -> bool | None:
    """Whether a transcript has a digit string's digits and no more. None leaves it to meaning."""
    if not _DIGIT_STRING.fullmatch(value):
        return None
    digits = "".join(str(int(each)) for each in value if each.isdecimal())
    tokens = parse(transcript, language).tokens
    shape = "".join(token.role for token in tokens)
    keys = ["0" if token.role == Role.ZERO else token.key for token in tokens]
    for found in _RUN.finditer(shape):
        spelled = "".join(keys[slice(*found.span("run"))])
        run = "".join(filter(str.isdecimal, spelled))
        is_value = any(run == digits * turns for turns in range(1, TURNS_OF_A_LOOP))
        if is_value and not (found["amount"] or found["unit"]):
            return True
    # With no word to belong to, the 4 of "15213, 4" is one digit too many.
    return same_value(transcript, value, language) if _DIGITS_ALONE.fullmatch(shape) else None
