"""Parse and spell numbers in words. The spellings are CLDR's, through unicode-rbnf."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError

SCALES = (100, 1_000, 1_000_000, 1_000_000_000)
CHINESE_SCALES = {"十": 10, "百": 100, "千": 1_000, "万": 10_000, "亿": 100_000_000}
CHINESE_DIGITS = "零一二三四五六七八九"
REGIONS = {"fr": ("fr_BE", "fr_CH"), "pt": ("pt_PT",)}
MOST_WORDS = 4  # quatre-vingt-dix-sept
MOST_LETTERS = 80
MOST_DIGITS = 15


class Part(NamedTuple):
    """A part of a number: a value such as "twenty-one", or a scale such as "thousand"."""

    value: int
    scales: bool = False
    ordinal: bool = False


_MORE_PARTS = {
    # Without its space, "eine Million" starts with "einem", which hides the scale.
    "de": {"million": Part(10**6, scales=True), "milliarde": Part(10**9, scales=True)},
    # These are spelled so only before another part.
    "fr": {"quatrevingt": Part(80)},
    "pt": {"cento": Part(100)},
}


@dataclass(frozen=True)
class NumberReader:
    """Finds numbers among folded words.

    Attributes:
        parts: Each part by its spelling, written without spaces.
        links: Words that may join two parts.
        stem: Gives the spelling under which a word is looked up.
    """

    parts: dict[str, Part]
    links: frozenset[str]
    stem: Callable[[str], str]

    def read(self, words: Sequence[str], at: int) -> tuple[Part, int] | None:
        """The longest number that starts at `words[at]`, and where it ends."""
        terms: list[int] = []
        end, ordinal = at, False
        while end < len(words) and not ordinal:
            start = end + (words[end] in self.links and bool(terms) and terms[-1] >= 100)
            parts, size = self._parts_at(words, start, first=not terms)
            longer = _extended(terms, parts)
            if not longer or (words[at].isdecimal() and terms and not parts[0].scales):
                break
            terms, end, ordinal = longer, start + size, parts[-1].ordinal
        return (Part(sum(terms), ordinal=ordinal), end) if terms else None

    def _parts_at(self, words: Sequence[str], at: int, first: bool) -> tuple[list[Part], int]:
        if at == len(words):
            return [], 0
        if words[at].isdecimal():
            return [Part(int(words[at]))] if first and len(words[at]) <= MOST_DIGITS else [], 1
        stems = [self.stem(word) for word in words[at : at + MOST_WORDS]]
        for size in range(len(stems), 0, -1):
            if part := self.parts.get("".join(stems[:size])):
                return [part], size
        return self._compound(stems[0]), 1

    def _compound(self, word: str) -> list[Part]:
        """The parts of a number written as one word, such as "zweitausenddreihundert"."""
        parts: list[Part] = []
        while 0 < len(word) <= MOST_LETTERS:
            size = next((n for n in range(len(word), 2, -1) if word[:n] in self.parts), 0)
            if not size:
                return []
            parts.append(self.parts[word[:size]])
            word = word[size:]
            word = word.removeprefix("und") if "und" in self.links else word
        return parts


def _extended(terms: Sequence[int], parts: Sequence[Part]) -> list[int] | None:
    """The terms of a sum after `parts`, or None if they start another number."""
    total = list(terms)
    for part in parts:
        if part.scales:
            smaller = [term for term in total if term < part.value]
            total, term = total[: len(total) - len(smaller)], part.value * (sum(smaller) or 1)
        else:
            term = part.value
        if total and (not term or not total[-1] or total[-1] % 10 ** len(str(term))):
            return None
        if total and total[-1] == 10:  # "ten five" is a time. The teens are parts of their own.
            return None
        total.append(term)
    return total if parts else None


def number_reader(
    language: str, links: frozenset[str], split: Callable[[str], Sequence[str]]
) -> NumberReader:
    """A reader for a language. Without CLDR's rules for it, it reads digits alone.

    Args:
        language: A lower-case code.
        links: Words that may join two parts of a number.
        split: Folds a text and splits it into words, as is done to the texts to be read.
    """
    stem = _arabic_stem if language == "ar" else str
    if language == "zh":
        digits = {digit: Part(value) for value, digit in enumerate(CHINESE_DIGITS)}
        teens = {f"十{digit}": Part(10 + part.value) for digit, part in digits.items()}
        del teens["十零"]
        scales = {word: Part(value, scales=True) for word, value in CHINESE_SCALES.items()}
        tens = {
            f"{CHINESE_DIGITS[value]}{word}": Part((value - 1) * 10 + part.value)
            for value in range(1, 10)
            for word, part in teens.items()
        }
        return NumberReader(digits | teens | tens | scales, links, stem)

    def spellings(value: int) -> Iterator[tuple[str, bool]]:
        for text, ordinal in _spellings(language, value):
            yield "".join(map(stem, split(text))), ordinal

    parts: dict[str, Part] = {}
    for scale in SCALES:
        for count in (1, 3):
            counts = sorted((text for text, _ in spellings(count)), key=len, reverse=True)
            for text, ordinal in spellings(count * scale):
                rest = next((text[len(each) :] for each in counts if text.startswith(each)), None)
                if word := rest or (text if count == 1 else None):
                    parts.setdefault(word, Part(scale, scales=True, ordinal=ordinal))
    # Round hundreds have words of their own in Portuguese, and 200 and 2,000 have in Arabic.
    for value in (*range(100), *range(200, 1000, 100), 2000):
        for text, ordinal in spellings(value):
            if text not in parts and (value < 100 or not _is_product(text, parts)):
                parts[text] = Part(value, ordinal=ordinal)
    return NumberReader(parts | _MORE_PARTS.get(language, {}), links, stem)


def _is_product(text: str, parts: dict[str, Part]) -> bool:
    return any(text[:cut] in parts and text[cut:] in parts for cut in range(1, len(text)))


def spelled(language: str, value: int, *, ordinal: bool = False) -> str:
    """A number in words, or in digits where CLDR has no rule."""
    if ordinal:
        return next((text for text, is_one in _spellings(language, value) if is_one), str(value))
    for engine in _engines(language):
        try:
            return engine.format_number(value, ruleset_names=["spellout-numbering"]).text
        except RbnfError:
            continue
    return str(value)


def _spellings(language: str, value: int) -> Iterator[tuple[str, bool]]:
    """Each way to say a value, cardinals first, and whether it is an ordinal."""
    for engine in _engines(language):
        for name in sorted(engine.rulesets, key=lambda name: "ordinal" in name):
            spoken = name.startswith("spellout") and "year" not in name
            if spoken and not engine.rulesets[name].is_private:
                try:
                    yield engine.format_number(value, ruleset_names=[name]).text, "ordinal" in name
                except RbnfError:
                    continue


@cache
def _engines(language: str) -> list[RbnfEngine]:
    if language not in RbnfEngine.get_supported_languages():
        return []
    return [RbnfEngine.for_language(each) for each in (language, *REGIONS.get(language, ()))]


@lru_cache(maxsize=50_000)
def _arabic_stem(word: str) -> str:
    """A number word without its clitics, gender and case."""
    word = re.sub("ما?ي(?=[هت])", "مائ", word)
    word = re.sub("[اي]ن$", "ون", re.sub("(?<=..)(?:يه|[هيا])$", "", word))
    if word.endswith(("الاحد", "للاحد")):  # Sunday
        return word
    word = re.sub("^(?:[وف]?(?:ب?ال|لل|ل)(?=...)|[وب](?=..))", "", word)
    # "One" begins with the letter of "and", which it has lost unless a clitic came before it.
    return "احد" if word == "واحد" else word
