"""What every source gives the stimulus builder: utterances, by language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from alme_tasks.audio.decode import WHOLE, Segment

ASR_COLUMNS = ("asr_text", "asr_transcript", "hypothesis", "pred_text")


class GivenValue(NamedTuple):
    """A value that a manifest says was spoken, and perhaps the one to write instead."""

    slot: str = ""
    said: str = ""
    written: str = ""


class Utterance(NamedTuple):
    text: str
    clip: str = ""
    """The recording, as the source names it. A bare sentence has none."""
    speaker: str = ""
    segment: Segment = WHOLE
    doubted: tuple[tuple[int, int], ...] = ()
    """The spans of `text` that its recogniser was unsure of."""
    by_asr: bool = False
    """Whether the build's own recogniser wrote `text`."""
    columns: tuple[tuple[str, str], ...] = ()
    """A manifest's other columns, each with its value as JSON."""
    given: GivenValue = GivenValue()
    """Without a transcript, `text` is this value."""
    recognised: str = ""
    """What the user's recogniser wrote, whose errors can be the conflicting text."""

    @property
    def key(self) -> str:
        """A clip is used once, or once for each slot that has a given value."""
        return f"{self.name} {self.given.slot}" if self.given.slot else self.name

    @property
    def name(self) -> str:
        """A segment is named as a browser takes it: `call.wav#t=61.2,64.9&channel=1`."""
        if self.segment == WHOLE:
            return self.clip or self.text
        start, end, channel = self.segment
        times = ",".join(f"{time:.10g}" for time in (start or 0, end) if time is not None)
        return f"{self.clip}#t={times}" + ("" if channel is None else f"&channel={channel}")


@dataclass(frozen=True)
class Corpus:
    """The utterances of one language. They are read when needed, so one corpus is in memory."""

    kind: Literal["Common Voice", "manifest", "sentences", "calls"]
    language: str
    root: Path
    """The folder that clips are relative to."""
    read: Callable[[], Iterable[Utterance]]
    notes: Sequence[str] = ()
    """What the card should say of the whole source."""
