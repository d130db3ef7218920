"""Flips of the values that a manifest gives, with or without a transcript."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

import regex

from alme_tasks.builders.flips import Flip, Flipper
from alme_tasks.builders.flips.flip import VALUE_TYPES
from alme_tasks.builders.stimuli.corpus import GivenValue, Utterance
from alme_tasks.builders.wording import folded
from alme_tasks.common.seeding import draw
from alme_tasks.datasets.records import field_name
from alme_tasks.datasets.value_rows import NO_FLIP_TYPE
from alme_tasks.text.parsed import parse
from alme_tasks.text.values import denied, mentioned

SAID_COLUMNS = ("said_value", "value")
GIVEN_COLUMNS = ("slot", "slots", "text_value", *SAID_COLUMNS)
_RIVALS_TRIED = 30


def given_values(fields: Mapping[str, object], cells: Mapping[str, str]) -> list[GivenValue]:
    """A row's one value, or each of those in its object `slots`."""
    slot = cells.get("slot", "")
    if said := cells.get("said_value") or (slot and cells.get("value")):
        return [GivenValue(slot or NO_FLIP_TYPE, _plain(said), _plain(cells.get("text_value", "")))]
    slots = fields.get("slots")
    try:
        slots = json.loads(slots) if isinstance(slots, str) else slots
    except (ValueError, RecursionError):
        return []
    return [
        GivenValue(str(name).strip(), text)
        for name, value in (slots.items() if isinstance(slots, Mapping) else ())
        if isinstance(value, str | int | float) and not isinstance(value, bool)
        if str(name).strip() and (text := _plain(value))
    ]


def _plain(value: object) -> str:
    return " ".join(str(value).split())


class GivenFlips:
    """Takes a row's `text_value`, or another value of its slot, or a mistake made by rule."""

    def __init__(self, utterances: Iterable[Utterance], flipper: Flipper, seed: int) -> None:
        self._flipper, self._seed = flipper, seed
        self._values: defaultdict[str, list[str]] = defaultdict(list)
        self._in_clip: defaultdict[str, list[str]] = defaultdict(list)
        for (slot, said, _), name in sorted((u.given, u.name) for u in utterances if u.given.said):
            self._values[field_name(slot)].append(said)
            self._in_clip[name].append(said)
        # Where most rows repeat a value, the slot is a menu, and a rule might leave it.
        self._menus = {
            slot
            for slot, values in self._values.items()
            if 2 * sum(n for n in Counter(map(folded, values)).values() if n > 1) >= len(values)
        }

    def flips(self, said: Utterance) -> list[Flip]:
        """One flip, unless the transcript lacks or denies the value, or no other value will do."""
        given, language = said.given, self._flipper.values.language
        is_named = mentioned(said.text, [given.said], language)
        if not is_named or denied(said.text, given.said, language):
            return []
        whole = rf"(?<!\p{{Latin}}|\d){regex.escape(given.said)}(?!\p{{Latin}}|\d)"
        place = regex.search(whole, said.text, regex.IGNORECASE)
        # The value stands alone where the transcript words it differently, or has no room for
        # the other one, as "an espresso" has none for "mocha".
        places = [(said.text, *place.span())] if place else []
        flips = (
            self._flip(given, new, *each)
            for each in (*places, (given.said, 0, len(given.said)))
            for new in ([given.written] if given.written else self._others(said))
            if not self._is_said_too(new, said)
        )
        return next(([flip] for flip in flips if self._flipper.values.fits(flip)), [])

    @staticmethod
    def _flip(given: GivenValue, new: str, text: str, start: int, end: int) -> Flip:
        old = text[start:end]
        # A user's own pair keeps its letter case, unless the transcript has changed one's.
        new = new if given.written and old == given.said else _cased(new, old)
        return Flip.at(text, start, end, new, field_name(given.slot), given.slot)

    def _is_said_too(self, new: str, said: Utterance) -> bool:
        """Whether the clip holds it as well, in its transcript or in another slot."""
        values, language = [said.given.said, new], self._flipper.values.language
        texts = dict.fromkeys((said.text, *self._in_clip[said.name]))
        return any(new in mentioned(text, values, language) for text in texts)

    def _others(self, said: Utterance) -> Iterator[str]:
        value, slot = said.given.said, field_name(said.given.slot)
        by_rule = (
            flip.conflict_text
            for flip in self._flipper.values.flips(value, self._seed, VALUE_TYPES, said.key)
        )
        if slot not in self._menus or slot == NO_FLIP_TYPE:
            yield from by_rule
        if slot == NO_FLIP_TYPE:  # The other rows' values may be of anything.
            return
        values = self._values[slot]
        turns = range(_RIVALS_TRIED)
        drawn = (values[draw(self._seed, "rival", said.key, turn) % len(values)] for turn in turns)
        rivals = [other for other in dict.fromkeys(drawn) if self._are_rivals(value, other)]
        yield from sorted(rivals, key=lambda other: len(other.split()) != len(value.split()))
        yield from by_rule

    def _are_rivals(self, one: str, other: str) -> bool:
        """False where both may be true, as of "coffee" and "iced coffee", or "12 oz" and "tall"."""
        language = self._flipper.values.language
        if mentioned(one, [other], language) or mentioned(other, [one], language):
            return False
        if bool(parse(one, language).numerals) != bool(parse(other, language).numerals):
            return False
        ours, theirs = folded(one).split(), folded(other).split()
        # "lots of cream" and "a lot of cream"
        return len(ours) == len(theirs) or set(ours).isdisjoint(theirs)


def _cased(new: str, old: str) -> str:
    """Like `cased_like`, but for several words, which may each have a capital of their own."""
    if old.isupper() or old.islower():
        return new.upper() if old.isupper() else new.lower()
    return new[:1].upper() + new[1:] if old[:1].isupper() else new
