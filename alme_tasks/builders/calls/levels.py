"""Find from a recording's loudness where there is speech, and on which channel."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alme_tasks.audio.decode import Segment, open_audio
from alme_tasks.builders.calls.sentences import MARGIN_SECONDS, PAUSE_SECONDS

_FRAME_SECONDS = 0.02
_SILENT_DB = -70
_RANGE_DB = 45
"""Sound this far under the speech is background, however much quieter the pauses are."""
_LEAST_CONTRAST_DB = 6
_QUIET_FRAMES = 15
"""A long stretch is cut where this many frames together are quietest."""
_NEAR = 0.25  # of the loudest channel's power
_MOST = 0.75  # of a word's frames
_ELSEWHERE_SECONDS = 0.2
"""A turn that has more on another channel may have its key word there."""
_PAUSE_FRAMES = 10
_REACH_SECONDS = 0.75
_NO_PAUSE_SECONDS = 0.3


class Pauses(NamedTuple):
    times: NDArray[np.float64]
    """In order, each instant that is well inside a pause."""
    step: float

    def fill(self, segment: Segment) -> bool:
        """Whether nothing is said in the segment."""
        first, stop = np.searchsorted(self.times, [segment.start or 0, segment.end or 0])
        return bool(stop - first > ((segment.end or 0) - (segment.start or 0)) / self.step - 2)

    def around(self, segment: Segment) -> Segment:
        """The segment, widened to the nearest pauses. Where none is near, it gets more margin."""
        start, end = segment.start or 0, segment.end or 0
        earlier = self.times[: np.searchsorted(self.times, start + self.step)][-1:]
        later = self.times[np.searchsorted(self.times, end - self.step) :][:1]
        start, end = start - self._margin(start - earlier), end + self._margin(later - end)
        return segment._replace(start=round(max(start, 0), 3), end=round(end, 3))

    def _margin(self, to_pause: NDArray[np.float64]) -> float:
        if not to_pause.size or to_pause[0] > _REACH_SECONDS:
            return _NO_PAUSE_SECONDS
        return float(to_pause[0]) if to_pause[0] > self.step else 0.0


class Levels(NamedTuple):
    power: NDArray[np.float32]
    """A row for each frame and a column for each channel: 1.4 MB for an hour of two."""
    frame_seconds: float

    @classmethod
    def of(cls, recording: Path) -> "Levels":
        with open_audio(recording) as reader:
            size = max(round(reader.rate * _FRAME_SECONDS), 1)
            rows, left = [], np.zeros((0, reader.channels), np.float32)
            for block in reader.blocks():
                samples = np.concatenate([left, block])
                whole, left = np.split(samples, [len(samples) - len(samples) % size])
                rows.append(whole.reshape(-1, size, reader.channels).var(axis=1))
        return cls(np.concatenate(rows), size / reader.rate)

    def is_on(self, channel: int, start: float, end: float) -> bool:
        """Whether the sound between two times is mostly this channel's."""
        frames = self.power[int(start / self.frame_seconds) : int(end / self.frame_seconds) + 1]
        loudest = frames.max(axis=1)
        heard = loudest > loudest.max(initial=0) / 100
        own = frames[heard, channel] >= _NEAR * loudest[heard]
        elsewhere = np.count_nonzero(~own) * self.frame_seconds
        return bool(heard.any() and own.mean() >= _MOST and elsewhere <= _ELSEWHERE_SECONDS)

    def pauses(self, channel: int | None) -> Pauses:
        """Where a clip can be cut without cutting a word."""
        silence = np.zeros(_PAUSE_FRAMES)  # before the recording, and after it
        sounds = np.concatenate([silence, _is_sound(self._decibels(channel)), silence], dtype=float)
        firsts = np.flatnonzero(np.convolve(sounds, np.ones(_PAUSE_FRAMES), "valid") == 0)
        return Pauses((firsts - _PAUSE_FRAMES / 2) * self.frame_seconds, self.frame_seconds)

    def speech(self, channel: int | None, longest: float) -> Iterator[Segment]:
        """The stretches of sound between pauses, each of `longest` seconds at most."""
        decibels = self._decibels(channel)
        sounding = np.flatnonzero(_is_sound(decibels))
        pauses = np.flatnonzero(np.diff(sounding) * self.frame_seconds > PAUSE_SECONDS)
        most = max(int((longest - 2 * MARGIN_SECONDS) / self.frame_seconds) - 1, 3)
        for run in np.split(sounding, pauses + 1):
            for first, last in _parts(run, decibels, most):
                start = max(first * self.frame_seconds - MARGIN_SECONDS, 0)
                end = (last + 1) * self.frame_seconds + MARGIN_SECONDS
                yield Segment(round(start, 3), round(end, 3), channel)

    def _decibels(self, channel: int | None) -> NDArray[np.float32]:
        power = self.power.mean(axis=1) if channel is None else self.power[:, channel]
        return np.asarray(10 * np.log10(power + 1e-12), np.float32)


def _is_sound(decibels: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Whether each frame stands out from the background."""
    if not (audible := decibels[decibels > _SILENT_DB]).size:
        return np.zeros(len(decibels), np.bool_)
    loud = float(np.percentile(audible, 98))
    quiet = max(float(np.percentile(decibels, 10)), loud - _RANGE_DB)
    return decibels > quiet + max((loud - quiet) / 3, _LEAST_CONTRAST_DB)


def _parts(
    run: NDArray[np.intp], decibels: NDArray[np.float32], most: int
) -> Iterator[tuple[int, int]]:
    """The first and last sounding frame of each part of a run."""
    while len(run):
        taken = len(run)
        if run[-1] - run[0] >= most:
            first, stop = run[0] + most // 3, run[0] + most
            window = decibels[first:stop]
            size = min(_QUIET_FRAMES, len(window))
            quietest = np.convolve(window, np.ones(size), "valid").argmin() + size // 2
            taken = int(np.searchsorted(run, first + quietest))
        yield int(run[0]), int(run[taken - 1])
        run = run[taken:]
