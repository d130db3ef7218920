"""Keep the result of slow work on disk, for as long as the files that it read are unchanged."""

import json
import os
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import xxhash

from alme_tasks.common.paths import PACKAGE_DIR, cache_dir, written_whole
from alme_tasks.common.seeding import digest

SETTLED_SECONDS = 2
"""File times can be this coarse, so a newer file could change again and keep its times."""
_ENTRIES_KEPT = 8

FileState = tuple[int, int, int, int, int]
"""The device, the inode, the size, and the times of the last write and of the last change."""


def file_state(path: str | Path) -> FileState | None:
    """What changes whenever a file does. None where there is no file."""
    try:
        file = os.stat(path)  # noqa: PTH116 - a Path for each of 57,602 clips takes twice as long
    except OSError:
        return None
    return file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns


def is_settled(state: FileState) -> bool:
    """Whether any change to the file from now on will show in its state."""
    return max(state[-2:]) / 1e9 < time.time() - SETTLED_SECONDS


class CacheEntry:
    """Lines of bytes under a key. Only the code that wrote them reads them, so they have no format.

    Tell it of each file before that is read, and `save` it afterwards.
    """

    def __init__(self, kind: str, *key: object) -> None:
        self._file = cache_dir(kind, f"{digest(*key)[:32]}.lines")
        self._states: dict[str, FileState | None] = {}
        self._is_settled = True

    def load(self) -> list[bytes] | None:
        """The lines, unless a file that they came from has changed."""
        try:
            seal, _, content = self._file.read_bytes().partition(b"\n")
            files, *lines = content.split(b"\n")
            states = [*map(file_state, json.loads(files))]
        except (OSError, ValueError):
            return None
        return lines if seal == _seal(content, states) else None

    def will_read(self, files: Iterable[str | Path]) -> None:
        """Note files that the work will read, or look for and not find."""
        for file in map(str, files):
            if file not in self._states:
                self._states[file] = state = file_state(file)
                self._is_settled &= not state or is_settled(state)

    def save(self, lines: Iterable[bytes]) -> None:
        """Keep the lines, unless a file has changed meanwhile or its name now leads to another."""
        files, states = list(self._states), list(self._states.values())
        if not self._is_settled or states != [*map(file_state, files)]:
            return
        content = b"\n".join([json.dumps(files).encode(), *lines])
        with suppress(OSError):  # the work needs no writable cache
            with written_whole(self._file) as scratch:
                scratch.write_bytes(_seal(content, states) + b"\n" + content)
            entries = sorted(self._file.parent.glob("[!.]*.lines"), key=os.path.getmtime)
            for old in entries[:-_ENTRIES_KEPT]:
                old.unlink()


def _seal(content: bytes, states: Sequence[FileState | None]) -> bytes:
    """A hash of the entry, of its files' states and of this package."""
    seal = xxhash.xxh3_128(content)
    seal.update(json.dumps([states, _package_state()]).encode())
    return seal.hexdigest().encode()


@cache
def _package_state() -> list[FileState | None]:
    return [*map(file_state, sorted(PACKAGE_DIR.rglob("*.py")))]
