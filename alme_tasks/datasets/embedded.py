"""Write media embedded in a row to a file, so that no dataset is held in memory."""

import hashlib
import io
from collections.abc import Mapping

import numpy as np
import soundfile

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import cache_dir, written_whole


def media_path(value: object) -> object:
    """The path for a Hugging Face media cell (`bytes`, `array`, `path`). Others pass through."""
    if isinstance(value, Mapping):
        if not value.get("bytes") and value.get("array") is not None:
            return array_path(value["array"], value.get("sampling_rate"))
        value = value.get("bytes") or value.get("path")
    if not isinstance(value, bytes):
        return value
    return _stored(value)


def array_path(array: object, rate: object) -> str:
    """The path of a WAV file with these samples: floats up to 1, or 16-bit integers."""
    if not isinstance(rate, int | float) or not 1000 <= rate <= 1_000_000:
        raise InputError("audio that is an array needs its sampling_rate, such as 16000")
    try:
        samples = np.asarray(array)
    except ValueError:  # channels of different lengths
        samples = np.zeros(0)
    if samples.dtype.kind not in "if" or samples.ndim not in (1, 2) or not samples.size:
        raise InputError("the audio array must be a list of numbers, or one list a channel")
    if samples.ndim == 2 and len(samples) < samples.shape[1]:
        samples = samples.T
    samples = (samples / 32_768 if samples.dtype.kind == "i" else samples).astype(np.float32)
    wav = io.BytesIO()
    try:
        soundfile.write(wav, samples, round(rate), format="WAV", subtype="FLOAT")
    except soundfile.SoundFileError:
        raise InputError(f"the audio array's shape, {samples.shape}, is not of a clip") from None
    content = wav.getvalue()
    # libsndfile writes the time of day in a PEAK chunk, which would give each copy its own hash.
    stamp = content.index(b"PEAK") + 12
    return _stored(content[:stamp] + bytes(4) + content[stamp + 4 :])


def _stored(content: bytes) -> str:
    name = hashlib.sha256(content).hexdigest()
    path = cache_dir("embedded", "v1", name[:2], name)
    if not path.is_file():
        with written_whole(path) as scratch:
            scratch.write_bytes(content)
    return str(path)
