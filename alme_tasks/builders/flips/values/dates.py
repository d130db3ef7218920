"""English dates and times."""

from collections.abc import Callable, Iterator
from functools import partial

import regex

from alme_tasks.builders.flips.sense import is_a_day
from alme_tasks.builders.flips.values.mistakes import Mistakes, cased_like
from alme_tasks.builders.flips.values.pieces import Piece, Pieces, one_token
from alme_tasks.builders.flips.values.spots import (
    Change,
    Spot,
    changes_at,
    ending_with,
    starting_with,
)
from alme_tasks.text.vocabulary import VOCABULARIES, Role

Match = regex.Match[str]
Finder = Callable[[Pieces, Match], Spot | None]

_YEAR = r"(?:[,f]?(?<year>No?N|N)(?![N:HAPCUi]))?"
_MERIDIEM = r"(?<meridiem>f{0,2}[AP])"
_WEEKDAYS = {
    "monday": "Sunday Friday",
    "tuesday": "Thursday Wednesday",
    "wednesday": "Tuesday Saturday",
    "thursday": "Tuesday Friday",
    "friday": "Monday Thursday",
    "saturday": "Sunday Wednesday",
    "sunday": "Monday Saturday",
}
_MONTHS = [each.partition("|")[0] for each in VOCABULARIES["en"].roles[Role.MONTH].split()]
_ALIKE_MONTHS = ((1, 2), (3, 5), (4, 8), (6, 7), (9, 11), (9, 12), (11, 12), (10, 11))
_ALSO_VERBS = ("may", "march", "mar")
_BEFORE_A_DATE = ending_with(
    ["on|by|since|until|till|from|for|before|after|is|was|born|due|expires|^"]
)
_BEFORE_A_MONTH = ending_with(["in|since|until|till|by|last|next|this|early|late|end of|from"])
_BEFORE_A_YEAR = ending_with(["in|since|until|till|by|from|year|born|before|after"])
_BEFORE_A_DAY = ending_with([r"(?:on|by|until|till|before|after|for|\w+day,?) the"])
_BEFORE_A_TIME = ending_with([r"at|(?:at )?around|by|until|till|before|after"])
_AFTER_A_VALUE = starting_with(
    [
        r"$|[.,;?!]|on|at|in|and|but|so|with|if|because|please|then|instead|sharp",
        r"today|tonight|tomorrow|yesterday|this|next|last|\w+day|i|we|uh|um",
    ]
)
_NOT_A_DAY = ending_with(["good|black|cyber|easter|palm|ash|super"])
_NOT_A_DAY_AFTER = starting_with([r"school|best|clothes|roast|times|,? ?(?:the )?\d"])


