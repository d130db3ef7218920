"""Normalise a text into words that can be compared, with numbers as values."""

import threading
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

import regex

from alme_tasks.text.grammar import GRAMMARS, Grammar
from alme_tasks.text.numbers import MOST_DIGITS, Part, number_reader, spelled
from alme_tasks.text.words import Word, plain

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_ORDINAL_SUFFIX = r"(?:st|nd|rd|th|e?re|er|i?eme|e|o|a)s?\b"
_ORDINAL = regex.compile(rf"(\d+){_ORDINAL_SUFFIX}")
_OTHER_DIGIT = regex.compile(r"[\d--[0-9]]", regex.V1)
_MARK = regex.compile(r"\p{M}")
# Unicode normalisation is quadratic in a run of combining marks.
_SURPLUS_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")
_WORD = regex.compile(
    rf"\d+(?:[.,]\d\b|{_ORDINAL_SUFFIX})?|[[{UNSPACED}]&&\p{{L}}]\p{{M}}*"
    rf"|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+",
    regex.V1,
)
# A number does not run on across these: "twenty, one" is two numbers.
_PAUSE = regex.compile(r"[;!?、。،؟]|(?<!\d)[.,:]|[.,:](?!\d)")
_THOUSANDS = regex.compile(r"(?<![\d.,])\d{1,3}(?:([., ٬])\d{3})(?:\1\d{3})*(?!\d)")
_FULL_HOUR = regex.compile(r"(?<=(?<!\d)\d{1,2})(?:[:.]|(?=h))(h?)00(?!\d)")
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''", "\u00ad\u200b\u200c\u200d\u200e\u200f\ufeff")
_ROMAN = regex.compile(r"(x{0,3})(ix|iv|v?i{0,3})(?:e|eme)?")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def literal_words(text: str) -> list[Word]:
    """Words as they are spelled, but for letter case and punctuation."""
    return [plain(word) for word in _WORD.findall(_tidy(text))]


@cache
def normaliser(language: str) -> "Normaliser | JapaneseNormaliser":
    """The function that normalises texts in a language, given as a lower-case code."""
    return JapaneseNormaliser() if language == "ja" else Normaliser(language)


def _fold_characters(text: str) -> str:
    text = _SURPLUS_MARKS.sub(r"\1", text.translate(_APOSTROPHES))
    text = unicodedata.normalize("NFKC", text).casefold()
    return _OTHER_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0], 0)), text)


def _tidy(text: str) -> str:
    text = _THOUSANDS.sub(lambda number: number[0].replace(number[1], ""), _fold_characters(text))
    return _FULL_HOUR.sub(r" \1", text)


