"""Check every clip before the first request."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import xxhash

from alme_tasks.audio.decode import WHOLE, Segment
from alme_tasks.audio.survey import Survey, survey_clip, survey_segments
from alme_tasks.common.errors import CodedWarning, InputError
from alme_tasks.common.file_cache import FileState, file_state, is_settled
from alme_tasks.datasets.survey_cache import SurveyCache

ENCODER_WINDOW_SECONDS = 30
_THREADS = 4
_BATCH = 256
_CHUNK_BYTES = 2**20

Source = tuple[Path, Segment]
"""Where a clip is: its file, and the part of it."""


class Clip(NamedTuple):
    path: Path
    seconds: float
    content_hash: str
    """Of the file's bytes, and of the segment where it is not the whole."""
    segment: Segment = WHOLE
    channels: int = 1
    """Of the file."""
    silent: bool = False
    header_misleads: bool = False


_hashes: dict[Path, tuple[FileState, str]] = {}
"""Each file's state when it was hashed, and its hash. A study checks a clip for every task."""
_surveys = SurveyCache()


def check_clips(paths: Iterable[Path]) -> dict[Path, Clip | str]:
    """Each whole file's clip, or what is wrong with it."""
    checked = check_sources((path, WHOLE) for path in paths)
    return {path: clip for (path, _), clip in checked.items()}


def check_sources(sources: Iterable[Source]) -> dict[Source, Clip | str]:
    """Each source's clip, or what is wrong with it. A file is hashed once for all its segments."""
    segments = defaultdict(list)
    for path, segment in dict.fromkeys(sources):
        segments[path].append(segment)
    paths = list(segments)
    batches = [paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH)]
    checked: dict[Source, Clip | str] = {}
    with _surveys.on_disk(sum(map(len, segments.values()))):
        # Threads hide a slow disk. They would only slow the counting of packets, in Python.
        with ThreadPoolExecutor(_THREADS) as pool:
            hashed = pool.map(lambda batch: [_hashed(path) for path in batch], batches)
            files = [file for batch in hashed for file in batch]
        for path, file in zip(paths, files, strict=True):
            parts = segments[path]
            clips = [file] * len(parts) if isinstance(file, str) else _clips(*file, parts)
            checked |= {(path, part): clip for part, clip in zip(parts, clips, strict=True)}
    return checked


def find_file(path: Path) -> Path:
    """The path as the disk spells it: macOS writes é as two characters, and most others as one."""
    if str(path).isascii() or path.exists():
        return path
    folder = find_file(path.parent)
    spellings = (folder / unicodedata.normalize(form, path.name) for form in ("NFC", "NFD"))
    return next((each for each in spellings if each.exists()), folder / path.name)


def clip_warnings(clips: Iterable[Clip]) -> list[CodedWarning]:
    """Warnings of clips that can be sent, but that a model may not hear."""
    warnings, clips = [], list(clips)
    if long := [clip for clip in clips if clip.seconds > ENCODER_WINDOW_SECONDS]:
        text = (
            f"{len(long):,} clip(s) are over {ENCODER_WINDOW_SECONDS} s, such as "
            f"{_named(long[0])}. Whisper-based encoders cut them there, and some servers fail "
            "on them."
        )
        warnings.append(CodedWarning("long_clips", text))
    if silent := [clip for clip in clips if clip.silent]:
        text = (
            f"{len(silent):,} clip(s) are silent, such as {_named(silent[0])}. A model that hears "
            "nothing can only follow the text. Check the files, and any audio_channel."
        )
        warnings.append(CodedWarning("silent_clips", text))
    return warnings


def _named(clip: Clip) -> str:
    start, _, channel = clip.segment
    where = f" from {start:g} s" if start else ""
    return clip.path.name + where + ("" if channel is None else f" on channel {channel}")


def _clips(path: Path, file_hash: str, segments: Sequence[Segment]) -> list[Clip | str]:
    hashes = {segment: _segment_hash(file_hash, segment) for segment in segments}
    found: dict[Segment, Survey | str] = {
        segment: known for segment in segments if (known := _surveys.get(hashes[segment]))
    }
    if parts := [segment for segment in segments if segment not in found and segment != WHOLE]:
        try:
            found |= survey_segments(path, parts)
        except InputError as error:
            found |= dict.fromkeys(parts, str(error))
    if WHOLE in segments and WHOLE not in found:
        try:
            found[WHOLE] = survey_clip(path)
        except InputError as error:
            found[WHOLE] = str(error)

    def clip(segment: Segment) -> Clip | str:
        if isinstance(survey := found[segment], str):
            return survey
        _surveys.add(hashes[segment], survey)
        return Clip(path, content_hash=hashes[segment], segment=segment, **survey._asdict())

    return [clip(segment) for segment in segments]


def _segment_hash(file_hash: str, segment: Segment) -> str:
    if segment == WHOLE:
        return file_hash
    start, end = float(segment.start or 0), segment.end and float(segment.end)
    return xxhash.xxh3_64_hexdigest(f"{file_hash} {start} {end} {segment.channel}".encode())


def _hashed(named: Path) -> tuple[Path, str] | str:
    """The file and the hash of its bytes, or why it cannot be read."""
    try:
        if not (path := find_file(named)).is_file():
            return f"{named} does not exist"
        state = file_state(path)
        if (earlier := _hashes.get(path)) and earlier[0] == state:
            return path, earlier[1]
        is_safe_to_keep = state and is_settled(state)
        content_hash = _file_hash(path)
    except OSError as error:
        return str(error)
    if state and is_safe_to_keep:
        _hashes[path] = state, content_hash
    return path, content_hash


def _file_hash(path: Path) -> str:
    # On a CPU without SHA instructions, SHA-256 would take as long as all the rest.
    content = xxhash.xxh3_64()
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(_CHUNK_BYTES):
            content.update(chunk)
    return content.hexdigest()
