"""Choose a replacement for a number that is written in digits."""

import regex

# A whole number, which may be grouped in thousands, or a decimal. 007 and 1.2.3 are neither.
_NUMBER = regex.compile(r"(?!0\d)\d{1,16}(?:[,.]\d{3})*(?:[.,]\d\d?)?")
_CLOCK = regex.compile(r"([01]?\d|2[0-3])(:[0-5]\d|h(?:[0-5]\d)?)")
_YEARS = range(1900, 2100)
# Going down keeps hours, dates and percentages possible. These go up, because the number
# below them takes another form of the noun (1 in most languages, 2 and 10 in Arabic).
_GO_UP = (2, 3, 11)


def nearby_number(written: str) -> str | None:
    """A number or clock time of the same shape and script that takes the same grammar.

    None for 0 and 1, whose grammar is their own, and for anything that is not a number.
    """
    plain = "".join(str(int(c)) if c.isdecimal() else c for c in written)
    if clock := _CLOCK.fullmatch(plain):
        hour, minutes = clock.groups()
        if int(hour) < 2:
            return None
        other = _neighbour(hour.lstrip("0")).zfill(2 if hour[0] == "0" else 1) + minutes
    elif _NUMBER.fullmatch(plain) and plain != "1" and plain.strip("0.,"):
        other = _neighbour(plain)
    else:
        return None
    zero = ord(written[0]) - int(written[0])
    return "".join(chr(zero + int(c)) if c.isdecimal() else c for c in other)


def _neighbour(plain: str) -> str:
    if plain.isdecimal():
        value = int(plain)
        if value in _GO_UP:
            return str(value + 1)
        if value in (10, 20) or value in _YEARS:
            return str(value - 1)
    # Only the last digit that counts moves, so a round number stays round.
    at = len(plain.rstrip("0.,")) - 1
    digit = int(plain[at])
    goes_down = digit > 2 or (at > 0 and len(plain) == 2)
    return f"{plain[:at]}{digit - 1 if goes_down else digit + 1}{plain[at + 1 :]}"
