"""Split a text into the normaliser's words and numbers, and the signs between them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import regex

from alme_tasks.text.normalisation import UNSPACED, JapaneseNormaliser, normaliser
from alme_tasks.text.numbers import MOST_DIGITS, spelled
from alme_tasks.text.vocabulary import SHARED_ROLES, VOCABULARIES, Role, Vocabulary
from alme_tasks.text.words import Word, plain

_SIGNS = {
    **dict.fromkeys(",.、。،", Role.PAUSE),
    **dict.fromkeys(";!?؟؛\n", Role.STOP),
    "-": Role.DASH,
    "/": Role.SLASH,
    ":": Role.COLON,
    "−": Role.MINUS,
}
_REWRITES = (
    (r"[‐‑‒–]", "-"),
    (r"(?<=\b[a-z])\.(?=[a-z]\b)", " "),
    (r"—| - (?!\d)", ","),
    (r"(?<![^\s(=:\"'])-(?=[$€£]?\d)(?<!\d -)", "−"),
    (r"(?<![^\s$€£])\.(?=\d)", "0."),
    (r"(?<=\d) (?=\d{3},\d\d?\b)", ""),
    (r"(?<=\d{4}-\d\d-\d\d)[t ](\d\d:\d\d)(?::[\d.]+)?(?:z|[+-]\d\d:\d\d)?", r";\1"),
    (r"(?<=\d:\d\d):00\b", ""),
)
_GROUPED = regex.compile(r"([1-9]\d{0,2}(?:([.,])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_MIXED = regex.compile(r"(?<=[万億亿千])\d{1,4}(?![\d.])|(?<![\d.])\d{1,4}(?=[万億亿千百])")


@dataclass(frozen=True, slots=True)
class Token:
    """A word, a sign, or one number.

    Attributes:
        role: What it may be in a value.
        key: A number's digits, with any leading zeros. Otherwise its normal spelling.
        stems: What it shares with its other inflections or spellings.
        value: A month's number, or how many times "double" repeats a digit.
        in_digits: Whether a number was written in digits.
    """

    role: Role
    key: str
    stems: frozenset[str] = frozenset()
    value: int = 0
    in_digits: bool = False


@cache
def tokeniser(language: str) -> "Tokeniser":
    """The tokeniser of a language, given as a lower-case code."""
    return Tokeniser(language)


class Tokeniser:
    """Reads texts in one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.vocabulary = VOCABULARIES.get(language, Vocabulary())
        self._normaliser = normaliser(language)
        self._rewrites = [
            (regex.compile(old), new) for old, new in (*self.vocabulary.rewrites, *_REWRITES)
        ]
        self._known = dict(self._known_words())
        unspaced = [word for word in self._known if regex.fullmatch(r"\p{Han}{2,}", word)]
        chinese = "|".join(sorted(unspaced, key=len, reverse=True)) or "(?!)"
        letters = (
            r"[\p{L}\p{M}]{1,2000}"
            if language == "ja"
            else rf"{chinese}|[[{UNSPACED}]&&\p{{L}}]\p{{M}}*|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+"
        )
        idioms = self.vocabulary.idioms if language == "zh" else rf"(?:{self.vocabulary.idioms})\b"
        self._spelling = regex.compile(
            rf"{idioms}|\d+(?:{self.vocabulary.ordinal_suffix})(?!\p{{L}})|\d+(?:[.,]\d+)*"
            rf"|{letters}|(?<=\d ?)-|-(?= ?\d)|[\p{{Sc}}%٪,.、。،;!?؟؛\n/:−]",
            regex.V1,
        )

    def fold(self, text: str) -> str:
        """The text in the spelling for which the vocabulary's patterns are written."""
        text = self._normaliser.fold(text)
        for pattern, replacement in self._rewrites:
            text = pattern.sub(replacement, text)
        if self.language in ("ja", "zh"):  # 3万5000
            text = _MIXED.sub(lambda digits: spelled(self.language, int(digits[0])), text)
        return text

    def __call__(self, text: str) -> list[Token]:
        words = list(self._words(self.fold(text)))
        spellings = [word.key for word in words]
        tokens: list[Token] = []
        at = 0
        while at < len(words):
            found, at = self._read(words, spellings, at)
            tokens += found
        return list(self._dictated(tokens))

    def _known_words(self) -> Iterator[tuple[str, Token]]:
        for role, meanings in (*SHARED_ROLES.items(), *self.vocabulary.roles.items()):
            for place, meaning in enumerate(meanings.split(), start=1 + (role == Role.REPEAT)):
                spellings = [self._normaliser.fold(each) for each in meaning.split("|")]
                for spelling in spellings:
                    yield spelling, Token(role, spellings[0], value=place)
        for sign, role in _SIGNS.items():
            yield sign, Token(role, sign)

    def _words(self, text: str) -> Iterator[Word]:
        for spelling in self._spelling.findall(text):
            if not spelling[0].isalpha():
                yield plain(spelling)
            elif isinstance(self._normaliser, JapaneseNormaliser):
                yield from self._normaliser.split(spelling)
            else:
                yield self._normaliser.word(spelling)

    def _read(self, words: list[Word], spellings: list[str], at: int) -> tuple[list[Token], int]:
        """The tokens that start at a word, and where they end."""
        word, numbers = words[at], self._normaliser.numbers
        if word.is_number:
            return self._written(spellings, at)
        known = self._known.get(word.key)
        # Italian spells a quarter of an hour as it does "fourth".
        is_word = word.key == "quarto" and spellings[at - 1] in ("e", "meno")
        if not is_word and (found := numbers.read(spellings, at)):
            number, end = found
            # In "eight hundred five five five", the first five starts the next group.
            if "hundred" in spellings[at : end - 1][-1:] and numbers.read(spellings, end):
                number, end = number._replace(value=number.value // 100 * 100), end - 1
            return [Token(Role.ORDINAL if number.ordinal else Role.NUMBER, str(number.value))], end
        stems = frozenset(form for form in word.forms if not form[0].isdecimal()) - {word.key}
        if self.language == "ar":  # With a clitic or a case ending.
            known = known or next((self._known.get(stem[:-1]) for stem in stems), None)
        return [replace(known or Token(Role.WORD, word.key), stems=stems)], at + 1

    def _written(self, spellings: list[str], at: int) -> tuple[list[Token], int]:
        text = spellings[at]
        if not text[-1].isdecimal():
            digits = regex.sub(r"\D", "", text)
            return [Token(Role.ORDINAL, digits, in_digits=True)], at + 1
        groups = regex.split("[.,]", text)
        is_decimal = len(groups) == 2 and "." in text and not self.vocabulary.decimal_comma
        if not is_decimal and (grouped := _GROUPED.fullmatch(text)):
            groups = [grouped[1].replace(grouped[2], ""), *filter(None, [grouped[3]])]
        if len(groups) > 2:  # 27.11.1957, or 1,5,2,1,7
            dash = Token(Role.DASH, "-")
            numbers = [Token(Role.NUMBER, group, in_digits=True) for group in groups]
            return [token for number in numbers for token in (dash, number)][1:], at + 1
        digits = "".join(groups)
        scaled = self._normaliser.numbers.read(["1", *spellings[at + 1 : at + 3]], 0)
        if scaled and scaled[1] > 1 and len(digits) <= MOST_DIGITS:  # 1.5 million
            scale = self._normaliser.numbers.read(["1", spellings[at + 1]], 0) or scaled
            value = int(digits) * scale[0].value // 10 ** len("".join(groups[1:]))
            return [Token(Role.NUMBER, str(value), in_digits=True)], at + scale[1]
        role = Role.NUMBER if len(groups) == 1 else Role.DECIMAL
        return [Token(role, ".".join(groups), in_digits=True)], at + 1

    def _dictated(self, tokens: list[Token]) -> Iterator[Token]:
        """The tokens with "oh" and "double seven" as digits, where they stand among numbers."""
        # Brazilians dictate six as "meia".
        digit, role = ("6", Role.HALF) if self.language == "pt" else ("0", Role.ZERO)
        shape = "".join(token.role for token in tokens)
        digits = f"(?<=[Nr]){role}+|(?<=N,)(?:{role},?){{1,9}}(?=N)|{role}{{1,9}}(?=r?N)"
        for found in regex.finditer(digits, shape):
            for at in range(*found.span()):
                tokens[at] = Token(Role.NUMBER, digit) if shape[at] == role else tokens[at]
        for token, after in zip(tokens, [*tokens[1:], None], strict=False):
            repeats = token.role == Role.REPEAT and after and after.role == Role.NUMBER
            if repeats and after and len(after.key) == 1:
                yield from [after] * (token.value - 1)
            else:
                yield token
