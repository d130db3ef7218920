"""Seeded reverberation, noise and a phone line, in that order."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer

from alme_tasks.audio.decode import Waveform
from alme_tasks.audio.noise import NOISE_KINDS, generated_noise, recorded_noise, recordings
from alme_tasks.audio.phone import LINES, lost_packets, through_phone, without_packets
from alme_tasks.audio.rooms import reverberate
from alme_tasks.common.errors import InputError, one_of
from alme_tasks.common.paths import user_path
from alme_tasks.common.seeding import digest, generator

SNR_RANGE_DB = (-30, 50)  # quieter noise drowns in the rounding of 16-bit samples
RT60_RANGE_SECONDS = (0.1, 3.0)
PACKET_LOSS_RANGE = (0, 0.5)
_PEAK = 0.98
_OF_THE_LINE = ("line", "packet_loss")


class Degradation(BaseModel, frozen=True):
    """What is done to a clip before it is sent. The default does nothing."""

    snr_db: float | None = None
    """Power of the (reverberant) speech over that of the noise, across the whole clip."""
    noise: str | None = None
    """One of `NOISE_KINDS`, or the absolute path of a folder of recordings."""
    rt60: float | None = None
    line: str | None = None
    """One of `LINES`."""
    packet_loss: float | None = None
    """The share of 20 ms frames that are lost."""

    @model_serializer(mode="wrap")
    def _without_an_unused_line(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Inspect resumes a run by its solver's arguments, and older logs have no line."""
        fields = dump(self).items()
        return {name: value for name, value in fields if value or name not in _OF_THE_LINE}

    @classmethod
    def checked(
        cls,
        snr_db: float | None,
        noise: str | None,
        rt60: float | None,
        line: str | None = None,
        packet_loss: float | None = None,
    ) -> "Degradation":
        """From a task's parameters. An `rt60` or a `packet_loss` of 0 is none."""
        _check_range("snr_db", snr_db, SNR_RANGE_DB)
        _check_range("rt60", rt60 or None, RT60_RANGE_SECONDS)
        _check_range("packet_loss", packet_loss, PACKET_LOSS_RANGE)
        if snr_db is None and noise is not None:
            raise InputError("noise needs a level: also set snr_db, for example -T snr_db=10.")
        noise = None if snr_db is None else _noise_source(noise or NOISE_KINDS[0])
        return cls(
            snr_db=snr_db,
            noise=noise,
            rt60=rt60 or None,
            line=None if line is None else one_of("line", line.lower(), LINES),
            packet_loss=packet_loss or None,
        )

    def fingerprint(self, seed: int) -> str:
        """A hash of all that decides the result, the content of recordings included."""
        if self == Degradation():
            return ""
        line = (self.line, self.packet_loss) if self.line or self.packet_loss else ()
        if self.noise is None or self.noise in NOISE_KINDS:
            return digest(self.snr_db, self.rt60, seed, self.noise, *line)
        files = [recording.file for recording in recordings(Path(self.noise))]
        contents = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
        return digest(self.snr_db, self.rt60, seed, contents, *line)

    def apply(self, samples: Waveform, seed: int, key: str) -> Waveform:
        """Degrade a clip. The same seed and `key` give the same room and noise at every SNR.

        A silent clip has no SNR, and stays silent.
        """
        if self == Degradation() or not samples.any():
            return samples
        if self.rt60 is not None:
            samples = reverberate(samples, self.rt60, seed, generator(seed, "reverberation", key))
        if self.snr_db is not None:
            noise = self._noise(len(samples), seed, generator(seed, "noise", key))
            gain = np.sqrt(_power(samples) / _power(noise) / 10 ** (self.snr_db / 10))
            samples = samples + np.float32(gain) * noise
        if self.line or self.packet_loss:
            rng = generator(seed, "packet loss", key)
            lost = lost_packets(len(samples), self.packet_loss or 0, rng)
            samples = through_phone(samples, lost) if self.line else without_packets(samples, lost)
        # Turning speech and noise down together keeps the SNR, where clipping would not.
        return samples * np.float32(_PEAK / max(_PEAK, float(np.abs(samples).max())))

    def _noise(self, length: int, seed: int, rng: np.random.Generator) -> Waveform:
        if self.noise is None or self.noise in NOISE_KINDS:
            return generated_noise(self.noise or NOISE_KINDS[0], length, seed, rng)
        return recorded_noise(Path(self.noise), length, rng)


def _power(samples: Waveform) -> float:
    return float(np.square(samples, dtype=np.float64).mean())


def _check_range(name: str, value: float | None, bounds: tuple[float, float]) -> None:
    if value is not None and not bounds[0] <= value <= bounds[1]:
        raise InputError(f"{name}={value:g} is out of range. Use {bounds[0]} to {bounds[1]}.")


def _noise_source(noise: str) -> str:
    if noise.lower() in NOISE_KINDS:
        return noise.lower()
    folder = user_path(noise)
    if not folder.is_dir():
        raise InputError(
            f"noise={noise!r} is not valid. Use one of: {', '.join(NOISE_KINDS)}, "
            "or a folder of recordings."
        )
    recordings(folder)
    return str(folder)