class Normaliser:
    """Reads a language by its `Grammar` and CLDR's number words."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._grammar = GRAMMARS.get(language, Grammar())
        self._negative = self._grammar.negations | self._grammar.negatives
        self._rewrites = [(regex.compile(old), new) for old, new in self._grammar.rewrites]
        self._simplify = _chinese_simplifier() if language in ("zh", "yue") else str
        self.numbers = number_reader(language, self._grammar.number_links, self._split)
        self.word = lru_cache(maxsize=50_000)(self._inflected)
        self._spelled = lru_cache(maxsize=5_000)(self._in_words)

    def __call__(self, text: str) -> list[Word]:
        clauses = _PAUSE.split(self.fold(_tidy(text)))
        return [word for clause in clauses for word in self._words(_WORD.findall(clause))]

    def fold(self, text: str) -> str:
        """The text in its normal spelling, with its punctuation and digits as they stand."""
        text = self._simplify(_fold_characters(text))
        for pattern, replacement in self._rewrites:
            text = pattern.sub(replacement, text)
        if self._grammar.keeps_accents or text.isascii():
            return text
        return _MARK.sub("", unicodedata.normalize("NFD", text))

    def _split(self, text: str) -> list[str]:
        return _WORD.findall(self.fold(_tidy(text)))

    def _words(self, spellings: list[str]) -> Iterator[Word]:
        at = 0
        while at < len(spellings):
            if spellings[at] not in self._negative and (found := self.numbers.read(spellings, at)):
                yield self._number(found[0], spellings[at : found[1]])
                at = found[1]
            else:
                yield self.word(spellings[at])
                at += 1

    def _number(self, number: Part, spellings: list[str]) -> Word:
        key = f"{number.value}th" if number.ordinal else str(number.value)
        if spellings[0].isdecimal():  # Bare digits are read either way: "3 May", "am 3. Mai".
            return Word(key, self._spelled(number.value), frozenset({key, f"{key}th"}))
        return Word(key, "".join(spellings), frozenset({key}))

    def _in_words(self, value: int) -> str:
        return "".join(self._split(spelled(self._language, value)))

    def _inflected(self, spelling: str) -> Word:
        if ordinal := _ORDINAL.fullmatch(spelling):
            return plain(f"{ordinal[1]}th")
        if spelling[0].isdecimal() or spelling in self._negative:
            return plain(spelling.replace(",", "."))
        forms = {spelling}
        if self._grammar.affixes and (stem := regex.fullmatch(self._grammar.affixes, spelling)):
            forms.add(f"{stem[1]}-")
        if len(spelling) > 1 and (roman := _ROMAN.fullmatch(spelling)) and (roman[1] or roman[2]):
            value = 10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2])
            forms |= {str(value), f"{value}th"}
        return Word(spelling, spelling, frozenset(forms))


def _chinese_simplifier() -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


class JapaneseNormaliser:
    """Sudachi finds the words, their normal spellings and their readings."""

    # Sudachi refuses a long text, so it gets a clause at a time.
    _CLAUSE = regex.compile(r"[\p{L}\p{M}\d]{1,2000}")
    _DIGITS = regex.compile(rf"\d{{1,{MOST_DIGITS}}}")
    _COUNTED = regex.compile("[〇零一二三四五六七八九十百千万億]+[人つ日月時分歳本個円]?")
    _AS_CHINESE = str.maketrans("〇億", "零亿")

    def __init__(self) -> None:
        import sudachipy

        self._tokenizer = sudachipy.Dictionary(dict="small").tokenizer(mode="A")
        self._lock = threading.Lock()
        self.numbers = number_reader("zh", frozenset(), list)

    def __call__(self, text: str) -> list[Word]:
        # In kanji, 2人 is the same word as 二人 and ふたり.
        text = self._DIGITS.sub(self._kanji, _tidy(text))
        with self._lock:
            return [
                self._word(morpheme)
                for clause in self._CLAUSE.findall(text)
                for morpheme in self._tokenizer.tokenize(clause)
                if morpheme.surface()
            ]

    @staticmethod
    def fold(text: str) -> str:
        """The text in its normal characters, with its punctuation and digits as they stand."""
        return _fold_characters(text)

    def split(self, letters: str) -> Iterator[Word]:
        """The words of a run of letters, with each numeral apart, as `numbers` reads them."""
        with self._lock:
            morphemes = [each for each in self._tokenizer.tokenize(letters) if each.surface()]
        for morpheme in morphemes:
            word = self._word(morpheme)
            counted = self._COUNTED.fullmatch(morpheme.surface())
            if counted := counted or self._COUNTED.fullmatch(word.key):
                yield from map(plain, counted[0].translate(self._AS_CHINESE))
            else:
                yield word

    @staticmethod
    def _kanji(digits: regex.Match[str]) -> str:
        return spelled("ja", int(digits[0]))

    @staticmethod
    def _word(morpheme: Any) -> Word:
        key = morpheme.normalized_form()
        reading = morpheme.reading_form() or key
        # A reading of one kana fits too many words: 二 is not the particle に.
        return Word(key, reading, frozenset({key, reading} if len(reading) > 1 else {key}))
