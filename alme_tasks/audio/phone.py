"""A telephone line, and the packets that a call loses."""

from functools import cache

import numpy as np
import soxr
from numpy.typing import NDArray

from alme_tasks.audio.decode import SAMPLE_RATE, Waveform, resample

LINES = ("phone",)
LINE_RATE = 8_000
BAND_HZ = (300, 3400)
PACKET_SECONDS = 0.02
MEAN_BURST_PACKETS = 3

_MU_LAW_BIAS = 132
_MU_LAW_LIMIT = 32_635


def through_phone(samples: Waveform, lost: NDArray[np.bool_]) -> Waveform:
    """The clip after a narrowband G.711 call that lost these packets, at its own length."""
    from scipy.signal import oaconvolve

    # The added sample keeps the last one of a clip whose length is odd.
    narrow = soxr.resample(np.append(samples, np.float32(0)), SAMPLE_RATE, LINE_RATE)
    in_band = oaconvolve(narrow, _band_pass(), mode="same")
    sent = mu_law(in_band / max(1.0, float(np.abs(in_band).max())))
    return resample(without_packets(sent, lost, LINE_RATE), LINE_RATE)[: len(samples)]


def mu_law(samples: NDArray[np.floating]) -> NDArray[np.float32]:
    """Samples as G.711 μ-law encodes and decodes them: 8 segments of 16 steps, and a sign."""
    biased = np.minimum(np.abs(samples) * 32_768, _MU_LAW_LIMIT) + _MU_LAW_BIAS
    step = 2 ** (np.floor(np.log2(biased)) - 4)
    decoded = (np.floor(biased / step) + 0.5) * step - _MU_LAW_BIAS
    return np.asarray(np.sign(samples) * decoded / 32_768, dtype=np.float32)


def lost_packets(length: int, share: float, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Which packets of a clip of `length` samples are lost, by Gilbert's two-state model."""
    recovers = 1 / MEAN_BURST_PACKETS
    fails = recovers * share / (1 - share)
    lost = np.zeros(length // round(PACKET_SECONDS * SAMPLE_RATE) + 1, dtype=np.bool_)
    chance = share  # a clip starts in the middle of a call
    for packet, draw in enumerate(rng.random(len(lost)).tolist()):
        lost[packet] = draw < chance
        chance = 1 - recovers if draw < chance else fails
    return lost


def without_packets(
    samples: NDArray[np.float32], lost: NDArray[np.bool_], rate: int = SAMPLE_RATE
) -> NDArray[np.float32]:
    """The samples with silence for each lost packet. Nothing conceals a loss."""
    silenced = np.repeat(lost, round(PACKET_SECONDS * rate))[: len(samples)]
    return np.where(silenced, np.float32(0), samples)


@cache
def _band_pass() -> NDArray[np.float64]:
    """A linear-phase filter, so that the clip keeps its timing."""
    from scipy.signal import firwin

    return np.asarray(firwin(129, BAND_HZ, pass_zero=False, fs=LINE_RATE))
