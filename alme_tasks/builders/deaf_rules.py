"""Rules that pick one of two choices without the audio, and how well they do on a set."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from alme_tasks.builders.wording import folded
from alme_tasks.text.normalisation import literal_words
from alme_tasks.text.parsed import parse
from alme_tasks.text.vocabulary import Role

GUESSABLE = 0.6
"""A set is guessable if a rule, or its opposite, scores above this."""
_LONGEST_RUN = 3
_NUMBERS = (Role.NUMBER, Role.ORDINAL, Role.DECIMAL)

Run = tuple[str, ...]


class Guesses(NamedTuple):
    """For each rule, 1 if it picks what was said, -1 if it picks the other, and 0 for a tie."""

    shorter: int
    more_frequent: int
    rounder: int


class DeafRules:
    """Knows how often words come in one language's sentences, as the source wrote them."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._counts: Counter[Run] = Counter()

    def learn(self, sentences: Iterable[str]) -> None:
        for sentence in sentences:
            self._counts.update(_all_runs(sentence))

    def guesses(self, said: str, other: str, sentence: str) -> Guesses:
        """The guesses at two choices. Their own sentence, which was learned, does not count."""
        own = Counter(_all_runs(sentence))
        ours, theirs = (self._frequency(choice, own) for choice in (said, other))
        shorter = len(folded(other)) - len(folded(said))
        rounder = self._roundness(said) - self._roundness(other)
        return Guesses(_sign(shorter), (ours > theirs) - (ours < theirs), _sign(rounder))

    def _roundness(self, choice: str) -> int:
        tokens = parse(choice, self._language).tokens
        return sum(_roundness(token.key) for token in tokens if token.role in _NUMBERS)

    def _frequency(self, choice: str, own: Counter[Run]) -> list[int]:
        """The count of its rarest run of words, and then of its rarest word."""
        words = _words(choice)
        return [
            min((self._counts[run] - own[run] for run in _runs(words, size)), default=0)
            for size in (min(len(words), _LONGEST_RUN), 1)
        ]


def scores(guesses: Sequence[Guesses], said_first: Sequence[bool]) -> dict[str, float]:
    """The share of stimuli that each rule gets right, where a tie counts as half."""
    shorter, frequent, rounder = (
        (1 + sum(each) / len(each)) / 2 for each in zip(*guesses, strict=True)
    )
    first = sum(said_first) / len(said_first)
    shares = {"shorter": shorter, "first": first, "more frequent": frequent, "rounder": rounder}
    return {rule: round(share, 4) for rule, share in shares.items()}


def _sign(difference: int) -> int:
    return (difference > 0) - (difference < 0)


def _roundness(number: str) -> int:
    """Higher for 100 than 50, 40, 15, 14, 1.5 and 1.4, in that order. Lone digits are alike."""
    whole, _, decimals = number.partition(".")
    digits = whole + decimals.rstrip("0")
    counted = digits.rstrip("0")
    if len(digits) < 2 or not counted:
        return 0
    return 2 * (len(whole) - len(counted)) + counted.endswith("5")


def _words(text: str) -> Run:
    return tuple(word.key for word in literal_words(text))


def _runs(words: Run, size: int) -> Iterator[Run]:
    return (words[at : at + size] for at in range(len(words) - size + 1))


def _all_runs(sentence: str) -> Iterator[Run]:
    words = _words(sentence)
    return (run for size in range(1, _LONGEST_RUN + 1) for run in _runs(words, size))
