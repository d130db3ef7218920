"""What a text's numbers mean together: digit strings, amounts, dates and times.

Each pattern here runs over a text's shape, which has one `Role` character for each token.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import regex

from alme_tasks.text.tokens import Token, Tokeniser
from alme_tasks.text.vocabulary import Role

Keys = frozenset[str]


@dataclass(frozen=True, slots=True)
class Meaning:
    """What the tokens from `start` to `end` may mean.

    Attributes:
        keys: What they mean.
        also: What they may stand for besides, as "5 pm" may for "5". Two meanings that share
            only this differ, as "5 pm" and "5 am" do.
    """

    start: int
    end: int
    keys: Keys
    also: Keys = frozenset()

    def equals(self, other: "Meaning") -> bool:
        return bool(self.keys & other.keys or self.keys & other.also or self.also & other.keys)


def numerals(tokens: Sequence[Token], tokeniser: Tokeniser) -> list[Meaning]:
    """The meanings of a text's numbers. No part of a digit string, amount or time is one."""
    return _Numerals(tokens, tokeniser).read()


_YEAR = r"(?:,|f{0,2})(?<year>N{1,4})(?![N:HAPCU])"
_DATES = [
    regex.compile(pattern)
    for pattern in (
        r"(?:(?<year>N{1,4})y)?(?<month>N)m(?<day>N)d",
        rf"f?(?<!N:?)(?<day>[NO])-?f?(?<month>M)(?:-?{_YEAR}|(?!f?[NO]))",
        rf"(?<month>M)f?(?<day>[NO])(?![:HAPCU]){_YEAR}",
        r"(?<month>M)f?(?<day>[NO])(?![:HAPCU])",
        r"f?(?<!N:?)(?<day>[NO])-?f?(?<month>M)",
    )
]
_MERIDIEM = r"(?:f{0,2}(?<meridiem>[AP]))"
_HOUR = r"(?:(?<meridiem>[AP])f?)?(?<!N:?)(?<hour>[NO])"
_TIMES = [
    regex.compile(pattern)
    for pattern in (
        rf"(?<![N-])(?:(?<minute>[hq])(?<way>[ab])|(?<minute>N)i?(?<way>a)|(?<minute>N)i(?<way>b)"
        rf"|(?<way>h))(?<hour>N)H?{_MERIDIEM}?",
        rf"{_HOUR}(?::(?<minute>N)H?|H?(?:e|(?<way>b)f?)?(?<minute>[hq])"
        rf"|H(?:(?:e|(?<way>b))?(?<minute>NN?)i?(?![NCU]))?){_MERIDIEM}?",
        rf"(?<!N:?)(?:(?<hour>[NO])(?:e?(?<minute>NN?))?(?:{_MERIDIEM})|(?<hour>D)H?{_MERIDIEM}"
        r"|(?<hour>D)H)",
    )
]
_NUMBER = r"(?<sign>n)?(?:(?<whole>N{1,20})(?:p(?<fraction>N{1,20}))?|(?<whole>D))"
_AMOUNTS = [
    regex.compile(pattern)
    for pattern in (
        rf"(?<!N){_NUMBER}(?<currency>C)(?:e?(?<cents>N)c|e?(?<cents>N)(?=[,!]|$))?",
        r"(?<sign>n)?(?<currency>C)(?<sign>n)?(?<whole>[ND])",
        r"(?<!N)(?<cents>N)c",
        r"(?<sign>n)?(?<!N)(?<whole>N{1,20})p(?<fraction>N{1,20})",
        r"(?<sign>n)(?<whole>[ND])(?!N)|(?<whole>D)",
    )
]
_CHINESE_DECIMAL = regex.compile(r"(?<whole>N)H(?<fraction>N{1,20})(?![i])")
_RUN = regex.compile(r"N(?:[-/,]?N)*")
_GROUP = regex.compile(r"N(?:[-/]?N)*")
_TAKEN = "_"

Match = regex.Match[str]


