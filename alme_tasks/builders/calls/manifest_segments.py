"""The part of a recording that a manifest's row names."""

import re
from collections.abc import Mapping
from pathlib import Path

from alme_tasks.audio.decode import (
    END_MARGIN_SECONDS,
    WHOLE,
    AudioInfo,
    Segment,
    audio_info,
    check_segment,
)
from alme_tasks.common.errors import InputError
from alme_tasks.datasets.clips import find_file
from alme_tasks.datasets.segments import ENDS, LENGTHS, SAME_LENGTH_SECONDS, STARTS

_STARTS = ("audio_start", *STARTS)
_ENDS = ("audio_end", *ENDS)
_LONE_ENDS = tuple(name for name in _ENDS if name != "stop")  # which alone may be a bus's
_CHANNELS = ("audio_channel", "channel")
_CHANNEL_NAMES = {"a": 0, "b": 1, "left": 0, "right": 1}
_CHANNEL = re.compile(r"(?:ch_?)?(-?\d{1,4})(?:[.,]0+)?")
_TIME = re.compile(r"(?:\d{1,3}:){0,2}(?:\d{1,9}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?")
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d")


class SegmentReader:
    """Reads rows' segments, and checks each against its recording."""

    def __init__(self, root: Path, channel: int | None) -> None:
        """`channel` is for the rows that name none."""
        self._root, self._channel = root, channel
        self._infos: dict[str, AudioInfo | None] = {}
        self.mixed = 0
        """Rows whose channels are mixed, since their `channel` is a word such as `caller`."""

    def read(self, clip: str, cells: Mapping[str, str]) -> tuple[Segment, set[str]]:
        """The segment and the columns that gave it. One that is not there is an `InputError`."""
        start_column, start = _time(cells, _STARTS)
        end_column, end = _time(cells, _ENDS if start_column else _LONE_ENDS)
        if start is not None and end is None:
            end_column, length = _time(cells, LENGTHS)
            end = None if length is None else round(start + length, 6)
        channel_column, channel = _channel(cells)
        segment = Segment(start or None, end, self._channel if channel is None else channel)
        if (segment == WHOLE and not channel_column) or not (info := self._info(clip)):
            return segment, set()
        used = {start_column, end_column}
        if _was_cut(segment, info.seconds):
            segment, used = Segment(channel=segment.channel if info.channels > 1 else None), set()
        elif info.channels == 1 and segment.channel == 0:
            segment = segment._replace(channel=None)
        check_segment(clip, segment, info.channels, info.seconds)
        self.mixed += bool(channel_column) and segment.channel is None and info.channels > 1
        return segment, used | ({channel_column} if segment.channel is not None else set())

    @staticmethod
    def channel_of(cells: Mapping[str, str]) -> int | None:
        return _channel(cells)[1]

    def _info(self, clip: str) -> AudioInfo | None:
        """None for a file that cannot be read, whose rows are dropped when they are chosen."""
        if clip not in self._infos:
            try:
                self._infos[clip] = audio_info(find_file(self._root / clip))
            except (InputError, OSError) as error:
                if getattr(error, "code", None) == "recording_too_long":
                    raise
                self._infos[clip] = None
        return self._infos[clip]


def _was_cut(segment: Segment, seconds: float) -> bool:
    """Whether the times only say where in another recording this whole clip was."""
    end = segment.end or 0
    length = end - (segment.start or 0)
    is_as_long = any(abs(length * unit - seconds) <= SAME_LENGTH_SECONDS for unit in (1, 0.001))
    return end > seconds + END_MARGIN_SECONDS and is_as_long


def _time(cells: Mapping[str, str], names: tuple[str, ...]) -> tuple[str, float | None]:
    """The first of these columns that is filled, and its seconds. A date is no time in a clip."""
    name = next((name for name in names if name in cells and not _DATE.match(cells[name])), "")
    if not name:
        return "", None
    if not _TIME.fullmatch(typed := cells[name]):
        raise InputError(f"{name} is {typed[:40]!r}, and not a time such as 62.5 or 1:02.5")
    parts = reversed(typed.replace(",", ".").split(":"))
    seconds = float(sum(float(part) * 60**place for place, part in enumerate(parts)))
    return name, round(seconds / 1000 if name.endswith("_ms") else seconds, 6)


def _channel(cells: Mapping[str, str]) -> tuple[str, int | None]:
    name = next((name for name in _CHANNELS if name in cells), "")
    typed = cells[name].casefold() if name else ""
    number = _CHANNEL.fullmatch(typed)
    return name, int(number[1]) if number else _CHANNEL_NAMES.get(typed)
