"""A text with all that its tokens may mean, in which a value can be looked for."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from alme_tasks.text.grammar import language_code
from alme_tasks.text.numerals import Meaning, numerals
from alme_tasks.text.tokens import tokeniser
from alme_tasks.text.vocabulary import YES_AND_NO, Role

_NUMBERS = frozenset({Role.NUMBER, Role.ORDINAL, Role.DECIMAL})
_CLAUSE_ENDS = frozenset({Role.PAUSE, Role.STOP, Role.COLON})
_SIGNS = _CLAUSE_ENDS | {Role.DASH, Role.SLASH}
# How many words from a value its denial may start.
_REACH = 8


class Place(NamedTuple):
    """The tokens that name a value, and whether they do so in its own inflection."""

    start: int
    end: int
    exact: bool


@lru_cache(maxsize=16)
def parse(text: str, language: str) -> "ParsedText":
    """A text in a language such as `EN`. The last few are kept, as callers ask several things."""
    return ParsedText(text, language_code(language))


@cache
def _yes_and_no(code: str) -> frozenset[str]:
    words = map(tokeniser(code), YES_AND_NO.split())
    return frozenset("".join(token.key for token in each) for each in words)


class ParsedText:
    """A text's tokens, and every meaning that starts at each."""

    def __init__(self, text: str, code: str) -> None:
        self.text = text
        self.tokens = tokeniser(code)(text)
        self.numerals = numerals(self.tokens, tokeniser(code))
        self.meanings: dict[int, list[Meaning]] = defaultdict(list)
        for meaning in (*self.numerals, *self._words()):
            self.meanings[meaning.start].append(meaning)
        # For each position, the first from there on that holds no sign.
        self.after_signs = list(range(len(self.tokens) + 1))
        for at in reversed(range(len(self.tokens))):
            if self.tokens[at].role in _SIGNS:
                self.after_signs[at] = self.after_signs[at + 1]
        self.has_words = self.after_signs[0] < len(self.tokens)
        spelling = "".join(token.key for token in self.tokens if token.role not in _SIGNS)
        self.is_yes_or_no = spelling in _yes_and_no(code)

    def _words(self) -> Iterator[Meaning]:
        """Each word, each two words as one, and each name that is spelled out."""
        keys = ["" if each.role in _NUMBERS | _SIGNS else each.key for each in self.tokens]
        for at, key in enumerate(keys):
            if key:
                yield Meaning(at, at + 1, frozenset({key}))
            if key and at and keys[at - 1]:
                yield Meaning(at - 1, at + 1, frozenset({keys[at - 1] + key}))
        letters = "".join(
            "," if token.role == Role.PAUSE else key if len(key) == 1 else " "
            for token, key in zip(self.tokens, keys, strict=True)
        )
        for run in regex.finditer(r"\p{Latin}(?:,?\p{Latin}){2,}", letters):
            yield Meaning(*run.span(), frozenset({run[0].replace(",", "")}))

    def places(self, value: "ParsedText") -> Iterator[Place]:
        """Where this text names a value."""
        for start in range(len(self.tokens) if value.has_words else 0):
            for place in self.places_from(start, value):
                if not value.is_yes_or_no or not self.clause(place.end, 1):
                    yield place

    def places_from(self, start: int, value: "ParsedText") -> Iterator[Place]:
        """The ways to read all of a value from one token on."""
        states = [(start, value.after_signs[0], True)]
        seen = set(states)
        while states:
            at, value_at, exact = states.pop()
            for end, value_end, same in self._steps(at, value, value_at):
                state = (self.after_signs[end], value.after_signs[value_end], exact and same)
                if state[1] == len(value.tokens):
                    yield Place(start, end, state[2])
                # A value runs on across a pause only where it has one itself.
                elif state not in seen and (state[1] > value_end or not self._pauses(end)):
                    seen.add(state)
                    states.append(state)

    def _steps(
        self, at: int, value: "ParsedText", value_at: int
    ) -> Iterator[tuple[int, int, bool]]:
        for ours in self.meanings.get(at, ()):
            for theirs in value.meanings.get(value_at, ()):
                if ours.equals(theirs):
                    yield ours.end, theirs.end, True
        word = value.tokens[value_at]
        if any(
            each.stems & word.stems and each.key != word.key for each in self.tokens[at : at + 1]
        ):
            yield at + 1, value_at + 1, False

    def _pauses(self, at: int) -> bool:
        """Whether a clause ends at a token. Between a word and a number, a comma ends none."""
        roles = [token.role for token in self.tokens[at - 1 : at + 2]]
        if len(roles) < 3 or roles[1] not in _CLAUSE_ENDS:
            return False
        return roles[1] == Role.STOP or (roles[0] in _NUMBERS) == (roles[2] in _NUMBERS)

    def clause(self, at: int, step: int, reach: int = _REACH) -> list[str]:
        """The few words from a token on, or back, that are in one clause."""
        words: list[str] = []
        while 0 <= at < len(self.tokens) and len(words) < reach:
            if self.tokens[at].role in _CLAUSE_ENDS:
                break
            words.append(self.tokens[at].key)
            at += step
        return words
