"""Audio files as other programs write them."""

import io

import av
import numpy as np


class Pipe(io.BytesIO):
    """An encoder cannot go back in a pipe to write the length in its header."""

    def seekable(self):
        return False


def sweep(seconds, rate):
    """A rising tone, so that no two parts are alike."""
    times = np.arange(round(seconds * rate)) / rate
    return (0.3 * np.sin(2 * np.pi * (200 * times + 1000 * times**2 / seconds))).astype("f4")


def encode(samples, rate, container, codec, target=None):
    """The bytes of a mono file."""
    target = target or io.BytesIO()
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.sample_rate, frame.pts = rate, 0
    with av.open(target, "w", format=container) as file:
        track = file.add_stream(codec, rate, layout="mono")
        file.mux([*track.encode(frame), *track.encode(None)])
    return target.getvalue()
