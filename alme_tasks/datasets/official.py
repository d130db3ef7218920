"""The official ALME stimuli: fetched once from a pinned commit, verified and cached."""

import hashlib
import shutil
from pathlib import Path

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import cache_dir, written_whole
from alme_tasks.datasets.download import download

REPOSITORY = "jb1999/alme-benchmark"
COMMIT = "3a6492df739ea1a76d8a4c37f2b4998a0e631b0e"
STIMULI_URL = f"https://raw.githubusercontent.com/{REPOSITORY}/{COMMIT}/data/stimuli.jsonl"
STIMULI_BLOB_ID = "319399fd80fe902da19342ca835e048deaab55f1"


def official_file() -> Path:
    """Where the stimuli are, once they have been fetched."""
    return cache_dir("alme", COMMIT, "stimuli.jsonl")


def official_stimuli(local_copy: Path | None = None) -> Path:
    """The verified file in the cache, put there from `local_copy` or else by download."""
    cached = official_file()
    if local_copy is None and cached.is_file() and is_official(cached):
        return cached
    with written_whole(cached) as scratch:
        if local_copy is None:
            cure = "Without a network, copy the file here and run: alme data fetch --from FILE"
            download(STIMULI_URL, scratch, cure)
        else:
            shutil.copyfile(local_copy, scratch)
        if not is_official(scratch):
            raise InputError(
                f"{local_copy or STIMULI_URL} is not data/stimuli.jsonl of {REPOSITORY} at "
                f"{COMMIT[:8]}: its git blob id is not {STIMULI_BLOB_ID}. Fetch it again."
            )
    return cached


def is_official(file: Path) -> bool:
    """Whether the file's git blob id is that of the pinned stimuli."""
    header = f"blob {file.stat().st_size}\0".encode()
    with file.open("rb") as content:
        blob = hashlib.file_digest(content, lambda: hashlib.sha1(header, usedforsecurity=False))
    return blob.hexdigest() == STIMULI_BLOB_ID
