"""Whether a text names, denies or asks about a value, by meaning."""

from collections.abc import Sequence
from itertools import groupby

from alme_tasks.text.grammar import GRAMMARS, Grammar, language_code
from alme_tasks.text.normalisation import normaliser


def same_value(a: str, b: str, language: str) -> bool:
    """Whether two texts are one value, such as "$250.00" and "two hundred and fifty"."""
    return bool(_keys(a, language)) and _keys(a, language) == _keys(b, language)


def mentioned(text: str, values: Sequence[str], language: str) -> list[str]:
    """The values that a text names, in their given order. Of two that overlap, the longer."""
    spans = {value: _spans(text, value, language) for value in values}
    every = [span for each in spans.values() for span in each]
    return [
        value
        for value in values
        if any(
            not any(a <= start and end <= b and (a, b) != (start, end) for a, b in every)
            for start, end in spans[value]
        )
    ]


def denied(text: str, value: str, language: str) -> bool:
    """Whether a text names a value to rule it out: "not five", "seven instead of five"."""
    keys = _keys(text, language)
    denials = GRAMMARS.get(language_code(language), Grammar()).negations | {"instead"}
    spans = _spans(text, value, language)
    return any(denials.intersection(keys[max(start - 2, 0) : start]) for start, _ in spans)


def asks(text: str, language: str) -> bool:
    """Whether a text holds a question."""
    return any(mark in text for mark in "?？؟")


def _keys(text: str, language: str) -> list[str]:
    words = normaliser(language_code(language))(text)
    keys: list[str] = []
    for is_number, run in groupby(words, lambda word: word.is_number or word.key == "oh"):
        each = [word.key for word in run]
        keys += ["".join(each).replace("oh", "0")] if is_number else each
    return keys


def _spans(text: str, value: str, language: str) -> list[tuple[int, int]]:
    keys, wanted = _keys(text, language), _keys(value, language)
    size = len(wanted)
    return [(at, at + size) for at in range(len(keys)) if size and keys[at : at + size] == wanted]
