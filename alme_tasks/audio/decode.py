"""Decode a clip to 16 kHz mono samples, and encode the WAV that a model receives."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from alme_tasks.common.errors import InputError

DECODER_VERSION = 1
"""Rises when the same file may be decoded differently."""
SAMPLE_RATE = 16_000
MAX_SECONDS = 600

Waveform = NDArray[np.float32]
"""Mono samples at `SAMPLE_RATE`, where 1.0 is full scale."""


def duration(clip: Path | bytes) -> float:
    """A clip's length in seconds, from its header. Refuses what `decode` would not open."""
    with _opened(clip) as sound:
        if sound.format == "FLAC":  # which cannot be decoded once it is cut short
            sound.seek(sound.frames - 1)
        return float(sound.frames / sound.samplerate)


def decode(clip: Path | bytes, start: int = 0, length: int | None = None) -> Waveform:
    """Read MP3, WAV, FLAC or Ogg, at any rate and channel count.

    `start` and `length` choose a part, in samples at `SAMPLE_RATE`.
    """
    with _opened(clip) as sound:
        rate = sound.samplerate
        if start:
            sound.seek(start * rate // SAMPLE_RATE)
        frames = -1 if length is None else math.ceil(length * rate / SAMPLE_RATE)
        channels = sound.read(frames, dtype="float32", always_2d=True)
    if not channels.size or not np.isfinite(channels).all():
        raise InputError(f"{_name(clip)} holds no usable audio")
    mono = channels[:, 0] if channels.shape[1] == 1 else channels.mean(axis=1)
    return resample(mono, rate)[:length]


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


@contextmanager
def _opened(clip: Path | bytes) -> Iterator[soundfile.SoundFile]:
    if isinstance(clip, Path) and not clip.is_file():
        raise InputError(f"{clip} does not exist")
    try:
        with soundfile.SoundFile(io.BytesIO(clip) if isinstance(clip, bytes) else clip) as sound:
            if not sound.frames:
                raise InputError(f"{_name(clip)} holds no audio")
            if sound.frames > MAX_SECONDS * sound.samplerate:
                raise InputError(f"{_name(clip)} is over the limit of {MAX_SECONDS // 60} minutes")
            yield sound
    # soundfile raises TypeError for a name that ends in .raw, which has no header.
    except (soundfile.SoundFileError, TypeError):
        raise InputError(f"{_name(clip)} cannot be decoded as MP3, WAV, FLAC or Ogg") from None


def _name(clip: Path | bytes) -> str:
    return str(clip) if isinstance(clip, Path) else "the audio"
