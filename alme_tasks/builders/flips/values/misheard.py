"""Flips from a recogniser's real errors: one at a time, each written as the true sentence is."""

from collections.abc import Iterator
from difflib import SequenceMatcher

import regex

from alme_tasks.builders.flips.flip import ASR_ERROR, Flip
from alme_tasks.builders.flips.values.finder import Value, ValueFinder, is_readable
from alme_tasks.builders.flips.values.mistakes import cased_like, with_suffix
from alme_tasks.builders.flips.values.names import sound_of
from alme_tasks.builders.flips.values.pieces import Piece, Pieces
from alme_tasks.text.numbers import MOST_DIGITS, spelled
from alme_tasks.text.parsed import parse
from alme_tasks.text.tokens import Token
from alme_tasks.text.values import mentioned
from alme_tasks.text.vocabulary import Role

_WORD = regex.compile(r"[\p{L}\d]+(?:['’]\p{L}+)*")
_SHORTEST_WORD = 4
_SAME_WORDS = ({"until", "till"}, {"because", "cause"}, {"although", "though"}, {"around", "round"})


def misheard_flips(said: str, heard: str, finder: ValueFinder) -> list[Flip]:
    """A flip for each value that `heard` gets wrong, and in English for each longer word."""
    flips = list(_value_errors(said, heard, finder))
    if finder.language == "en":  # Elsewhere, nothing here tells a mishearing from a homophone.
        flips += _word_errors(said, heard, finder)
    readable = [flip for flip in flips if is_readable(flip, finder.language)]
    return sorted(readable, key=lambda flip: len(flip.before))


def _value_errors(said: str, heard: str, finder: ValueFinder) -> Iterator[Flip]:
    language = finder.language
    lost, gained = (
        [
            value
            for value in finder.values(text)
            if value.slot != "name" and not mentioned(other, [value.text], language)
        ]
        for text, other in ((said, heard), (heard, said))
    )
    all_said, all_heard = _digits(said, language), _digits(heard, language)
    for ours, theirs in zip(lost, gained, strict=True) if len(lost) == len(gained) else ():
        old, new = _digits(ours.text, language), _digits(theirs.text, language)
        if ours.slot != "number":
            text = _with_numbers_of(ours, theirs, language)
        # A digit string that the recogniser only grouped differently is no error.
        elif old not in all_heard and len(all_said) - len(old) == len(all_heard) - len(new):
            text = _with_digits(ours.text, new, language)
        else:
            text = None
        if text:
            yield Flip.at(said, ours.start, ours.end, text, ASR_ERROR, ours.slot)


def _digits(text: str, language: str) -> str:
    tokens = parse(text, language).tokens
    return regex.sub(r"\D", "", "".join(each.key for each in tokens if each.role in "NOD"))


def _with_digits(written: str, digits: str, language: str) -> str | None:
    """A digit string in the style of another: in its figures' places, or in its words."""
    if places := len(regex.findall(r"\d", written)):
        if places != len(digits):
            return digits if written.isdecimal() else None
        each = iter(digits)
        return regex.sub(r"\d", lambda _: next(each), written)
    pieces = Pieces(written, language).all
    words = {"0" if p.token.role == Role.ZERO else p.token.key: p.text for p in pieces}
    if any(len(p.token.key) > 1 for p in pieces if p.token.role == Role.NUMBER):
        return None
    between = " " if " " in written else ""
    return between.join(
        words.get(digit) or cased_like(spelled(language, int(digit)), pieces[-1].text)
        for digit in digits
    )


def _with_numbers_of(ours: Value, theirs: Value, language: str) -> str | None:
    """Our value with their numbers and month, if the two have the same parts."""
    pieces = Pieces(ours.text, language)
    old = {at: piece for at, piece in enumerate(pieces.all) if piece.token.role in "NODM"}
    new = [piece for piece in Pieces(theirs.text, language).all if piece.token.role in "NODM"]
    if ours.slot == "date" and len(new) == len(old) - 1 and new and len(new[-1].token.key) == 4:
        halves = divmod(new[-1].number, 100)  # 1967 for "nineteen sixty seven"
        new[-1:] = [Piece(0, 0, str(half), Token(Role.NUMBER, str(half))) for half in halves]
    if len(old) != len(new):
        return None
    changes = {}
    for (at, piece), other in zip(old.items(), new, strict=True):
        if piece.token.key.lstrip("0") != other.token.key.lstrip("0"):
            if (text := _written_like(other, piece, pieces)) is None:
                return None
            changes[at] = text
    return pieces.rewritten(0, len(ours.text), changes) if changes else None


def _written_like(new: Piece, old: Piece, around: Pieces) -> str | None:
    roles, in_figures = {new.token.role, old.token.role}, old.text[0].isdecimal()
    if len(roles) == 1 and new.text[0].isdecimal() == in_figures:
        return cased_like(new.text, old.text)
    if roles - {Role.NUMBER, Role.ORDINAL} or len(new.token.key) > MOST_DIGITS:
        return None
    if in_figures:
        return with_suffix(regex.sub(r"^[\d.,]+", str(new.number), old.text))
    words = spelled(around.language, new.number, ordinal=old.token.role == Role.ORDINAL)
    return cased_like(words if "-" in around.text else words.replace("-", " "), old.text)


def _word_errors(said: str, heard: str, finder: ValueFinder) -> Iterator[Flip]:
    ours, theirs = list(_WORD.finditer(said)), _WORD.findall(heard)
    matcher = SequenceMatcher(
        a=[word[0].lower() for word in ours], b=[word.lower() for word in theirs], autojunk=False
    )
    slots = {value.start: value.slot for value in finder.values(said)}
    for kind, first, stop, other_first, other_stop in matcher.get_opcodes():
        if kind != "replace" or (stop - first, other_stop - other_first) != (1, 1):
            continue
        word, new = ours[first], theirs[other_first]
        are_words = Pieces(f"{word[0]} {new}", finder.language).shape == "ww"
        # An ending, as of "book" and "booked", is too slight to ask about.
        shorter, longer = sorted((sound_of(word[0]), sound_of(new)), key=len)
        is_long = min(len(word[0]), len(new)) >= _SHORTEST_WORD
        is_same = longer.startswith(shorter) or {word[0].lower(), new.lower()} in _SAME_WORDS
        if are_words and is_long and not is_same:
            slot = slots.get(word.start(), "word")
            yield Flip.at(said, *word.span(), cased_like(new, word[0]), ASR_ERROR, slot)
