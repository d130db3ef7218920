"""The ways in which one number, word or letter is misheard, each written as the original is."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from alme_tasks.builders.flips.digits import nearby_number
from alme_tasks.builders.flips.lexicon import Lexicon
from alme_tasks.builders.flips.schema import ValuesSpec
from alme_tasks.builders.flips.values.pieces import Piece, one_token
from alme_tasks.text.numbers import spelled
from alme_tasks.text.vocabulary import Role

_FIGURE = regex.compile(r"\d+(?:[.,٫٬]\d+)*")
_SUFFIX = regex.compile(r"(?<=\d)(?:st|nd|rd|th)$", regex.IGNORECASE)
_NEVER_SAID = regex.compile(r"(?:ty|ten)\W+hundred", regex.IGNORECASE)
_OWN_TABLES = ("en", "ar", "ja", "zh")
_SUFFIXES = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


class Mistake(NamedTuple):
    text: str
    number: int
    is_common: bool = False
    """Whether it is one of the language's well-known confusions, such as fifteen for fifty."""


def cased_like(new: str, old: str) -> str:
    """`new` in the letter case of `old`, so that its case does not mark it as the false one."""
    if old.isupper():
        return new.upper()
    return new[:1].upper() + new[1:] if old[:1].isupper() else new.lower()


class Swaps:
    """A table of words, each with those that it may be taken for."""

    def __init__(self, lines: Iterable[str], lexicon: Lexicon) -> None:
        self.table = {
            swaps[0][0].lower(): [new for *_, new in swaps]
            for swaps in lexicon.table(lines).values()
        }
        longest_first = sorted(self.table, key=len, reverse=True)
        words = "|".join(map(regex.escape, longest_first)) or "(?!)"
        self._words = regex.compile(words, regex.IGNORECASE)

    def of(self, word: str) -> list[str]:
        return [cased_like(new, word) for new in self.table.get(word.lower(), ())]

    def within(self, text: str) -> Iterator[list[str]]:
        """For each of the table's words in a text, the last first, the texts with it swapped."""
        for found in reversed(list(self._words.finditer(text))):
            # "mille > deux mille" is for a bare thousand.
            others = (new for new in self.of(found[0]) if not (found.start() and found[0] in new))
            yield [text[: found.start()] + new + text[found.end() :] for new in others]


