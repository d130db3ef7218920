"""Text made short enough for a card, without losing the part that matters."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import regex

_WHOLE = 450
_ENDS = 130
_BESIDE_ANSWER = 70
_CONTEXT = 200
# A character of Chinese or Japanese, or a whole word: Arabic must not be cut within one.
_TOKEN = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\w--[\p{Han}\p{Hiragana}\p{Katakana}]]+|.",
    regex.V1 | regex.S,
)
# An escaped backslash, a surrogate pair, or one character.
_ESCAPE = regex.compile(r"\\\\|\\u(?i:d[89ab]\w\w\\ud[c-f]\w\w|[0-9a-f]{4})", regex.ASCII)
# What cannot be seen, and what would read as JSON's own punctuation.
_LEFT_AS_TYPED = regex.compile(r'[[\p{C}"\\]--[\u200c\u200d]]', regex.V1)


class Stressed(NamedTuple):
    before: str
    stressed: str = ""
    after: str = ""


def against(text: str, other: str) -> Stressed:
    """`text`, with the stretch in which it differs from `other` stressed."""
    own, theirs = _TOKEN.findall(text), _TOKEN.findall(other)
    start = _shared_opening(own, theirs)
    end = len(own) - _shared_opening(own[start:][::-1], theirs[start:][::-1])
    return _in_context("".join(own[:start]), "".join(own[start:end]), "".join(own[end:]))


def around(text: str, value: str) -> Stressed | None:
    """`text` with `value` stressed, if it names that."""
    found = regex.search(_named(value), text, regex.I)
    return _in_context(text[: found.start()], found[0], text[found.end() :]) if found else None


def shortened(text: str, answer: str | None = None) -> str:
    """A long text's opening, its end, and the place where it gives `answer`."""
    if len(text) <= _WHOLE:
        return text
    spans = [(0, _ENDS), (len(text) - _ENDS, len(text))]
    if answer and (place := _place_of(answer[:_ENDS], text)):
        spans.append((place[0] - _BESIDE_ANSWER, place[1] + _BESIDE_ANSWER))
    pieces, reached = [], 0
    for start, end in sorted(spans):
        if start - reached > _BESIDE_ANSWER:
            pieces.append(f" [… {start - reached:,} characters …] ")
            reached = start
        pieces.append(text[reached : max(reached, end)])
        reached = max(reached, end)
    return "".join(pieces)


def unescaped(text: str) -> str:
    r"""JSON's `\uXXXX` as the characters meant."""
    return _ESCAPE.sub(lambda found: _character(found[0]), text)


def _in_context(before: str, stressed: str, after: str) -> Stressed:
    return Stressed(
        before if len(before) <= _CONTEXT else f"…{before[-_CONTEXT:]}",
        shortened(stressed),
        after if len(after) <= _CONTEXT else f"{after[:_CONTEXT]}…",
    )


def _named(value: str) -> str:
    """A pattern that finds no "ten" in "often". Other scripts join a value to its neighbours."""
    return rf"(?<![\p{{Latin}}0-9]){regex.escape(value)}(?![\p{{Latin}}0-9])"


def _character(escape: str) -> str:
    try:
        character = bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be")
    except ValueError:
        return escape
    return escape if _LEFT_AS_TYPED.match(character) else character


def _place_of(answer: str, text: str) -> tuple[int, int] | None:
    """The last place that calls it the answer, or else the last that names it."""
    named = _named(answer)
    for pattern in (rf"answer.{{0,30}}?{named}", named):
        if found := regex.search(pattern, text, regex.I | regex.S | regex.REVERSE):
            return found.span()
    return None


def _shared_opening(first: Sequence[str], second: Sequence[str]) -> int:
    return sum(
        1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
    )
