"""Find a sentence's values, and change each so that the tasks' readers can tell the two apart."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import regex

from alme_tasks.builders.flips.flip import Flip
from alme_tasks.builders.flips.lexicon import Lexicon
from alme_tasks.builders.flips.schema import ValuesSpec
from alme_tasks.builders.flips.spelling import Joins
from alme_tasks.builders.flips.values.dates import Dates, Finder
from alme_tasks.builders.flips.values.mistakes import Mistakes
from alme_tasks.builders.flips.values.names import Names
from alme_tasks.builders.flips.values.numbers import AMOUNT, QUANTITY, Numbers
from alme_tasks.builders.flips.values.pieces import Pieces
from alme_tasks.builders.flips.values.spots import SLOT_TYPES, Spot, ending_with, starting_with
from alme_tasks.common.seeding import draw
from alme_tasks.text.values import denied, mentioned, same_value

_TAKEN = "_"
_MOST_TRIES = 8
_ATTACHED = regex.compile(r"[A-Za-z]*$")
_LAST_WORD = regex.compile(r"(?r)\S*\s*$")
_CORRECTED = starting_with(
    [r"(?:\W*+\w++){0,3}?\W+(?:no,? wait|wait,? no|no,? sorry|sorry|i mean|make that|or rather)"]
)


class Value(NamedTuple):
    """A value in a sentence, and what it may be misheard as: the common mistakes, then others."""

    slot: str
    start: int
    end: int
    text: str
    common: list[str]
    others: list[str]


def is_readable(flip: Flip, language: str) -> bool:
    """Whether the values differ by meaning, and each sentence names its own and not the other."""
    values = [flip.ref_span, flip.conflict_span]
    texts = zip((flip.ref_text, flip.conflict_text, *values), values * 2, strict=True)
    return not same_value(values[0], values[1], language) and all(
        mentioned(text, values, language) == [value] and not denied(text, value, language)
        for text, value in texts
    )


class ValueFinder:
    """The values of one language, given as a lower-case code."""

    def __init__(self, spec: ValuesSpec, lexicon: Lexicon, joins: Joins, language: str) -> None:
        self.language, self._joins = language, joins
        self._leads, self._trails = ending_with(spec.not_after), starting_with(spec.not_before)
        mistakes = Mistakes(spec, lexicon, language)
        numbers = Numbers(spec, mistakes, language)
        finders: list[tuple[str, Finder]] = [
            (AMOUNT, numbers.amount),
            (numbers.digit_string, numbers.announced_digits),
        ]
        if language == "en":
            names = Names(spec, lexicon)
            finders = [
                ("[wo]", names.spelled),
                *finders,
                *Dates(mistakes).finders,
                (numbers.digit_string, numbers.digits),
                (r"(?<![Nor])NN(?![Nor])", numbers.price),
                (QUANTITY, numbers.quantity),
                ("[wM]", names.said),
            ]
        else:  # Dates are passed over, so that none is taken for a digit string.
            finders += [(r"N-N-N", _date), (numbers.digit_string, numbers.digits)]
        self._finders = [(regex.compile(pattern), find) for pattern, find in finders]

    def values(self, sentence: str) -> list[Value]:
        """From left to right, without those that the speaker goes on to correct."""
        pieces = Pieces(sentence, self.language)
        spots = sorted(self._spots(pieces), key=lambda spot: spot.first)
        return [
            _value(pieces, spot)
            for spot in spots
            if spot is spots[-1] or not _CORRECTED.search(pieces.after(spot.stop))
            if not self._is_fixed(pieces, spot)
        ]

    def _is_fixed(self, pieces: Pieces, spot: Spot) -> bool:
        """Whether an amount is one of a few that exist, as a banknote's is."""
        before, after = pieces.before(spot.first), pieces.after(spot.stop)
        return spot.slot == "amount" and bool(
            self._leads.search(before) or self._trails.search(after)
        )

    def flips(
        self, sentence: str, seed: int, flip_types: Collection[str], *keys: str
    ) -> Iterator[Flip]:
        """One flip for each value of these types. With `seed`, any `keys` fix the choices."""
        for value in self.values(sentence):
            if (flip_type := SLOT_TYPES[value.slot]) in flip_types:
                order = [
                    new
                    for tier in (value.common, value.others)
                    for new in sorted(tier, key=lambda new: draw(seed, sentence, new, *keys))
                ]
                flips = (
                    Flip.at(sentence, value.start, value.end, new, flip_type, value.slot)
                    for new in order[:_MOST_TRIES]
                )
                if flip := next(filter(self.fits, flips), None):
                    yield flip

    def fits(self, flip: Flip) -> bool:
        """Whether it is readable and suits the word before: "an 9 ounce" would give it away."""
        joined = _LAST_WORD.findall(flip.before)[0] + flip.conflict_span
        is_well_joined = self._joins.mend(joined, flip.ref_text) == joined
        return is_well_joined and is_readable(flip, self.language)

    def _spots(self, pieces: Pieces) -> Iterator[Spot]:
        shape = pieces.shape
        for pattern, find in self._finders:
            for found in pattern.finditer(shape):
                spot = None if _TAKEN in shape[slice(*found.span())] else find(pieces, found)
                if spot and _TAKEN not in shape[spot.first : spot.stop]:
                    yield spot
                    hidden = _TAKEN * (spot.stop - spot.first)
                    shape = shape[: spot.first] + hidden + shape[spot.stop :]


def _date(pieces: Pieces, found: regex.Match[str]) -> Spot | None:
    written = pieces.source(*found.span())
    is_date = regex.fullmatch(r"\d\d?\D\d\d?\D(?:\d\d){1,2}|\d{4}\D\d\d?\D\d\d?", written)
    return Spot("date", *found.span(), []) if is_date else None


def _value(pieces: Pieces, spot: Spot) -> Value:
    start, end = pieces.all[spot.first].start, pieces.all[spot.stop - 1].end
    if attached := _ATTACHED.search(pieces.text[max(start - 8, 0) : start]):  # BA249, R$
        start -= len(attached[0])
    if attached := regex.match(r"[A-Za-z0-9]*", pieces.text, pos=end):
        end = attached.end()
    common, others = (
        [
            pieces.rewritten(start, end, each.texts)
            for each in spot.changes
            if each.is_common == tier
        ]
        for tier in (True, False)
    )
    return Value(spot.slot, start, end, pieces.text[start:end], common, others)
