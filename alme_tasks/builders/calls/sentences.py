"""Join timed words into sentences that fit a clip."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from alme_tasks.audio.decode import Segment
from alme_tasks.builders.calls.words import Word
from alme_tasks.text.normalisation import UNSPACED
from alme_tasks.text.parsed import parse

PAUSE_SECONDS = 1.0
MARGIN_SECONDS = 0.25
_LEAST_MARGIN_SECONDS = 0.1
"""Even into the next word: times are rough, and a clipped word does more harm than a stray one."""
_COMMA_AS_SECONDS = 0.3

_SENTENCE_END = regex.compile(r"[.?!。？！؟…][\"'”’»)」]*$")
_ABBREVIATION = regex.compile(
    r"(?:^| )(?:(?i:mr|mrs|ms|dr|st|prof|nr|sra?|mme|sig|dott)"
    r"|(?:\p{L}\.)*\p{Lu}|(?:\p{L}\.)+\p{L})\.$"
)
_COMMA = regex.compile(r"[,;:，、؛،]$")
_UNSPACED_EDGE = regex.compile(rf"[{UNSPACED}ー。、，？！]")
_CONTINUES = regex.compile(r"[.,:-]\d|-\p{L}|[%.,?!]+$")  # Whisper writes $42.50 as $42 and .50
_NOT_SPEECH = regex.compile(r"\[[^\[\]]{0,80}\]|\([^()\d]{0,80}\)|[♪♫]")

Span = tuple[int, int]


class Sentence(NamedTuple):
    text: str
    segment: Segment
    speaker: str | None = None
    doubted: tuple[Span, ...] = ()
    """The characters of `text` that its recogniser was unsure of."""
    is_rough: bool = False
    """Whether a turn's times gave its start or its end."""


class Limits(NamedTuple):
    seconds: float
    words: int
    min_confidence: float


def sentences(words: Sequence[Word], language: str, limits: Limits) -> Iterator[Sentence]:
    """Cut at sentence ends, pauses and changes of speaker, and again where that is too long."""
    by_channel = defaultdict(list)
    for word in words:
        by_channel[word.channel].append(word)
    for channel, own in by_channel.items():
        for first, stop in _runs(own):
            for start, end in _fitted(own, first, stop, language, limits):
                text, doubted = _written(own[start:end], limits.min_confidence)
                if text:
                    segment = Segment(*_with_margins(own, start, end), channel)
                    is_rough = own[start].is_turn or own[end - 1].is_turn
                    yield Sentence(text, segment, own[start].speaker, doubted, is_rough)


def _runs(words: Sequence[Word]) -> Iterator[Span]:
    breaks = (at for at, pair in enumerate(pairwise(words), 1) if _are_apart(*pair))
    return pairwise([0, *breaks, len(words)])


def _are_apart(one: Word, other: Word) -> bool:
    return (
        one.speaker != other.speaker
        or other.start - one.end > PAUSE_SECONDS
        or other.start < one.start
        or any(_NOT_SPEECH.fullmatch(word.text.rstrip(".,?!")) for word in (one, other))
        or bool(_SENTENCE_END.search(one.text) and not _ABBREVIATION.search(one.text[-20:]))
    )


def _fitted(
    words: Sequence[Word], first: int, stop: int, language: str, limits: Limits
) -> Iterator[Span]:
    """Parts of a run that are within the limits, cut at its longest pauses and its commas."""
    while first < stop:
        latest = words[first].start + limits.seconds - 2 * MARGIN_SECONDS
        end, count = first + 1, len(words[first].text.split())
        while end < stop and words[end].end <= latest:
            if (count := count + len(words[end].text.split())) > limits.words:
                break
            end += 1
        if end < stop:
            places = range(first + 1 + (end - first) // 3, end + 1)
            end = max(places, key=lambda at: (*_fitness(words[at - 1], words[at], language), at))
        yield first, end
        first = end


def _fitness(one: Word, other: Word, language: str) -> tuple[bool, float]:
    """Of a cut between two words. One inside a number would leave half a value."""
    edges = one.text.split()[-1], other.text.split()[0]
    is_inside = _CONTINUES.match(other.text) or all(parse(e, language).numerals for e in edges)
    pause = other.start - one.end + _COMMA_AS_SECONDS * bool(_COMMA.search(one.text))
    return not is_inside, round(pause, 2)


def _with_margins(words: Sequence[Word], first: int, stop: int) -> tuple[float, float]:
    start, end = words[first].start, max(word.end for word in words[first:stop])
    before = start - words[first - 1].end if first else MARGIN_SECONDS
    after = words[stop].start - end if stop < len(words) else MARGIN_SECONDS
    before, after = (
        min(max(gap, _LEAST_MARGIN_SECONDS), MARGIN_SECONDS) for gap in (before, after)
    )
    return round(max(start - before, 0), 3), round(end + after, 3)


def _written(words: Sequence[Word], min_confidence: float) -> tuple[str, tuple[Span, ...]]:
    text, doubted = "", []
    for word in words:
        said = " ".join(_NOT_SPEECH.sub(" ", word.text).split())
        if said != word.text and not any(map(str.isalnum, said)):
            continue
        if text and not (_CONTINUES.match(said) or _UNSPACED_EDGE.search(text[-1] + said[0])):
            text += " "
        # A turn with [inaudible] or [PII] inside it does not say all that is heard.
        has_hole = said not in word.text
        if has_hole or (word.confidence is not None and word.confidence < min_confidence):
            doubted.append((len(text), len(text) + len(said)))
        text += said
    return text, tuple(doubted)