class Mistakes:
    """The mistakes of one language. Its tables of number words serve for figures too."""

    def __init__(self, spec: ValuesSpec, lexicon: Lexicon, language: str) -> None:
        self._language = language
        self._common = Swaps(spec.confusions, lexicon)
        self._numbers = Swaps(spec.numbers, lexicon)
        self._digits = Swaps([*spec.digits, *spec.numbers], lexicon)
        self._common_figures = self._as_figures(self._common)

    def of_number(self, piece: Piece) -> list[Mistake]:
        """Other numbers that take the same grammar. Unless it is a common one, the end changes."""
        if figures := list(_FIGURE.finditer(piece.text)):
            last = figures[-1]
            common, other = (
                [
                    with_suffix(piece.text[: last.start()] + new + piece.text[last.end() :])
                    for new in each
                ]
                for each in (self._confused(last[0]), _slips(last[0]))
            )
            places = [other]
        else:
            common = [new for each in self._common.within(piece.text) for new in each]
            places = [*self._numbers.within(piece.text), self._respelled(piece)]
        last_place = next(filter(None, (self._valid(piece, each) for each in places)), [])
        return [m._replace(is_common=True) for m in self._valid(piece, common)] + last_place

    def of_digits(self, piece: Piece, *, opens: bool) -> Iterator[str]:
        """A group of a digit string with one digit changed, or two swapped.

        The string's first digit stays, as it often follows from the kind of number.
        """
        text = piece.text
        if text.isdecimal():
            for at in range(opens, len(text)):
                digit = int(text[at])
                for new in {5: (9, 4), 9: (5, 8), 0: (1, 4)}.get(digit, (digit - 1, digit + 1)):
                    yield text[:at] + _in_script_of(str(new), text) + text[at + 1 :]
            yield from _transposed(text, opens)
        elif not opens:
            size = len(piece.token.key) if piece.token.role == Role.NUMBER else 1
            others = self._digits.of(text) if size == 1 else [m.text for m in self.of_number(piece)]
            yield from (new for new in others if len(one_token(new, self._language).key) == size)

    def _respelled(self, piece: Piece) -> list[str]:
        """For a number whose words the tables cannot change, as in "quatre-vingt-dix"."""
        if piece.number < 20 or self._language in _OWN_TABLES or not self._is_standard(piece):
            return []
        numbers = (int(new) for new in _slips(str(piece.number)) if not new.endswith("1"))
        texts = (spelled(self._language, number).replace("\u00ad", "") for number in numbers)
        # Some recognisers write no hyphens, and one would mark the false choice.
        lacks_hyphens = "-" in spelled(self._language, piece.number) and "-" not in piece.text
        return [cased_like(t.replace("-", " ") if lacks_hyphens else t, piece.text) for t in texts]

    def _confused(self, figure: str) -> Iterator[str]:
        """A figure with 15 for 50 and the like, wherever its last two digits are spoken so."""
        for group in regex.finditer(r"\d\d(?=(?:\d{3})*(?!\d))|(?<!\d)\d(?![\d.,])", figure):
            for new in self._common_figures.get(int(group[0]), ()):
                is_alone = len(group[0]) == len(figure)
                if is_alone or len(str(new)) == len(group[0]):
                    written = _in_script_of(str(new), figure)
                    yield figure[: group.start()] + written + figure[group.end() :]

    def _as_figures(self, swaps: Swaps) -> dict[int, list[int]]:
        def values(words: Iterable[str]) -> list[int]:
            tokens = (one_token(word, self._language) for word in words)
            return [int(token.key) for token in tokens if token.role == Role.NUMBER]

        return {old: values(new) for word, new in swaps.table.items() for old in values([word])}

    def _valid(self, piece: Piece, texts: Iterable[str]) -> list[Mistake]:
        """Those that are one other number, and as well spelled as the original."""
        found = []
        for text in dict.fromkeys(texts):
            new = piece._replace(text=text, token=one_token(text, self._language))
            is_other = new.token.role == piece.token.role and new.token.key != piece.token.key
            is_other &= not _NEVER_SAID.search(text)
            if is_other and (self._is_standard(new) or not self._is_standard(piece)):
                found.append(Mistake(text, new.number))
        return found

    def _is_standard(self, piece: Piece) -> bool:
        # Arabic's tables keep gender and case, and Japanese has several ways to write a number.
        if self._language in ("ar", "ja") or piece.token.in_digits:
            return False
        texts = (piece.text, spelled(self._language, piece.number))
        written, standard = (
            regex.sub(r"\P{L}", "", text.lower()).replace("两", "二") for text in texts
        )
        return written == standard


def _slips(figure: str) -> Iterator[str]:
    """A figure with its last digit that counts changed, or two digits swapped."""
    if (nearby := nearby_number(figure)) is not None:
        yield nearby
    counted = [at for at, c in enumerate(figure) if c.isdecimal() and int(c)]
    # Upwards too, or the smaller value would mostly be the false one.
    if counted and 2 < (digit := int(figure[at := counted[-1]])) < 9:
        yield figure[:at] + _in_script_of(str(digit + 1), figure) + figure[at + 1 :]
    if len(figure) == 2 and figure[0] == "0" and int(figure):
        yield f"{int(figure) % 9 + 1:02}"
    if len(counted) > 1 and len(figure) > 3:
        yield from (new for new in _transposed(figure, 0) if _zeros(new) == _zeros(figure))


def _zeros(figure: str) -> list[int]:
    return [at for at, c in enumerate(figure) if c.isdecimal() and not int(c)]


def _transposed(text: str, first: int) -> Iterator[str]:
    for at in range(first, len(text) - 1):
        if text[at : at + 2].isdecimal() and text[at] != text[at + 1]:
            yield text[:at] + text[at + 1] + text[at] + text[at + 2 :]


def _in_script_of(digits: str, figure: str) -> str:
    zero = ord(figure[0]) - int(figure[0])
    return "".join(chr(zero + int(digit)) for digit in digits)


def with_suffix(text: str) -> str:
    """An English ordinal in figures, with the ending that its number takes."""
    found = _SUFFIX.search(text)
    if not found or not (number := text[: found.start()]).isdecimal():
        return text
    return number + cased_like(_SUFFIXES.get(int(number), "th"), found[0])
