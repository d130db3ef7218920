"""Check images, and convert them to an upright JPEG or PNG that every provider takes."""

import base64
import hashlib
import io
import struct
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from inspect_ai.model import ContentImage
from PIL import ExifTags, Image, ImageCms, ImageOps

from alme_tasks.common.errors import InputError

MAX_PIXELS = 50_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")

_THREADS = 4
# Cameras and editors leave faulty tags in good pictures, and Pillow raises these on them.
_BROKEN_EXIF = (SyntaxError, TypeError, ValueError, AttributeError, struct.error)
# An image at the limit takes 200 MB, and a conversion holds two or three of those.
_converting = threading.BoundedSemaphore(2)


class CheckedImage(NamedTuple):
    path: Path
    file_bytes: int
    content_hash: str


def check_images(paths: Iterable[Path]) -> dict[Path, CheckedImage | str]:
    """Each path's image, or what is wrong with it. Each is decoded, so a cut-off file is found."""
    distinct = list(dict.fromkeys(paths))
    with ThreadPoolExecutor(_THREADS) as pool:
        return dict(zip(distinct, pool.map(_check, distinct), strict=True))


def prepare_image(path: Path) -> tuple[bytes, str]:
    """The file that a model receives, and its media type. This blocks.

    An upright, opaque JPEG or PNG goes as it is. Any other image is turned upright, laid on
    white and sent as an RGB JPEG. None is resized.
    """
    with _opened(path) as image:
        if _goes_as_it_is(image):
            return path.read_bytes(), f"image/{str(image.format).lower()}"
        converted = io.BytesIO()
        with _converting:
            _upright_rgb(image).save(converted, "JPEG", quality=95, subsampling=0)
        return converted.getvalue(), "image/jpeg"


def image_content(path: Path) -> ContentImage:
    """A message part with the prepared image. This blocks."""
    content, media_type = prepare_image(path)
    return ContentImage(image=f"data:{media_type};base64,{base64.b64encode(content).decode()}")


def upright_image(path: Path) -> Image.Image:
    """The picture as a person sees it, in RGB."""
    with _opened(path) as image, _converting:
        return _upright_rgb(image)


def _check(path: Path) -> CheckedImage | str:
    try:
        with _opened(path) as image:
            image.draft(None, (1, 1))  # A JPEG is then read to its end at an eighth of its size.
            image.load()
        with path.open("rb") as file:
            content_hash = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        return CheckedImage(path, path.stat().st_size, content_hash)
    except (InputError, OSError) as error:
        return str(error)


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    if not path.is_file():
        raise InputError(f"{path} does not exist")
    too_large = InputError(f"{path} is over the limit of {MAX_PIXELS // 10**6} megapixels")
    try:
        with Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            if image.mode in ("I", "F"):  # These have no fixed white, so they would be clipped.
                raise InputError(f"{path} has 32-bit pixels: save it with 8 or 16 bits")
            yield image
    except (InputError, PermissionError):
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, RuntimeError):  # Pillow's decoders raise all four.
        raise InputError(f"{path} cannot be decoded as an image ({', '.join(FORMATS)})") from None


def _goes_as_it_is(image: Image.Image) -> bool:
    return (
        image.format in ("JPEG", "PNG")
        and image.mode in ("RGB", "L", "P")
        and not image.has_transparency_data
        and not getattr(image, "is_animated", False)
        and _is_upright(image)
    )


def _is_upright(image: Image.Image) -> bool:
    """False too if the tags cannot be read: the server may fail on them, and they get dropped."""
    with suppress(*_BROKEN_EXIF):
        return bool(image.getexif().get(ExifTags.Base.Orientation, 1) == 1)
    return False


def _upright_rgb(image: Image.Image) -> Image.Image:
    image.load()
    with suppress(*_BROKEN_EXIF):  # The pixels are turned before the other tags are rewritten.
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I;16"):  # `convert` would clip it to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        layer, image = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        # Without the printer's profile, inks come out garish. A broken one is passed over.
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB")
                or image
            )
    return image.convert("RGB")