class Dates:
    """Finds dates and times. Each of `finders` is tried on the pieces that are still free."""

    def __init__(self, mistakes: Mistakes) -> None:
        self._mistakes = mistakes
        self.finders: list[tuple[str, Finder]] = [
            (r"N*(?<letters>[wo]{3,9})N[No]*", self._with_spelled_month),
            (rf"(?<!N:?)(?<day>[NO])[-f]?(?<month>M){_YEAR}", self._with_month),
            (rf"(?<month>M)f?(?<day>[NO])(?![:HAPCUi]){_YEAR}", self._with_month),
            (r"(?<![Nor/-])N(?:[/-]N[/-]N|/N|Nf?NN?)(?![/-]?[Nor])", self._in_numbers),
            (rf"(?<!N:?)(?<hour>N):(?<minute>N)(?!:){_MERIDIEM}?", self._time),
            (rf"(?:[hq][ab]|(?<![N-])N(?:i?a|ib))(?<hour>N)H?{_MERIDIEM}?", self._time),
            (
                rf"(?<![Nor]|N:)(?<hour>[ND])(?:-?o?(?<minute>N))?(?:H{_MERIDIEM}?|{_MERIDIEM})",
                self._time,
            ),
            (r"(?<![Nor]|N:)(?<hour>[ND])(?:-?o?(?<minute>N))?(?![Nor:CUci/-])", self._bare_time),
            (rf"(?<month>M){_YEAR}", self._month),
            (r"(?<![Nor])(?<year>No?N|N)(?![Nor:CUci/-])", self._year),
            (r"O", self._day),
            (r"w", self._weekday),
        ]

    def _with_month(self, pieces: Pieces, found: Match) -> Spot | None:
        month, day = (pieces.all[found.start(name)] for name in ("month", "day"))
        years = self._years(pieces, found)
        opens_year = day.token.role == Role.NUMBER and day.number in (19, 20)
        if opens_year and found[0] == "MNN" and pieces.all[found.end() - 1].number < 100:
            return None  # July twenty twenty
        stop = found.end() if years is not None else max(found.end("month"), found.end("day"))
        may_be_a_verb = month.text.lower() in _ALSO_VERBS and day.token.role == Role.NUMBER
        is_plain = years is not None or day.token.in_digits
        if may_be_a_verb and not (is_plain or _BEFORE_A_DATE.search(pieces.before(found.start()))):
            return None
        if not is_a_day(month.number, day.number):
            return Spot("date", found.start(), stop, [])
        changes = [
            *self._numbers(pieces, found.start("day"), partial(is_a_day, month.number)),
            *(Change({found.start("month"): new}) for new in _other_months(month, day.number)),
            *(years or ()),
        ]
        return Spot("date", found.start(), stop, changes)

    def _with_spelled_month(self, pieces: Pieces, found: Match) -> Spot | None:
        """F E B one eight one nine six four. Only the year's last digit is safe to change."""
        letters = [piece.text for piece in pieces.all[slice(*found.span("letters"))]]
        if max(map(len, letters)) > 1 or one_token("".join(letters), "en").role != Role.MONTH:
            return None
        last = found.end() - 1
        others = self._mistakes.of_digits(pieces.all[last], opens=False)
        has_year = found.end() - found.end("letters") >= 4
        return Spot("date", *found.span(), [Change({last: new}) for new in others if has_year])

    def _in_numbers(self, pieces: Pieces, found: Match) -> Spot | None:
        """11/27/57, 1957-11-27, or "eleven twenty seven fifty seven"."""
        places = [at for at in range(*found.span()) if pieces.shape[at] == Role.NUMBER]
        keys = [pieces.all[at].token.key for at in places]
        if len(keys[0]) == 4:
            places, keys = [*places[1:], places[0]], [*keys[1:], keys[0]]
        year = "".join(keys[2:])
        if any(len(key) == 1 for key in keys[2:]):
            return None
        if not (_is_year(year) if year else _BEFORE_A_DATE.search(pieces.before(found.start()))):
            return None
        if int(keys[0]) > 12:
            places[:2], keys[:2] = places[1::-1], keys[1::-1]
        month, day = int(keys[0]), int(keys[1])
        if not is_a_day(month, day) or (not year and len("".join(keys)) < 3):
            return None
        changes = [
            *self._numbers(pieces, places[0], lambda new: is_a_day(new, day)),
            *self._numbers(pieces, places[1], partial(is_a_day, month)),
            *(self._other_years(pieces, places[-1], year) if year else ()),
        ]
        return Spot("date", *found.span(), changes)

    def _time(self, pieces: Pieces, found: Match) -> Spot | None:
        at, groups = found.start("hour"), found.groupdict()
        hour = pieces.all[at]
        minute = pieces.all[found.start("minute")].number if groups.get("minute") else 0
        if hour.number > 24 or minute > 59:
            return None
        # Far from its hour, "in the afternoon" would be untrue.
        hours = range(13, 24) if hour.number > 12 else range(1, 13 - bool(groups.get("meridiem")))
        changes = [
            Change(change.texts)
            for change in self._numbers(
                pieces, at, lambda new: new in hours and 0 < abs(new - hour.number) <= 2
            )
        ]
        if groups.get("minute") and minute >= 10:  # Appointments fall on multiples of five.
            fits = range(10, 60, 5 if minute % 5 == 0 else 1).__contains__
            changes += self._numbers(pieces, found.start("minute"), fits)
        is_noon = hour.number == 12 and groups.get("meridiem")
        return Spot("time", *found.span(), [] if is_noon else changes)

    def _bare_time(self, pieces: Pieces, found: Match) -> Spot | None:
        before, after = pieces.before(found.start()), pieces.after(found.end())
        has_cue = _BEFORE_A_TIME.search(before) and _AFTER_A_VALUE.search(after)
        is_one = pieces.source(*found.span()).lower() == "one"
        if not has_cue or pieces.all[found.start()].number > 12 or is_one:
            return None
        return self._time(pieces, found)

    def _month(self, pieces: Pieces, found: Match) -> Spot | None:
        month, years = pieces.all[found.start()], self._years(pieces, found)
        if years is not None:
            changes = [Change({found.start(): new}) for new in _other_months(month, 1)]
            return Spot("date", *found.span(), [*changes, *years])
        is_full = month.text.lower() in _MONTHS and month.text not in _ALSO_VERBS
        if not is_full or not _BEFORE_A_MONTH.search(pieces.before(found.start())):
            return None
        changes = [Change({found.start(): new}) for new in _other_months(month, 1)]
        return Spot("date", found.start(), found.start() + 1, changes)

    def _year(self, pieces: Pieces, found: Match) -> Spot | None:
        year = _digits(pieces, *found.span())
        if len(year) != 4 or not _is_year(year):
            return None
        if not _BEFORE_A_YEAR.search(pieces.before(found.start())):
            return None
        return Spot("date", *found.span(), self._years(pieces, found) or [])

    def _day(self, pieces: Pieces, found: Match) -> Spot | None:
        before, after = pieces.before(found.start()), pieces.after(found.end())
        day = pieces.all[found.start()]
        is_plain = day.token.in_digits and before.endswith("the ")
        if day.number > 31 or not (is_plain or _BEFORE_A_DAY.search(before)):
            return None
        changes = list(self._numbers(pieces, found.start(), lambda new: 1 <= new <= 28))
        return Spot("date", *found.span(), changes) if _AFTER_A_VALUE.search(after) else None

    def _weekday(self, pieces: Pieces, found: Match) -> Spot | None:
        at = found.start()
        day = pieces.all[at].text
        if day.lower() not in _WEEKDAYS or Role.MONTH in pieces.shape:
            return None
        if _NOT_A_DAY.search(pieces.before(at)) or _NOT_A_DAY_AFTER.search(pieces.after(at + 1)):
            return None
        others = _WEEKDAYS[day.lower()].split()
        return Spot("date", at, at + 1, [Change({at: cased_like(new, day)}) for new in others])

    def _numbers(self, pieces: Pieces, at: int, fits: Callable[[int], bool]) -> Iterator[Change]:
        mistakes = self._mistakes.of_number(pieces.all[at])
        return changes_at(at, (each for each in mistakes if fits(each.number)))

    def _years(self, pieces: Pieces, found: Match) -> list[Change] | None:
        """The changes to a match's year. None if it has none."""
        year = _digits(pieces, *found.span("year")) if found["year"] else ""
        if not _is_year(year):
            return None
        if len(year) == 2 and not _AFTER_A_VALUE.search(pieces.after(found.end())):
            return None
        return list(self._other_years(pieces, found.end("year") - 1, year))

    def _other_years(self, pieces: Pieces, last: int, year: str) -> Iterator[Change]:
        """Years near enough to be as believable. `last` is the piece that ends the year."""
        old = pieces.all[last].number
        most = 10 if int(year) % 100 >= 40 else 2
        return self._numbers(
            pieces, last, lambda new: abs(new - old) <= most and len(str(new)) == len(str(old))
        )


def _digits(pieces: Pieces, first: int, stop: int) -> str:
    tokens = (piece.token for piece in pieces.all[first:stop])
    return "".join("0" if token.role == Role.ZERO else token.key for token in tokens)


def _is_year(digits: str) -> bool:
    return len(digits) == 2 or (len(digits) == 4 and 1500 <= int(digits) < 2100)


def _other_months(month: Piece, day: int) -> Iterator[str]:
    is_short = len(month.text) < len(_MONTHS[month.number - 1])
    for pair in _ALIKE_MONTHS:
        other = sum(pair) - month.number
        if month.number in pair and is_a_day(other, day):
            name = _MONTHS[other - 1]
            new = cased_like(name[:3] if is_short else name, month.text)
            if one_token(new, "en").value == other:
                yield new
