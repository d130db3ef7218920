"""Inspect tasks that measure whether a speech model believes its ears."""

from importlib import import_module
from typing import TYPE_CHECKING

# Imported first, to note the user's folder before Inspect moves to a task's own.
import alme_tasks.common.paths  # noqa: F401
from alme_tasks.common.errors import InputError

if TYPE_CHECKING:
    from alme_tasks.runs.results import RunResult, TaskResult
    from alme_tasks.runs.runner import run

__all__ = ["InputError", "RunResult", "TaskResult", "run"]
_MODULES = {"RunResult": "results", "TaskResult": "results", "run": "runner"}


def __getattr__(name: str) -> object:
    """Load the runner on first use: Inspect imports this package for every eval."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"alme_tasks.runs.{_MODULES[name]}"), name)
