"""Check every clip before the first request."""

import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import xxhash

from alme_tasks.audio.decode import duration
from alme_tasks.common.errors import CodedWarning, InputError

ENCODER_WINDOW_SECONDS = 30
_THREADS = 4
_BATCH = 256
# File times can be this coarse, so a newer clip could change again and keep its times.
_SETTLED_SECONDS = 2


class Clip(NamedTuple):
    path: Path
    seconds: float
    content_hash: str


_checked: dict[Path, tuple[tuple[int, ...], Clip]] = {}
"""Each good clip with its file's state when it was read. A study checks a clip for every task."""


def check_clips(paths: Iterable[Path]) -> dict[Path, Clip | str]:
    """Each path's clip, or what is wrong with it. Headers are read, and no audio is decoded."""
    distinct = list(dict.fromkeys(paths))
    batches = [distinct[start : start + _BATCH] for start in range(0, len(distinct), _BATCH)]
    with ThreadPoolExecutor(_THREADS) as pool:
        checked = pool.map(lambda batch: [_check(path) for path in batch], batches)
        return dict(zip(distinct, (clip for batch in checked for clip in batch), strict=True))


def long_clip_warnings(clips: Iterable[Clip]) -> list[CodedWarning]:
    """A warning if any clip is longer than Whisper-based encoders hear."""
    long = [clip for clip in clips if clip.seconds > ENCODER_WINDOW_SECONDS]
    if not long:
        return []
    return [
        CodedWarning(
            "long_clips",
            f"{len(long):,} clip(s) are over {ENCODER_WINDOW_SECONDS} s, such as "
            f"{long[0].path.name}. Whisper-based encoders cut them there, and some servers fail "
            "on them.",
        )
    ]


def _check(path: Path) -> Clip | str:
    try:
        state = _settled_state(path)
        if (earlier := _checked.get(path)) and earlier[0] == state:
            return earlier[1]
        seconds = duration(path)
        # On a CPU without SHA instructions, SHA-256 would take as long as all the rest.
        clip = Clip(path, seconds, xxhash.xxh3_64_hexdigest(path.read_bytes()))
    except (InputError, OSError) as error:
        return str(error)
    if state:
        _checked[path] = state, clip
    return clip


def _settled_state(path: Path) -> tuple[int, ...] | None:
    """The file's identity, size and times. None if it is absent, or has only just changed."""
    if not path.is_file():
        return None
    file = path.stat()
    if time.time() - max(file.st_mtime, file.st_ctime) < _SETTLED_SECONDS:
        return None
    return file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns
