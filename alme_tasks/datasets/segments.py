"""The fields that make a row's clip a part of its recording, and columns that only look so."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from alme_tasks.audio.decode import Segment
from alme_tasks.datasets.clips import Clip

SEGMENT_FIELDS = ("audio_start", "audio_end", "audio_channel")

STARTS = (
    *("start", "start_time", "starttime", "start_sec", "start_seconds", "begin", "begin_time"),
    *("offset", "start_ms", "offset_ms"),
)
ENDS = ("end", "end_time", "endtime", "end_sec", "end_seconds", "stop", "end_ms")
LENGTHS = ("duration", "duration_ms")
"""The columns by which other programs name a segment, in seconds unless they end in `_ms`."""
_LOOKALIKES = frozenset((*STARTS, *ENDS, "channel"))
SAME_LENGTH_SECONDS = 0.5

Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Segmented(BaseModel, frozen=True):
    """A row or a trial whose clip may be a part of its recording."""

    audio_start: Seconds | None = None
    audio_end: Seconds | None = None
    audio_channel: Annotated[int, Field(ge=0)] | None = None

    @property
    def segment(self) -> Segment:
        return Segment(self.audio_start or None, self.audio_end, self.audio_channel)

    @field_validator(*SEGMENT_FIELDS, mode="before")
    @classmethod
    def _nan_is_empty(cls, value: object) -> object:
        """As pandas writes an empty cell of a column of numbers."""
        return None if value != value else value

    @model_validator(mode="after")
    def _ends_after_its_start(self) -> Self:
        start = self.audio_start or 0
        if self.audio_end is not None and self.audio_end <= start:
            raise ValueError(f"audio_end, {self.audio_end:g}, must be after audio_start, {start:g}")
        return self


def segment_fields(segment: Segment) -> dict[str, object]:
    """A segment as the fields of a row or a trial."""
    return dict(zip(SEGMENT_FIELDS, segment, strict=True))


def unread_columns(fields: Mapping[str, object]) -> dict[str, object]:
    """A record's filled columns by which other programs name a segment."""
    if _LOOKALIKES.isdisjoint(fields):
        return {}
    names = fields.keys() & {*_LOOKALIKES, *LENGTHS}
    return {name: fields[name] for name in names if fields[name] not in (None, "")}


def would_matter(unread: Mapping[str, object], clip: Clip) -> list[str]:
    """Those of a row's unread columns that would give it another clip."""
    mixes = "channel" in unread and clip.channels > 1 and clip.segment.channel is None
    times = sorted(unread.keys() - {"channel"})
    is_uncut = clip.segment.start is None and clip.segment.end is None
    return (times if times and is_uncut and _cuts(unread, clip.seconds) else []) + [
        "channel"
    ] * mixes


def _cuts(unread: Mapping[str, object], seconds: float) -> bool:
    """Not where they span the clip's own length, and so only say where it was cut from."""
    start, end, length = (_time(unread, names) for names in (STARTS, ENDS, LENGTHS))
    if end is not None:
        length = end - (start or 0)
    if length is None:
        return 0 < (start or 0) < seconds
    return all(abs(length * unit - seconds) > SAME_LENGTH_SECONDS for unit in (1, 0.001))


def _time(unread: Mapping[str, object], names: tuple[str, ...]) -> float | None:
    """The first of these columns, as a number or from `1:02.5`."""
    typed = next((str(unread[name]) for name in names if name in unread), "")
    try:
        parts = [float(part) for part in typed.replace(",", ".").split(":")[-3:]]
    except ValueError:
        return None
    return float(sum(part * 60**place for place, part in enumerate(reversed(parts))))
