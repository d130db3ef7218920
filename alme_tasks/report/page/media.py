"""A failure's clip or image, small enough to embed: from the log, or else from the dataset."""

import base64
import io
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import numpy as np
import soundfile
from PIL import Image

from alme_tasks.audio.decode import SAMPLE_RATE, WHOLE, Segment, Waveform, decode
from alme_tasks.audio.degrade import Degradation
from alme_tasks.audio.synthesis import synthesiser
from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import PACKAGE_DIR
from alme_tasks.datasets.clips import Clip, check_sources
from alme_tasks.datasets.images import CheckedImage, check_images, upright_image
from alme_tasks.measurement.setup import Setup

BUDGET_BYTES = 5_000_000
_THUMBNAIL = (480, 360)
_MP3_COMPRESSION = 0.75
_AS_SENT = "As sent, from the log."
_FULL = "the page is at its size limit"
_MOVED = "the dataset's file has moved or changed (see --audio-root)"


class Embedded(NamedTuple):
    """A clip or an image."""

    uri: str | None
    note: str
    """Where it is from, or why there is none."""


class Origin(NamedTuple):
    """Where a trial's audio can be found."""

    logged: str | None
    """The request's audio part."""
    path: str | None
    content_hash: str | None
    synthesised: tuple[str, str, str] | None
    """The text, the language and the voice."""
    noise_key: str
    segment: Segment = WHOLE


class Media:
    """Embeds files until the page's budget is spent. It requests and synthesises nothing."""

    def __init__(self, data_root: Path | None = None) -> None:
        self._roots = [root for root in (data_root, PACKAGE_DIR) if root]
        self._left = BUDGET_BYTES

    def sound(self, origin: Origin, setup: Setup) -> Embedded:
        if not self._left:
            return Embedded(None, f"No clip: {_FULL}.")
        samples, note = _logged_clip(origin.logged), _AS_SENT
        if samples is None:
            samples, note = self._rebuilt(origin, setup)
        if samples is None:
            return Embedded(None, note)
        uri = self._embedded(_mp3(samples), "audio/mpeg")
        return Embedded(uri, note if uri else f"No clip: {_FULL}.")

    def image(self, logged: str | None, path: str, content_hash: str) -> Embedded:
        if not self._left:
            return Embedded(None, f"No image: {_FULL}.")
        picture = _logged_image(logged) or self._dataset_image(path, content_hash)
        if picture is None:
            return Embedded(None, f"No image: it is not in the log, and {_MOVED}.")
        jpeg = io.BytesIO()
        picture.thumbnail(_THUMBNAIL)
        picture.save(jpeg, "JPEG", quality=75)
        uri = self._embedded(jpeg.getvalue(), "image/jpeg")
        return Embedded(uri, "" if uri else f"No image: {_FULL}.")

    def _dataset_image(self, path: str, content_hash: str) -> Image.Image | None:
        for file, found in check_images(self._places(path)).items():
            if isinstance(found, CheckedImage) and found.content_hash == content_hash:
                return upright_image(file)
        return None

    def _rebuilt(self, origin: Origin, setup: Setup) -> tuple[Waveform | None, str]:
        try:
            samples = decode(self._file(origin, setup), *origin.segment)
        except InputError as error:
            return None, f"No clip: it is not in the log, and {error}."
        source = "From the dataset" if origin.path else "From the cache of speech"
        if not setup.degradation_hash:
            return samples, f"{source}."
        degradation = Degradation(**setup.model_dump(include=set(Degradation.model_fields)))
        with suppress(InputError, OSError):
            if degradation.fingerprint(setup.seed) == setup.degradation_hash:
                degraded = degradation.apply(samples, setup.seed, origin.noise_key)
                return degraded, f"{source}, degraded as in the trial."
        return (
            samples,
            f"{source}, and clean: the noise that the model heard could not be made again.",
        )

    def _file(self, origin: Origin, setup: Setup) -> Path:
        if origin.synthesised:
            with suppress(InputError):
                if (cached := synthesiser(setup.tts).clip_path(*origin.synthesised)).is_file():
                    return cached
            raise InputError("not in the cache of speech")
        sources = ((file, origin.segment) for file in self._places(origin.path or ""))
        for found in check_sources(sources).values():
            if isinstance(found, Clip) and found.content_hash == origin.content_hash:
                return found.path
        raise InputError(_MOVED)

    def _places(self, path: str) -> Iterator[Path]:
        """The logged path, and each tail of it under a root. The file's hash decides."""
        parts = PureWindowsPath(path).parts  # which splits at either kind of slash
        tails = (
            root.joinpath(*parts[start:]) for root in self._roots for start in range(1, len(parts))
        )
        return (place for place in (Path(path), *tails) if os.access(place, os.R_OK))

    def _embedded(self, content: bytes, media_type: str) -> str | None:
        uri = f"data:{media_type};base64,{base64.b64encode(content).decode()}"
        if len(uri) > self._left:
            self._left = 0
            return None
        self._left -= len(uri)
        return uri


def _logged(part: str | None) -> bytes:
    """Only what is in the log itself: an address there is never followed."""
    header, _, content = (part or "").partition(";base64,")
    if not header.startswith("data:"):
        raise ValueError("the log holds no media")
    return base64.b64decode(content)


def _logged_clip(part: str | None) -> Waveform | None:
    with suppress(ValueError):
        return decode(_logged(part))
    return None


def _logged_image(part: str | None) -> Image.Image | None:
    """A model is sent only upright JPEG and PNG."""
    with suppress(ValueError, OSError, SyntaxError, Image.DecompressionBombError):
        return Image.open(io.BytesIO(_logged(part)), formats=("JPEG", "PNG")).convert("RGB")
    return None


def _mp3(samples: Waveform) -> bytes:
    buffer = io.BytesIO()
    soundfile.write(
        buffer,
        np.clip(samples, -1, 1),
        SAMPLE_RATE,
        format="MP3",
        compression_level=_MP3_COMPRESSION,
        bitrate_mode="CONSTANT",
    )
    return buffer.getvalue()
