"""The distinct, readable images of a folder, and what a user's table says of them."""

import asyncio
import hashlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from alme_tasks.builders.funnel import Dropped, Funnel
from alme_tasks.builders.triplets.duplicates import ImageSignature, image_signature, near_copies
from alme_tasks.builders.worker_pool import WorkerPool
from alme_tasks.common.errors import InputError
from alme_tasks.datasets.records import check_row_count, read_records
from alme_tasks.datasets.validation import RowModel, Text, refuse_rows, validate_rows

# HEIC cannot be decoded. It is listed so that a phone's photographs are counted, not passed over.
SUFFIXES = ".jpg .jpeg .jfif .png .webp .gif .bmp .tif .tiff .avif .heic .heif".split()  # noqa: SIM905


class Picture(NamedTuple):
    id: str
    """From the file's content, so it survives a change of name."""
    name: str
    """Its path within the folder."""
    path: Path
    signature: ImageSignature


class ImageMetadata(RowModel):
    image: Text
    country: str | None = None
    category: str | None = None


def image_files(folder: Path, leave_out: Path | None) -> dict[str, Path]:
    """The images in a folder and below it, by their paths within it. Hidden ones are left out."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folder that holds your images.")
    files = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and not (leave_out and path.resolve().is_relative_to(leave_out.resolve()))
    }
    if not files:
        raise InputError(f"{folder} has no images ({', '.join(SUFFIXES)}).")
    check_row_count(folder, len(files))
    return files


def read_metadata(table: Path, names: Iterable[str]) -> dict[str, ImageMetadata]:
    """A table's rows by image, which each names by its path or by a unique file name."""
    checked = validate_rows(ImageMetadata, read_records(table, ["image"]), "image")
    checked.refuse_problems(table)
    if not any(row.country or row.category for row in checked.rows):
        raise InputError(f"{table} has nothing under the columns country and category.")
    by_file_name: dict[str, list[str]] = {}
    for name in names:
        by_file_name.setdefault(name.rpartition("/")[2], []).append(name)
    about, problems = {}, []
    for row in checked.rows:
        typed = row.image.replace("\\", "/")
        found = by_file_name.get(typed.rpartition("/")[2], [])
        found = [name for name in found if f"/{typed}".endswith(f"/{name}")] or found
        if len(found) == 1 or typed in found:
            about[typed if typed in found else found[0]] = row
        else:
            problems.append(f"{checked.places[row.image]}: {len(found)} images match {typed!r}")
    refuse_rows(table, problems, "Give each image's path within the folder.")
    return about


def distinct_pictures(files: Mapping[str, Path], pool: WorkerPool, funnel: Funnel) -> list[Picture]:
    """The images that can be read, less their copies. Of near copies, the largest is kept."""
    funnel.read += len(files)
    opened = pool.map(
        list(files), lambda name: asyncio.to_thread(_open, name, files[name]), "Reading images"
    )
    by_id: dict[str, Picture] = {}
    for name, picture in zip(files, opened, strict=True):
        if isinstance(picture, Dropped):
            funnel.drop(name, picture)
        elif (first := by_id.setdefault(picture.id, picture)) is not picture:
            funnel.drop(name, Dropped("duplicates", "an exact copy", f"of {first.name}"))
    largest_first = sorted(
        by_id.values(), key=lambda picture: (-picture.signature.pixels, picture.id)
    )
    # Not by size: ten that a service finds too large, one after another, would stop the build.
    return sorted(_without_near_copies(largest_first, funnel), key=lambda picture: picture.id)


def _open(name: str, path: Path) -> Picture:
    try:
        signature = image_signature(path)
        return Picture(hashlib.sha256(path.read_bytes()).hexdigest()[:16], name, path, signature)
    except (InputError, OSError) as error:
        raise Dropped("reading", "the image cannot be read", str(error)) from None


def _without_near_copies(pictures: Sequence[Picture], funnel: Funnel) -> list[Picture]:
    copies = near_copies([picture.signature for picture in pictures])
    for copy, kept in copies.items():
        like = Dropped("duplicates", "a near copy", f"of {pictures[kept].name}")
        funnel.drop(pictures[copy].name, like)
    return [picture for index, picture in enumerate(pictures) if index not in copies]