class _Numerals:
    def __init__(self, tokens: Sequence[Token], tokeniser: Tokeniser) -> None:
        self._tokens = tokens
        self._language = tokeniser.language
        self._date_order = tokeniser.vocabulary.date_order
        self._shape = "".join(token.role for token in tokens)
        self._found: list[Meaning] = []

    def read(self) -> list[Meaning]:
        for pattern in _DATES:
            self._take(pattern, self._date)
        if self._language == "zh":  # 点 is both "point" and "o'clock".
            self._take(_CHINESE_DECIMAL, self._chinese_decimal)
        for pattern in _TIMES:
            self._take(pattern, self._time)
        for pattern in _AMOUNTS:
            self._take(pattern, self._amount)
        self._take(_RUN, self._run)
        ordinals = (at for at, role in enumerate(self._shape) if role == Role.ORDINAL)
        self._found += [self._ordinal(at) for at in ordinals]
        return self._found + list(self._measures())

    def _take(
        self, pattern: regex.Pattern[str], read: Callable[[Match], Sequence[Meaning]]
    ) -> None:
        """Add what `read` makes of each match, and hide those tokens from later patterns."""

        def taken(match: Match) -> str:
            meanings = read(match)
            self._found += meanings
            return _TAKEN * len(match[0]) if meanings else match[0]

        self._shape = pattern.sub(taken, self._shape)

    def _part(self, match: Match, name: str) -> Sequence[Token]:
        return self._tokens[slice(*match.span(name))] if match.groupdict().get(name) else []

    def _digits(self, match: Match, name: str) -> str:
        return "".join(token.key for token in self._part(match, name))

    def _date(self, match: Match) -> list[Meaning]:
        (month,) = self._part(match, "month")
        day, year = self._digits(match, "day"), self._digits(match, "year")
        if len(year) not in (0, 2, 4):
            return []
        date = _date(year, str(month.value) if month.role == Role.MONTH else month.key, day)
        if not date:
            return []
        parts = {"day": {day.lstrip("0"), f"{day.lstrip('0')}th"}, "year": {year}}
        parts["month"] = {month.key} if month.role == Role.NUMBER else set()
        return [
            Meaning(*match.span(), *date),
            *(
                Meaning(*match.span(name), frozenset(keys))
                for name, keys in parts.items()
                if keys and self._part(match, name)
            ),
        ]

    def _time(self, match: Match) -> list[Meaning]:
        hour, _, minute = self._digits(match, "hour").partition(".")
        groups = match.groupdict()
        minute = minute or self._digits(match, "minute") or "0"
        minute = {"h": "30", "q": "15"}.get(groups.get("minute") or "", minute)
        way = groups.get("way")
        if way == Role.HALF:  # "halb sechs" is half past five.
            if self._language != "de":
                return []
            way, minute = Role.TO, "30"
        if len(hour) in (3, 4) and minute == "0" and match["meridiem"]:  # 915 am
            hour, minute = hour[:-2], hour[-2:]
        if len(hour) > 2 or len(minute) > 2 or int(hour) > 24 or int(minute) > 59:
            return []
        minutes = -int(minute) if way == Role.TO else int(minute)
        keys = _clock(hour, minutes, match["meridiem"])
        if minutes > 0:
            also = {f"{int(hour)}{minutes:02}"}
        else:
            also = set() if minutes else {str(int(hour)), str(int(hour) % 12 or 12)}
        return [Meaning(*match.span(), keys, frozenset(also))]

    def _chinese_decimal(self, match: Match) -> list[Meaning]:
        fraction = self._part(match, "fraction")
        is_decimal = all(len(token.key) == 1 for token in fraction)
        return self._amount(match) if is_decimal else []

    def _amount(self, match: Match) -> list[Meaning]:
        whole, _, fraction = self._digits(match, "whole").partition(".")
        cents, currency = self._digits(match, "cents"), self._digits(match, "currency")
        if len(cents) > 2 or (cents and fraction):
            return []
        fraction = fraction or self._digits(match, "fraction") or cents.zfill(2)
        number = ("-" if self._part(match, "sign") else "") + _decimal(whole, fraction)
        if currency:
            keys, also = {f"{number} {currency}"}, {number, f"{number} in cents"}
        elif cents:
            keys, also = {f"{number} in cents"}, {number, cents}
        else:
            keys, also = {number}, set(_as_time([whole, fraction]) if match[0] == "D" else ())
            if match[0] == "D" and len(whole) >= 3 and len(fraction) == 4:  # a phone number
                also.add(whole + fraction)
        return [Meaning(*match.span(), frozenset(keys), frozenset(also))]

    def _run(self, match: Match) -> list[Meaning]:
        """A row of numbers as one, and its groups too where commas may part a list."""
        groups = [each.span() for each in _GROUP.finditer(match.string, *match.span())]
        sizes = [len("".join(self._pieces(*span))) for span in groups]
        dictated = max(sizes) <= 4 and (len(sizes) > 2 or (sum(sizes) >= 5 and len(set(sizes)) > 1))
        spans = [match.span(), *(groups if len(groups) > 1 and not dictated else ())]
        start, end = groups[-1]
        if match.string[start : end + 2].startswith(("NNU", "NN-U")):  # two twelve-ounce lattes
            spans += [(start, start + 1), (start + 1, end)]
        return [self._digit_string(*span) for span in spans]

    def _pieces(self, start: int, end: int) -> list[str]:
        return [token.key for token in self._tokens[start:end] if token.role == Role.NUMBER]

    def _digit_string(self, start: int, end: int) -> Meaning:
        pieces = self._pieces(start, end)
        digits = "".join(pieces)
        keys, also = {digits}, set()
        if date := self._date_in_digits(pieces, "/" in self._shape[start:end]):
            return Meaning(start, end, date[0], date[1] | keys)
        if len(digits) == 2 and digits[0] == "0":
            also.add(digits[1])
        if len(pieces) == 1 and self._tokens[start].in_digits:
            keys.add(f"#{digits}")
        rest = "".join(pieces[1:])
        if len(rest) == 2 and (len(pieces) == 2 or rest[0] == "0"):
            # "nine fifteen" and "nine oh five" may be prices or times.
            keys.add(_decimal(pieces[0], rest) if rest != "00" else digits)
            also |= _as_time([pieces[0], rest])
        return Meaning(start, end, frozenset(keys), frozenset(also))

    def _date_in_digits(self, pieces: list[str], slashed: bool) -> tuple[Keys, Keys] | None:
        if len(pieces) == 4 and pieces[2] in ("19", "20"):
            pieces = [*pieces[:2], pieces[2] + pieces[3]]
        if len(pieces) == 3 and len(pieces[0]) == 4:
            return _date(*pieces)
        if len(pieces) == 2 and slashed:
            pieces = [*pieces, ""]
        elif len(pieces) != 3 or len(pieces[2]) not in (2, 4):
            return None
        month, day = pieces[1::-1] if self._date_order == "dmy" else pieces[:2]
        return _date(pieces[2], month, day) or _date(pieces[2], day, month)

    def _ordinal(self, at: int) -> Meaning:
        token = self._tokens[at]
        # Bare digits may be an ordinal, but "first" and "second" have too many other uses.
        has_digits = token.in_digits or token.key not in ("1", "2")
        also = frozenset({f"#{token.key}"} if has_digits else ())
        return Meaning(at, at + 1, frozenset({f"{token.key}th"}), also)

    def _measures(self) -> Iterator[Meaning]:
        """Each number with its unit. A number that ends a clause may have had any."""
        for each in self._found:
            after = self._shape[each.end : each.end + 2]
            if unit := regex.match("-?[Ui]", after):
                end = each.end + unit.end()
                keys = frozenset(f"{key} {self._tokens[end - 1].key}" for key in each.keys)
                yield Meaning(each.start, end, keys, frozenset(f"{key} ." for key in each.keys))
            elif after[:1] in ("", Role.PAUSE, Role.STOP):
                yield Meaning(each.start, each.end, frozenset(f"{key} ." for key in each.keys))


