"""Inspect tasks that measure whether a speech model believes its ears."""

from typing import TYPE_CHECKING

# Imported first, to note the user's folder before Inspect moves to a task's own.
import alme_tasks.common.paths  # noqa: F401
from alme_tasks.common.errors import InputError
from alme_tasks.common.lazy import lazy_names

if TYPE_CHECKING:
    from alme_tasks.runs.results import RunResult, TaskResult
    from alme_tasks.runs.runner import run

__all__ = ["InputError", "RunResult", "TaskResult", "run"]
# Inspect imports this package for every eval.
__getattr__ = lazy_names(
    __name__, {"RunResult": "runs.results", "TaskResult": "runs.results", "run": "runs.runner"}
)
