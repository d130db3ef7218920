"""What every transcript is read into: timed words or turns."""

from collections.abc import Sequence
from typing import NamedTuple


class Word(NamedTuple):
    """A word, or a whole turn where the transcript times nothing smaller."""

    text: str
    start: float
    end: float
    confidence: float | None = None
    """The recogniser's own, from 0 to 1."""
    speaker: str | None = None
    channel: int | None = None
    is_turn: bool = False
    """A subtitle's cue or a recogniser's segment, whose times may be half a second off."""


class TimedTranscript(NamedTuple):
    format: str
    """As the card names it, such as `Deepgram`."""
    words: Sequence[Word]
    """In the order in which they are written, which within a channel is nearly that of time."""
    language: str | None = None
