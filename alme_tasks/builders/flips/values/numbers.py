"""Digit strings and amounts."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from alme_tasks.builders.flips.schema import ValuesSpec
from alme_tasks.builders.flips.values.mistakes import Mistakes, cased_like
from alme_tasks.builders.flips.values.pieces import Pieces
from alme_tasks.builders.flips.values.spots import (
    Change,
    Spot,
    changes_at,
    ending_with,
    starting_with,
)
from alme_tasks.text.vocabulary import Role

Match = regex.Match[str]

AMOUNT = r"(?<![N/]|N:)(?:(?:N+pN+|N+|D)(?:C(?:e?Nc|e?N(?=[,!]|$))?|c|-?U)|C(?:D|N+)(?![:/]))"
QUANTITY = r"(?<![NorO/-]|N:)(?:Npo?N+|[ND])(?![Nor:/-])"
_LEADS = regex.compile(r"\p{Sc}|[A-Za-z]{3}")  # A sign or a code, as in USD 50.
_THOUSANDS = regex.compile(r"\d{1,3}(?:\s\d{3})+")
_LOCAL_PHONE = regex.compile(r"\d{3}-\d{4}")
_NOT_BEFORE_A_QUANTITY = ending_with(
    [r"the|these|those|us|you|we|all|both|between|or|chapter|page|figure|verse|no\.|#"]
)
_NOT_AFTER_A_QUANTITY = starting_with(
    [
        r"of|or|out of|times (?:as|more)|and a half|dozen|score|thirds|quarters|fifths",
        r"digits?|letters?|characters?|(?:hours|days) a (?:day|week)|o'|'s|s",
    ]
)
_BEFORE_A_PRICE = ending_with(
    ["costs?|paid|pay|charged(?: me)?|owe|comes to|refund of|(?:price|total|bill) (?:is|was)"]
)
_BEFORE_A_YEAR = ending_with(["since|until|seit|bis|depuis|dal|desde|até|منذ|عام|سنة"])
_YEAR = regex.compile(r"(?:19|20)\d\d")
_RANGE = regex.compile(r"[NDO][-be,][NDO]")


class Numbers:
    """Finds digit strings and amounts."""

    def __init__(self, spec: ValuesSpec, mistakes: Mistakes, language: str) -> None:
        self._mistakes = mistakes
        self._cue = ending_with(spec.before_digits)
        # Brazilians dictate six as "meia", and Japanese joins groups with の.
        digit = "[Nh]" if language == "pt" else "[No]"
        between = "[-,f]" if language == "ja" else "[-,]"
        self.digit_string = rf"(?<!/|N:)r?{digit}(?:{between}?r?{digit})*+(?![:/])"

    def announced_digits(self, pieces: Pieces, found: Match) -> Spot | None:
        """A digit string after words such as "card number", which no date may claim."""
        first, stop = _with_area_code(pieces, *found.span())
        if not self._cue.search(pieces.before(first)) or len(_digits(pieces, first, stop)) < 3:
            return None
        is_year = _YEAR.fullmatch(_digits(pieces, first, stop))
        if is_year and _BEFORE_A_YEAR.search(pieces.before(first)):
            return None  # I have had this number since 2019.
        is_measured = pieces.shape[stop : stop + 1] in tuple("CUciHAPMymd")
        return None if is_measured or _is_one_number(pieces, found) else self._spot(pieces, found)

    def digits(self, pieces: Pieces, found: Match) -> Spot | None:
        """A digit string that its form alone shows to be one."""
        digits, written = _digits(pieces, *found.span()), pieces.source(*found.span())
        groups = sum(role in "Nohr" for role in found[0])
        is_alone = not any(
            map(str.isalnum, pieces.before(found.start()) + pieces.after(found.end()))
        )
        run = pieces.all[slice(*found.span())]
        if sum(piece.number > 99 and not piece.token.in_digits for piece in run) > (len(run) > 5):
            return None  # Hundreds are seldom dictated.
        if Role.PAUSE in found[0] and not is_alone and len(digits) < 7:
            return None  # It may be a list.
        if groups == 1:
            has_letters = regex.search(r"[a-z]$", pieces.before(found.start()))
            is_long = len(digits) >= (3 if has_letters else 4 if is_alone else 5)
            is_string = written.isdecimal() and is_long and not digits.endswith("00")
        elif groups == 2:
            is_string = bool(_LOCAL_PHONE.fullmatch(written)) or len(digits) > 8
        else:
            is_string = len(digits) >= 4
        return (
            self._spot(pieces, found) if is_string and not _is_one_number(pieces, found) else None
        )

    def amount(self, pieces: Pieces, found: Match) -> Spot | None:
        """A number with its currency or unit."""
        first, stop = found.span()
        if found[0][0] == Role.CURRENCY and not _LEADS.fullmatch(pieces.all[first].text):
            return None
        opening = [piece.token.in_digits for piece in pieces.all[first : first + 2]]
        if found[0].startswith("NN") and opening == [False, True]:
            first += 1  # two 12 ounce lattes
        elif found[0].startswith("NN") and not opening[0] and pieces.language in ("ja", "zh"):
            return Spot("amount", first, stop, [])  # 三四块 is three or four.
        elif pieces.language == "en" and found[0].startswith("NNC"):
            first += pieces.all[first + 1].number < 10  # two five dollar bills
        elif regex.match(r"NN-?U", found[0]) and not pieces.all[first + 1].token.in_digits:
            first += 1  # two twelve ounce lattes
        if regex.search(r"[ND][-be]$", pieces.shape[:first]):
            return Spot("amount", first, stop, [])  # A range.
        if found[0].endswith("NC") and regex.match(r"N(?![CUci:/HAPM])", pieces.shape[stop:]):
            return Spot("amount", first, stop, [])  # Its cents may follow, or another number.
        is_share = pieces.all[stop - 1].token.key == "%"
        changes: list[Change] = []
        for at in range(first, stop):
            piece = pieces.all[at]
            if pieces.shape[at] in "ND" and not (is_share and piece.number == 100):
                mistakes = self._mistakes.of_number(piece)
                most = 99 if is_share and piece.number < 100 else float("inf")
                # A later part is cents or a group of digits, and keeps its length.
                is_part = any(role in "ND" for role in pieces.shape[first:at])
                changes += changes_at(
                    at,
                    (
                        each
                        for each in mistakes
                        if each.number <= most
                        and not (is_part and len(str(each.number)) != len(str(piece.number)))
                    ),
                )
        return Spot("amount", first, stop, changes)

    def price(self, pieces: Pieces, found: Match) -> Spot | None:
        """An English price with no currency: "it costs nine ninety nine"."""
        has_cents = 10 <= pieces.all[found.end() - 1].number < 100
        is_price = has_cents and _BEFORE_A_PRICE.search(pieces.before(found.start()))
        return self.amount(pieces, found) if is_price else None

    def quantity(self, pieces: Pieces, found: Match) -> Spot | None:
        """An English number with no unit that the normaliser knows: "three days"."""
        first, stop = found.span()
        piece = pieces.all[first]
        is_year = piece.text.isdecimal() and len(piece.text) == 4 and 1000 < piece.number < 2100
        around = pieces.shape[max(first - 2, 0) : stop + 2]
        if is_year or _RANGE.search(around) or _is_in_a_name(pieces, first, stop):
            return None
        before, after = pieces.before(first), pieces.after(stop)
        if _NOT_BEFORE_A_QUANTITY.search(before) or _NOT_AFTER_A_QUANTITY.search(after):
            return None
        if before[-1:].isalpha() or after[:1].isalpha():
            return None
        last = stop - 1
        return Spot(
            "amount",
            first,
            stop,
            list(changes_at(last, self._mistakes.of_number(pieces.all[last]))),
        )

    def _spot(self, pieces: Pieces, found: Match) -> Spot:
        first, stop = _with_area_code(pieces, *found.span())
        places = [at for at in range(first, stop) if pieces.shape[at] in "Noh"]
        changes = [
            Change({at: new})
            for at in places
            for new in self._mistakes.of_digits(pieces.all[at], opens=at == places[0])
        ]
        return Spot("number", first, stop, [*changes, *_swaps(pieces, places[1:])])


def _swaps(pieces: Pieces, places: list[int]) -> Iterator[Change]:
    """Two digits that are spoken one after the other, in the other order."""
    for one, other in pairwise(places):
        a, b = pieces.all[one].text, pieces.all[other].text
        if len(_digits(pieces, one, other + 1)) == 2 and pieces.shape[one - 1] != Role.REPEAT:
            yield Change({one: cased_like(b, a), other: cased_like(a, b)})


def _digits(pieces: Pieces, first: int, stop: int) -> str:
    """The digits of a run. "Double" counts as one, whose value is of no matter here."""
    tokens = (piece.token for piece in pieces.all[first:stop] if piece.token.role in "Nohr")
    return "".join(token.key if token.role == Role.NUMBER else "0" for token in tokens)


def _with_area_code(pieces: Pieces, first: int, stop: int) -> tuple[int, int]:
    """A run with the "(415)" or "+1 (415)" before it."""
    code = regex.search(r"(?:\+\d{1,3} ?)?\(\d{2,5}\) ?$|\+$", pieces.before(first))
    start = pieces.all[first].start - len(code[0]) if code else pieces.all[first].start
    return next(at for at, piece in enumerate(pieces.all) if piece.start >= start), stop


def _is_one_number(pieces: Pieces, found: Match) -> bool:
    """Whether a run is a count, such as 10 000, 1,500 or "three hundred", or a mere area code."""
    written = pieces.source(*found.span())
    if found[0] == Role.NUMBER:
        return not written.isdecimal() or pieces.after(found.end()).startswith(")")
    return bool(_THOUSANDS.fullmatch(written)) and written.endswith("00")


def _is_in_a_name(pieces: Pieces, first: int, stop: int) -> bool:
    """Whether a number has a capital, or stands beside one, in mid-sentence: "Apollo 13"."""
    near = pieces.all[max(first - 1, 1) : stop + 1]
    return not pieces.text.isupper() and any(
        piece.text[0].isupper() and piece.text.partition("'")[0] != "I" for piece in near
    )