def _decimal(whole: str, fraction: str) -> str:
    return f"{whole.lstrip('0') or '0'}.{fraction}".rstrip("0").rstrip(".")


def _date(year: str, month: str, day: str) -> tuple[Keys, Keys] | None:
    """A date's key, and the same date with less of its year."""
    if len(month) > 2 or len(day) > 2 or not (1 <= int(month) <= 12 and 1 <= int(day) <= 31):
        return None
    key, *shorter = (f"{each}/{int(month)}/{int(day)}" for each in (year, year[-2:], ""))
    return frozenset({key}), frozenset(shorter)


def _clock(hour: str, minutes: int, meridiem: str | None) -> Keys:
    """The times of day that a clock's reading may be."""
    hours = [int(hour)]
    if 1 <= hours[0] <= 12 and (meridiem or hour[0] != "0"):
        halves = {Role.AM: [0], Role.PM: [12]}[Role(meridiem)] if meridiem else [0, 12]
        hours = [hours[0] % 12 + half for half in halves]
    return frozenset("{}:{:02}".format(*divmod((60 * h + minutes) % 1440, 60)) for h in hours)


def _as_time(pieces: list[str]) -> Keys:
    hour, minute = pieces
    is_time = len(hour) <= 2 and len(minute) == 2 and int(hour) < 24 and int(minute) < 60
    return _clock(hour, int(minute), None) if is_time else frozenset()
