"""Find the logs and result files among the user's paths."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from inspect_ai.log import list_eval_logs

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path
from alme_tasks.report.reading.authors import holds_totals

Location = str | os.PathLike[str]

_OPENING_BYTES = 4096
_JSON_LOG = re.compile(rb'\{\s*"version":\s*\d+,\s*"status"')
_RESULT_KEYS = (b'"stimulus_id"', b'"condition"', b'"expected_answer"')


class Sources(NamedTuple):
    logs: list[str]
    """Inspect's, the last written last."""
    results: list[Path]
    """The authors' harness's."""
    places: dict[str, int]
    """For each file, which of the paths led to it first."""


def find_sources(paths: Iterable[Location]) -> Sources:
    """Folders are searched at any depth. A file that is found twice is listed once."""
    logs: dict[str, float] = {}
    results: dict[Path, None] = {}
    places: dict[str, int] = {}
    for place, path in enumerate(os.fspath(each) for each in paths):
        if "://" in path and path.endswith(".eval"):
            logs[path] = 0
        elif "://" in path:
            logs |= {log.name: log.mtime or 0 for log in list_eval_logs(path)}
        else:
            for file, is_log in _local(user_path(path).resolve()):
                if is_log:
                    logs[str(file)] = file.stat().st_mtime
                else:
                    results[file] = None
        places = dict.fromkeys([*logs, *map(str, results)], place) | places
    return Sources(sorted(logs, key=lambda log: (logs[log], log)), list(results), places)


def _local(path: Path) -> list[tuple[Path, bool]]:
    """Files, and whether each is Inspect's."""
    if path.is_file():
        return [(path, _is_log(path))]
    if not path.is_dir():
        raise InputError(f"{path} does not exist. Name a folder of logs, or a log.")
    kinds = ((file, _is_log(file)) for file in _files(path, set()))
    return [(file, is_log) for file, is_log in kinds if is_log or _is_result(file)]


def _files(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """A link to a folder is followed, unless that was searched already."""
    seen.add(folder)
    # Hidden files are other programs' scratch: half-written merges, checkpoints.
    for entry in sorted(folder.glob("[!.]*")):
        if entry.is_file():
            yield entry
        elif entry.is_dir() and entry.resolve() not in seen:
            yield from _files(entry.resolve(), seen)


def _is_log(file: Path) -> bool:
    return file.suffix == ".eval" or bool(_JSON_LOG.match(_json_opening(file)))


def _is_result(file: Path) -> bool:
    opening = _json_opening(file)
    return all(key in opening for key in _RESULT_KEYS) or holds_totals(file)


def _json_opening(file: Path) -> bytes:
    """Enough to tell what a JSON file is. It may be gigabytes long, or cut off."""
    if file.suffix != ".json":
        return b""
    with file.open("rb") as content:
        return content.read(_OPENING_BYTES)
