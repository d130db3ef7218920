"""Decode audio to 16 kHz mono samples, and encode the WAV that a model receives."""

import io
import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from alme_tasks.common.errors import InputError

if TYPE_CHECKING:
    from alme_tasks.audio.reader import Reader

DECODER_VERSION = 2
"""Rises when the same file may be decoded differently."""
SAMPLE_RATE = 16_000
MAX_SECONDS = 600
MAX_RECORDING_SECONDS = 4 * 3600
AUDIO_SUFFIXES = (
    *(".wav", ".mp3", ".flac", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".webm", ".mp4", ".mov"),
    *(".mka", ".mkv", ".aif", ".aiff", ".au", ".caf", ".sph", ".w64", ".wma", ".wv"),
    *(".amr", ".3gp", ".gsm", ".g722"),
)
"""By which a recording is told from other files. Its content alone decides how it is decoded."""
END_MARGIN_SECONDS = 0.1
"""How far past its recording a segment may end, since transcripts round their times."""

Waveform = NDArray[np.float32]
"""Mono samples at `SAMPLE_RATE`, where 1.0 is full scale."""


class Segment(NamedTuple):
    """A part of a recording, in seconds. The default is all of it, with its channels mixed."""

    start: float | None = None
    end: float | None = None
    channel: int | None = None


WHOLE = Segment()
_DECODING = threading.Lock()
"""PyAV lets go of the GIL at every frame, and threads spend more on passing it than on decoding."""
if hasattr(os, "register_at_fork"):  # a fork has none of the threads that could release it
    os.register_at_fork(after_in_child=lambda: globals().update(_DECODING=threading.Lock()))


class AudioInfo(NamedTuple):
    seconds: float
    """Counted from the packets. It is within a frame or two of the decoded length."""
    channels: int
    rate: int


def decode(
    clip: Path | bytes,
    start: float | None = None,
    end: float | None = None,
    channel: int | None = None,
) -> Waveform:
    """A clip of up to 10 minutes, in any common format.

    Args:
        clip: A local file, or a file's bytes.
        start: Seconds into the recording. It is reached by seeking.
        end: Where the clip ends, if before the recording does.
        channel: The only channel to take, from 0. Otherwise they are mixed.
    """
    with open_audio(clip) as reader:
        return read_segment(reader, Segment(start, end, channel))


def read_segment(reader: "Reader", segment: Segment) -> Waveform:
    """`decode` from an open file, which is quicker for many segments of one recording."""
    blocks, length = [], 0
    with _DECODING:
        for block in _mono_blocks(reader, segment):
            blocks.append(block)
            length += len(block)
            check_clip_length(reader.name, length / reader.rate)
    return resample(np.concatenate(blocks), reader.rate)


def stream(
    recording: Path | bytes,
    start: float | None = None,
    end: float | None = None,
    channel: int | None = None,
) -> Iterator[Waveform]:
    """What `decode` gives, in blocks of a few seconds, from a recording of up to 4 hours."""
    with open_audio(recording) as reader:
        resampler, length = soxr.ResampleStream(reader.rate, SAMPLE_RATE, 1), 0
        for block in _mono_blocks(reader, Segment(start, end, channel)):
            length += len(block)
            _check_recording_length(reader.name, length / reader.rate)
            yield block if reader.rate == SAMPLE_RATE else resampler.resample_chunk(block)
        if reader.rate != SAMPLE_RATE:
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def audio_info(recording: Path | bytes) -> AudioInfo:
    """The length and channels of a recording of up to 4 hours. Almost nothing is decoded."""
    with open_audio(recording) as reader:
        seconds = reader.length(MAX_RECORDING_SECONDS)
    _check_recording_length(reader.name, seconds)
    return AudioInfo(seconds, reader.channels, reader.rate)


def duration(clip: Path | bytes) -> float:
    """The length in seconds of a clip of up to 10 minutes."""
    with open_audio(clip) as reader:
        seconds = reader.length(MAX_SECONDS)
    check_clip_length(reader.name, seconds)
    return seconds


def resample(samples: NDArray[np.float32], rate: int) -> Waveform:
    """Bring mono samples from `rate` to `SAMPLE_RATE`."""
    if rate == SAMPLE_RATE:
        return samples
    return np.asarray(soxr.resample(samples, rate, SAMPLE_RATE), dtype=np.float32)


def wav_bytes(samples: Waveform) -> bytes:
    """16-bit PCM WAV. Samples past full scale turn the whole clip down, and are not clipped."""
    headroom = max(1.0, float(np.abs(samples).max(initial=0.0)))
    pcm = np.minimum(np.rint(samples * (32768 / headroom)), 32767).astype(np.int16)
    buffer = io.BytesIO()
    soundfile.write(buffer, pcm, SAMPLE_RATE, format="WAV", subtype="PCM_16")
    return buffer.getvalue()


def open_audio(clip: Path | bytes) -> AbstractContextManager["Reader"]:
    """The file at its own rate, with its channels apart."""
    from alme_tasks.audio.reader import opened  # PyAV is slow to import

    return opened(clip)


def check_clip_length(name: str, seconds: float) -> None:
    """Refuse a clip that is past the limit."""
    if seconds > MAX_SECONDS:
        raise InputError(
            f"{name} is over the limit of {MAX_SECONDS // 60} minutes a clip. "
            "Choose less of it with audio_start and audio_end"
        )


def check_segment(name: str, segment: Segment, channels: int, seconds: float | None) -> None:
    """Refuse a segment that the recording does not hold. `seconds` is its length, if known."""
    start, end, channel = segment.start or 0, segment.end, segment.channel
    if channel is not None and not 0 <= channel < channels:
        raise InputError(
            f"{name} has no channel {channel}: it has {channels}, and audio_channel counts from 0"
        )
    if start < 0 or (end is not None and end <= start):
        raise InputError(f"{name} has no segment from {start:g} s to {end} s")
    if seconds is not None and (start >= seconds or (end or 0) > seconds + END_MARGIN_SECONDS):
        until = "" if end is None else f" to {end:.10g} s"
        raise InputError(
            f"the segment from {start:.10g} s{until} is past the end of {name}, at "
            f"{seconds:.2f} s. audio_start and audio_end are in seconds"
        )


def mixed(block: NDArray[np.float32], channel: int | None) -> NDArray[np.float32]:
    """One channel of a reader's block, or the mean of them all."""
    if channel is None and block.shape[1] > 1:
        return np.asarray(sum(block.T) / np.float32(block.shape[1]), dtype=np.float32)
    return np.ascontiguousarray(block[:, channel or 0])


def _mono_blocks(reader: "Reader", segment: Segment) -> Iterator[NDArray[np.float32]]:
    check_segment(reader.name, segment, reader.channels, None)
    start, length = segment.start or 0, 0
    for block in reader.blocks(start, segment.end):
        if not np.isfinite(block).all():
            raise InputError(f"{reader.name} holds no usable audio")
        length += len(block)
        yield mixed(block, segment.channel)
    # Twice the margin, so that no segment fails here that passed by the counted length.
    if not length or start + length / reader.rate < (segment.end or 0) - 2 * END_MARGIN_SECONDS:
        check_segment(reader.name, segment, reader.channels, reader.length(MAX_RECORDING_SECONDS))
        raise InputError(f"{reader.name} is damaged after {start + length / reader.rate:.2f} s")


def _check_recording_length(name: str, seconds: float) -> None:
    if seconds > MAX_RECORDING_SECONDS:
        hours = MAX_RECORDING_SECONDS // 3600
        raise InputError(
            f"{name} is over the limit of {hours} hours a recording. Split it",
            code="recording_too_long",
        )
