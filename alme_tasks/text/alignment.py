"""Whether a transcript has, at their place, the words in which two texts differ."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from alme_tasks.text.grammar import GRAMMARS, Grammar, language_code
from alme_tasks.text.normalisation import literal_words, normaliser
from alme_tasks.text.words import Word, respell

# How much of the sentence must be recognisable. A word at its place is evidence in itself. A
# negation, or the lack of one, is not: nearly any text has one or the other.
SIMILARITY_FOR_A_WORD = 0.3
SIMILARITY_FOR_POLARITY = 0.5
# How many words a place may move when the words around it are misheard.
DRIFT = 2
# In Chinese these finish a word of time: 今 alone does not tell 今天 from 今年.
TIME_UNITS = frozenset("天年月周晚早午夜季")


def words_heard(ref_text: str, conflict_text: str, transcript: str, language: str) -> bool:
    """Whether a transcript has the words of `ref_text` where `conflict_text` has others."""
    code = language_code(language)
    grammar = GRAMMARS.get(code, Grammar())
    # A flip of an inflection or an accent alone shows only in the spelling.
    for read in (normaliser(code), literal_words):
        said = read(ref_text)
        written = respell(read(conflict_text), said)
        if changes := _changes(said, written, grammar):
            heard = said if transcript == ref_text else respell(read(transcript), written, said)
            alignment = _Alignment(said, heard, grammar)
            return bool(heard) and all(alignment.holds(change) for change in changes)
    return bool(said) and said == literal_words(transcript)


def flips_polarity(ref_text: str, conflict_text: str, language: str) -> bool:
    """Whether one text has a negation that the other lacks."""
    code = language_code(language)
    grammar = GRAMMARS.get(code, Grammar())
    said = normaliser(code)(ref_text)
    changes = _changes(said, respell(normaliser(code)(conflict_text), said), grammar)
    return any(change.flips(grammar.negations) for change in changes)


@dataclass(frozen=True)
class _Change:
    """The words `said[start:end]` and what the conflict text has in their place."""

    start: int
    end: int
    said: Sequence[Word]
    written: Sequence[Word]

    @property
    def swaps_numbers(self) -> bool:
        return all(any(word.is_number for word in side) for side in (self.said, self.written))

    def flips(self, negations: Collection[str]) -> bool:
        return _count(self.said, negations) != _count(self.written, negations)


def _changes(said: list[Word], written: list[Word], grammar: Grammar) -> list[_Change]:
    """The differences that carry the flip, without those that only agree with it."""
    changes = []
    start = other = 0
    for block in Levenshtein.opcodes(_keys(said), _keys(written)).as_matching_blocks():
        if (block.a, block.b) != (start, other):
            changes.append(_Change(start, block.a, said[start : block.a], written[other : block.b]))
        start, other = block.a + block.size, block.b + block.size
    return (
        [each for each in changes if each.flips(grammar.negations)]
        or [each for each in changes if each.swaps_numbers]
        or [each for each in changes if _content(each, grammar)]
        or changes
    )


def _content(change: _Change, grammar: Grammar) -> bool:
    return not grammar.function_words.issuperset(_keys([*change.said, *change.written]))


class _Alignment:
    """A sentence and its transcript, aligned word by word."""

    def __init__(self, said: list[Word], heard: list[Word], grammar: Grammar) -> None:
        self._said, self._heard, self._grammar = said, heard, grammar
        self._match = {
            block.a + step: block.b + step
            for block in Levenshtein.opcodes(_keys(said), _keys(heard)).as_matching_blocks()
            for step in range(block.size)
        }

    def holds(self, change: _Change) -> bool:
        """Whether the transcript sides with the sentence at this change."""
        if change.flips(self._grammar.negations) or not change.said:
            return self._similarity() >= SIMILARITY_FOR_POLARITY and self._same_polarity(change)
        return self._has_words(change) and self._similarity() >= SIMILARITY_FOR_A_WORD

    def _has_words(self, change: _Change) -> bool:
        end = change.end
        end += end < len(self._said) and self._said[end].key in TIME_UNITS
        words = self._said[change.start : end]
        if change.swaps_numbers:
            words = [word for word in words if word.is_number]
        wanted = set(_keys(words)) - self._grammar.function_words or set(_keys(words))
        rivals = set(_keys(change.written)) - self._grammar.function_words - wanted
        said, heard = self._around(change.start, end)
        surplus = Counter(_keys(heard))
        surplus.subtract(_keys(said))
        says_both = bool(rivals) and all(surplus[key] > 0 for key in rivals)
        return all(surplus[key] >= 0 for key in wanted) and not says_both

    def _same_polarity(self, change: _Change) -> bool:
        # One word more on each side, as "need not" and "don't need" negate the same thing.
        start, end = max(change.start - 1, 0), min(change.end + 1, len(self._said))
        # A negation of several words, such as ありません, ends further on.
        longer = max(len(change.written) - len(change.said) - 1, 0)
        said, heard = self._around(start, end, longer)
        negations = self._grammar.negations
        negative = negations | self._grammar.negatives
        if _count(change.said, negations) > _count(change.written, negations):
            needed = negative - self._grammar.function_words  # French "ne" is often dropped.
            return _count(heard, needed) >= _count(said, needed)
        return (
            _count(heard, negative) <= _count(said, negative)
            and _runs(heard, change.written) <= _runs(said, change.written)
            and self._place_was_heard(change.start, change.end)
        )

    def _place_was_heard(self, start: int, end: int) -> bool:
        """False when the transcript skips the place or stops short of it."""
        left, right = self._anchors(start, end)
        missed, instead = right[0] - left[0] - 1, right[1] - left[1] - 1
        at_an_end = left[0] < 0 or right[0] == len(self._said)
        return 2 * instead >= missed - (not at_an_end)

    def _anchors(self, start: int, end: int) -> tuple[tuple[int, int], tuple[int, int]]:
        """The nearest words heard correctly before and after a span, as positions in both texts."""
        return (
            max((pair for pair in self._match.items() if pair[0] < start), default=(-1, -1)),
            min(
                (pair for pair in self._match.items() if pair[0] >= end),
                default=(len(self._said), len(self._heard)),
            ),
        )

    def _around(self, start: int, end: int, longer: int = 0) -> tuple[list[Word], list[Word]]:
        """A span with its misheard neighbours, and what the transcript has in their place."""
        left, right = self._anchors(start, end)
        # An end of the sentence is no landmark if a word is: a transcript may run on past it.
        landmarks = [each for each in (left, right) if each[0] in self._match] or [left, right]
        shifts = [in_heard - in_said for in_said, in_heard in landmarks]
        first, last = start - DRIFT, end + DRIFT + longer
        return (
            self._said[max(first, left[0] + 1) : min(last, right[0])],
            self._heard[max(first + min(shifts), left[1] + 1) : min(last + max(shifts), right[1])],
        )

    def _similarity(self) -> float:
        """From 0 to 1: the share of the sentence heard word for word, or letter for letter."""
        said, heard = ("".join(word.sound for word in each) for each in (self._said, self._heard))
        exact = sum(len(self._said[at].sound) for at in self._match)
        return max(exact / max(len(said), 1), Levenshtein.normalized_similarity(said, heard))


def _keys(words: Sequence[Word]) -> list[str]:
    return [word.key for word in words]


def _count(words: Sequence[Word], keys: Collection[str]) -> int:
    return sum(word.key in keys for word in words)


def _runs(words: Sequence[Word], run: Sequence[Word]) -> int:
    """How many times `run` stands in `words`."""
    keys, wanted = _keys(words), _keys(run)
    return sum(keys[at : at + len(wanted)] == wanted for at in range(len(keys))) if run else 0
