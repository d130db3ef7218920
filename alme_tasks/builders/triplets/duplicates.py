"""Find the images that are copies of others: resized, recompressed, mirrored or a little cropped.

The paper compares embeddings. A perceptual hash needs no model, and does not find a second
photograph of the same scene.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from alme_tasks.datasets.images import upright_image

# Unrelated photographs differ in about half of a hash's bits. Among the millions of pairs in a
# large folder, the coarse hash alone would still match many by chance.
COARSE_BITS = 12  # of 64
FINE_BITS = 64  # of 256
COLOUR_LEVELS = 48  # of 255. Hashes are of grey, where two striped flags are the same.

_SIDE = 48
_TRIMS = (0.0, 0.03, 0.06, 0.09)  # from each edge

Hashes = NDArray[np.uint64]


class ImageSignature(NamedTuple):
    """Perceptual hashes, with a row for each view: the whole image, then crops and mirrors."""

    pixels: int
    coarse: Hashes
    fine: Hashes
    colours: NDArray[np.int16]
    """The mean colours of a grid of three by three."""


def image_signature(path: Path) -> ImageSignature:
    """The signature by which an image is compared. This blocks."""
    from scipy.fft import dctn

    image = upright_image(path)
    small = image.resize((2 * _SIDE, 2 * _SIDE), Image.Resampling.BOX)
    views = np.array(list(_views(small)))
    colours = views.reshape(len(views), 3, _SIDE // 3, 3, _SIDE // 3, 3).mean(axis=(2, 4))
    spectra = dctn(views.mean(axis=3), axes=(1, 2)).round(3)
    coarse, fine = _hashes(spectra[:, :8, :8]), _hashes(spectra[:, :16, :16])
    return ImageSignature(image.width * image.height, coarse[:, 0], fine, colours.astype(np.int16))


def near_copies(signatures: Sequence[ImageSignature]) -> dict[int, int]:
    """For each image that is like an earlier one that is kept, that one's index.

    Every pair's coarse hashes are compared, which costs less than decoding the images until
    there are about a million.
    """
    coarse = np.array([signature.coarse for signature in signatures]).T.copy()
    copies: dict[int, int] = {}
    for index, signature in enumerate(signatures):
        # Either may be the cropped one.
        ours = np.bitwise_count(coarse[:1, :index] ^ signature.coarse[:, None])
        theirs = np.bitwise_count(coarse[:, :index] ^ signature.coarse[0])
        alike = np.flatnonzero(np.minimum(ours, theirs).min(axis=0) <= COARSE_BITS)
        for earlier in map(int, alike):
            other = signatures[earlier]
            if earlier not in copies and (_holds(signature, other) or _holds(other, signature)):
                copies[index] = earlier
                break
    return copies


def _holds(one: ImageSignature, other: ImageSignature) -> bool:
    """Whether a view of one image is the whole of the other."""
    same_shapes = np.bitwise_count(one.fine ^ other.fine[0]).sum(axis=1) <= FINE_BITS
    same_colours = np.abs(one.colours - other.colours[0]).max(axis=(1, 2, 3)) <= COLOUR_LEVELS
    return bool((same_shapes & same_colours).any())


def _views(image: Image.Image) -> Iterator[NDArray[np.float64]]:
    for trim in _TRIMS:
        near, far = image.width * trim, image.width * (1 - trim)
        middle = image.resize((_SIDE, _SIDE), Image.Resampling.LANCZOS, (near, near, far, far))
        view = np.asarray(middle, dtype=float)
        yield from (view, view[:, ::-1])


def _hashes(spectra: NDArray[np.float64]) -> Hashes:
    """Which of each view's spatial frequencies are above their median: pHash."""
    flat = spectra.reshape(len(spectra), -1)
    return np.packbits(flat > np.median(flat, axis=1, keepdims=True), axis=1).view(np.uint64)
