"""Noise to mix with speech: generated, or cut from the user's recordings."""

import math
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alme_tasks.audio.decode import SAMPLE_RATE, Waveform, decode
from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import generator

NOISE_KINDS = ("fluctuating", "pink", "white")
RECORDING_SUFFIXES = (".wav", ".mp3", ".flac", ".ogg")

_BED_SAMPLES = 2**19  # 33 s
_LOWEST_HZ = 80  # rumble below speech would count towards the SNR and mask nothing
_LEVEL_STEP = SAMPLE_RATE // 5
_LEVEL_SPREAD_DB = 6
_RAMP = np.linspace(0, 1, _LEVEL_STEP, endpoint=False, dtype=np.float32)
_RUN_UP = SAMPLE_RATE // 2  # the resampler distorts the first samples that it is given


class NoiseRecording(NamedTuple):
    file: Path
    length: int
    loudest: int
    """The position of its peak."""

    def excerpt(self, start: int, length: int) -> Waveform:
        """Decode only what a clip needs, so that a trial costs the same for any folder."""
        run_up = min(start, _RUN_UP)
        head = self._part(start - run_up, run_up + length)[run_up:]
        if missing := length - len(head):
            return np.concatenate([head, np.resize(self._part(0, missing), missing)])
        return head

    def _part(self, start: int, length: int) -> Waveform:
        end = (start + length) / SAMPLE_RATE if start + length < self.length else None
        return decode(self.file, start / SAMPLE_RATE, end)[:length]


def generated_noise(kind: str, length: int, seed: int, rng: np.random.Generator) -> Waveform:
    """Noise of one of `NOISE_KINDS`.

    `fluctuating` is non-stationary: a pink and a white source, whose levels wander apart
    five times a second, so that both loudness and spectrum change.
    """
    if kind != "fluctuating":
        return _excerpt(_bed(kind, seed), length, rng)
    pink = _excerpt(_bed("pink", seed), length, rng) * _wandering_level(length, rng)
    white = _excerpt(_bed("white", seed), length, rng) * _wandering_level(length, rng)
    return np.asarray(pink + 0.3 * white, dtype=np.float32)


def recorded_noise(folder: Path, length: int, rng: np.random.Generator) -> Waveform:
    """An excerpt of one of the folder's recordings, looped if it is too short."""
    listed = recordings(folder)
    recording = listed[rng.integers(len(listed))]
    excerpt = recording.excerpt(int(rng.integers(recording.length)), length)
    # Pure silence cannot be scaled to any SNR, so then start where there is sound.
    return excerpt if excerpt.any() else recording.excerpt(recording.loudest, length)


@lru_cache
def recordings(folder: Path) -> tuple[NoiseRecording, ...]:
    """The folder's recordings in a fixed order, each checked to hold sound."""
    files = sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in RECORDING_SUFFIXES and not path.name.startswith(".")
    )
    if not files:
        raise InputError(f"The noise folder {folder} holds no WAV, MP3, FLAC or Ogg file.")
    return tuple(map(_checked, files))


def _checked(file: Path) -> NoiseRecording:
    samples = decode(file)
    if not samples.any():
        raise InputError(f"The noise recording {file} is silent. Remove it.")
    return NoiseRecording(file, len(samples), int(np.abs(samples).argmax()))


@lru_cache(maxsize=4)
def _bed(colour: str, seed: int) -> Waveform:
    """A long loop of unit power, made once, so that a clip's noise costs one copy."""
    samples = generator(seed, "noise", colour).standard_normal(_BED_SAMPLES)
    if colour == "pink":
        hertz = np.fft.rfftfreq(_BED_SAMPLES, 1 / SAMPLE_RATE)
        slope = (hertz >= _LOWEST_HZ) / np.sqrt(np.maximum(hertz, _LOWEST_HZ))
        samples = np.fft.irfft(np.fft.rfft(samples) * slope)
    return np.asarray(samples / samples.std(), dtype=np.float32)


def _excerpt(source: Waveform, length: int, rng: np.random.Generator) -> Waveform:
    start = int(rng.integers(len(source)))
    head = source[start : start + length]
    return np.concatenate([head, np.resize(source[:length], length - len(head))])


def _wandering_level(length: int, rng: np.random.Generator) -> Waveform:
    """Straight lines between random gains. np.interp, which searches and is float64, is slower."""
    decibels = rng.normal(0, _LEVEL_SPREAD_DB, (math.ceil(length / _LEVEL_STEP) + 1, 1))
    gains = np.asarray(10 ** (decibels / 20), dtype=np.float32)
    return np.asarray(gains[:-1] + np.diff(gains, axis=0) * _RAMP).ravel()[:length]
