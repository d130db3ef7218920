"""Check that audio reaches a model, before a run is paid for.

A server that drops audio silently gives a TDR near 100% that looks like a finding.
"""

from inspect_ai.model import Model

from alme_tasks.common.errors import AlmeError
from alme_tasks.common.progress import notice
from alme_tasks.runs.check.probe import OnEnd, check_hearing
from alme_tasks.runs.check.verdict import Result

__all__ = ["CheckFailedError", "Result", "check_hearing", "ensure_hears"]


class CheckFailedError(AlmeError, RuntimeError):
    """The model failed the hearing check. `alme` prints the message and exits with 1."""

    code = "check_failed"


def ensure_hears(model: Model, *, by_transcript: bool = False, on_end: OnEnd | None = None) -> None:
    """Raise `CheckFailedError` unless the model hears or may hear. Call it outside any eval."""
    result = check_hearing(model, by_transcript=by_transcript, on_end=on_end)
    if result.failed:
        raise CheckFailedError(f"{model}: {result}")
    notice(f"{'Warning: ' if result.verdict == 'inconclusive' else ''}{model}: {result}")
