"""Where the user's files and our caches are."""

import os
import uuid
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from contextvars import ContextVar
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE_DIR = Path(__file__).resolve().parent.parent
_DIR_AT_IMPORT = Path.cwd()
_command_dir: ContextVar[Path | None] = ContextVar("command_dir", default=None)


def user_path(path: str | os.PathLike[str]) -> Path:
    """An absolute path, where a relative one starts from the folder of the user's command."""
    here = _command_dir.get() or Path.cwd()
    # Inspect moves into a task file's folder while it builds the task. After `pip install .`,
    # that is the clone's copy of this package, and not the one that was imported.
    among_tasks = here.name == PACKAGE_DIR.name and (here / "_registry.py").is_file()
    start = _DIR_AT_IMPORT if among_tasks else here
    return Path(os.path.normpath(start / Path(path).expanduser()))


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """Move to a folder, while `user_path` still starts from that of the user's command."""
    token = _command_dir.set(user_path(""))
    try:
        with chdir(folder):
            yield
    finally:
        _command_dir.reset(token)


def cache_dir(*parts: str) -> Path:
    """A folder under `ALME_CACHE_DIR`, else the platform's cache. It may not exist yet."""
    chosen = os.environ.get("ALME_CACHE_DIR")
    return (user_path(chosen) if chosen else user_cache_path("alme-tasks")).joinpath(*parts)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Give a scratch file that becomes `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
