"""A sentence as the normaliser's tokens, each with its place in the written text."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import regex

from alme_tasks.text.normalisation import UNSPACED
from alme_tasks.text.tokens import Token, tokeniser
from alme_tasks.text.vocabulary import SHARED_ROLES, Role

_HAN_UNITS = "|".join(regex.findall(r"\p{Han}{2,}", " ".join(SHARED_ROLES.values())))
_PER_CENT = r"(?:pour|per|por) cento?\b"
_LETTERS = rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}ー]]+"
_WRITTEN = regex.compile(
    rf"\d+(?:[.,٫٬]\d+)*(?:(?:st|nd|rd|th)\b)?|[ap]\.m\b\.?|{_PER_CENT}|{_HAN_UNITS}|"
    rf"\p{{Katakana}}[\p{{Katakana}}ー]*|{_LETTERS}(?:['’]{_LETTERS})*|\S",
    regex.V1 | regex.IGNORECASE,
)
_NUMBERS = (Role.NUMBER, Role.ORDINAL, Role.DECIMAL)
_LINKS = frozenset({"a", "-", "and", "und", "et", "e", "و"})
_DASHES = frozenset("-‐‑‒–ー－")
_WEEKS = ("星期", "周", "礼拜")  # 星期二十点 is ten on Tuesday.
_CONTEXT = 80  # characters
_LONGEST_NUMBER = 24
_WORD = Token(Role.WORD, "")


class Piece(NamedTuple):
    """A word, a sign, or one whole number such as "three hundred and fifty"."""

    start: int
    end: int
    text: str
    token: Token

    @property
    def number(self) -> int:
        """A number's whole part, or a month's place in the year."""
        whole = self.token.key.partition(".")[0]
        return int(whole) if whole.isdecimal() else self.token.value


class Pieces:
    """A sentence's pieces, and its shape: one `Role` character for each."""

    def __init__(self, text: str, language: str) -> None:
        self.text, self.language = text, language
        self.all = list(_numbers_joined(list(_words(text, language)), text, language))
        self.shape = "".join(piece.token.role for piece in self.all)

    def before(self, first: int) -> str:
        """The text before a piece, in lower case."""
        start = self.all[first].start
        return self.text[max(start - _CONTEXT, 0) : start].lower().replace("’", "'")

    def after(self, stop: int) -> str:
        """The text after the piece before `stop`, in lower case."""
        return self.text[self.all[stop - 1].end :][:_CONTEXT].lower().replace("’", "'")

    def source(self, first: int, stop: int) -> str:
        return self.text[self.all[first].start : self.all[stop - 1].end]

    def rewritten(self, start: int, end: int, changes: Mapping[int, str]) -> str:
        """`text[start:end]`, with the pieces at some positions replaced."""
        text = self.text[:end]
        for at in sorted(changes, reverse=True):
            text = text[: self.all[at].start] + changes[at] + text[self.all[at].end :]
        return text[start:]


@lru_cache(maxsize=100_000)
def one_token(written: str, language: str) -> Token:
    """What the normaliser reads in some words, if that is one token. Else a plain word."""
    if written in _DASHES:
        return Token(Role.DASH, "-")
    tokens = tokeniser(language)(written)
    is_possessive = written.lower().endswith(("'s", "’s"))
    return tokens[0] if len(tokens) == 1 and not is_possessive else _WORD


def _words(text: str, language: str) -> Iterator[Piece]:
    for found in _WRITTEN.finditer(text):
        is_weekday = text.endswith(_WEEKS, 0, found.start())
        token = _WORD if is_weekday else one_token(found[0], language)
        if token.role == Role.WORD and not is_weekday and found[0][0].isdecimal():  # 27.11.1957
            for part in regex.finditer(r"\d+|\D+", text, pos=found.start(), endpos=found.end()):
                read = one_token(part[0] if part[0].isdecimal() else "-", language)
                yield Piece(*part.span(), part[0], read)
        else:
            yield Piece(*found.span(), found[0], token)


def _numbers_joined(words: list[Piece], text: str, language: str) -> Iterator[Piece]:
    at = 0
    while at < len(words):
        piece, stop = words[at], at + 1
        may_open = piece.token.role in _NUMBERS or (language == "en" and piece.text in ("a", "A"))
        misses = 0
        for end in range(at + 1, min(at + _LONGEST_NUMBER, len(words)) if may_open else 0):
            if words[end].text.lower() in _LINKS:
                continue
            # A number may pass through one word that is none yet, as quatre-vingt-dix does.
            if words[end].token.role not in _NUMBERS or _opens_a_group(words, end) or misses > 1:
                break
            written = text[piece.start : words[end].end]
            token = one_token(written, language)
            misses = 0 if token.role in _NUMBERS else misses + 1
            if not misses:
                piece, stop = Piece(piece.start, words[end].end, written, token), end + 1
        yield piece
        at = stop


def _opens_a_group(words: list[Piece], at: int) -> bool:
    """Whether a word is like the first five of "eight hundred five five five"."""
    following = [word.token.role for word in words[at + 1 : at + 2]]
    is_digit = len(words[at].token.key) == 1
    return words[at - 1].text.lower() == "hundred" and is_digit and following == [Role.NUMBER]
