"""Find out whether a clip can be sent, and decode no more of it than that takes."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from alme_tasks.audio.decode import (
    MAX_SECONDS,
    WHOLE,
    Segment,
    audio_info,
    check_clip_length,
    check_segment,
    mixed,
    open_audio,
)
from alme_tasks.common.errors import InputError

if TYPE_CHECKING:
    from alme_tasks.audio.reader import Reader

_SILENT_PEAK = 3e-4  # -70 dB of full scale: above dither, and above A-law's smallest step
_CANCELLED = 0.01  # of the channels' mean power. Two voices on a channel each keep half.
_SMALL_BLOCK = 4096


class Survey(NamedTuple):
    seconds: float
    channels: int
    silent: bool
    header_misleads: bool = False
    """Whether version 1 of the decoder, which believed headers, may have cut it short."""


def survey_clip(path: Path) -> Survey:
    """Of a whole file. One that cannot be sent is an `InputError`."""
    with open_audio(path) as reader:
        silent = _is_silent(reader, WHOLE)
        seconds = reader.length(MAX_SECONDS)
        check_clip_length(reader.name, seconds)
        return Survey(seconds, reader.channels, silent, reader.header_misleads)


def survey_segments(path: Path, segments: Iterable[Segment]) -> dict[Segment, Survey | str]:
    """Of each segment of one recording, or what is wrong with that segment."""
    info = audio_info(path)
    found: dict[Segment, Survey | str] = {}
    # One reader for all, because it learns where an MP3's frames are as it seeks.
    with open_audio(path) as reader:
        for segment in segments:
            seconds = min(segment.end or info.seconds, info.seconds) - (segment.start or 0)
            try:
                check_segment(reader.name, segment, info.channels, info.seconds)
                check_clip_length(reader.name, seconds)
                found[segment] = Survey(seconds, info.channels, _is_silent(reader, segment))
            except InputError as error:
                found[segment] = str(error)
    return found


def _is_silent(reader: "Reader", segment: Segment) -> bool:
    """One channel is read up to its first sound. A mix is read whole, as it may cancel."""
    start = segment.start or 0
    end = segment.end or start + MAX_SECONDS
    if reader.channels == 1 or segment.channel is not None:
        blocks = reader.blocks(start, end, _SMALL_BLOCK)
        return all(np.abs(mixed(block, segment.channel)).max() < _SILENT_PEAK for block in blocks)
    peak = apart = together = 0.0
    for block in reader.blocks(start, end):
        peak = max(peak, float(np.abs(block).max()))
        apart += float(np.square(block).sum()) / reader.channels
        together += float(np.square(mixed(block, None)).sum())
    if peak >= _SILENT_PEAK and together < _CANCELLED * apart:
        raise InputError(
            f"the channels of {reader.name} cancel when they are mixed, so a model would hear "
            "next to nothing. Choose one with audio_channel, from 0, or save it as mono"
        )
    return peak < _SILENT_PEAK
