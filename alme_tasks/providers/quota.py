"""Send nothing more to a model whose quota is spent."""

from functools import partial

from anyio.lowlevel import RunVar
from inspect_ai.model import Model, ModelAPI

from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.inspect_internals.attempts import before_each_attempt, eval_run_id

# For one eval, so that the next finds a quota that has been raised. A notebook's share one loop.
_spent: RunVar[dict[tuple[ModelAPI, str | None], str]] = RunVar("spent_quotas")


def guard_quota(model: Model) -> None:
    """Fail its requests unsent once its quota is spent, even those that wait for a connection."""
    before_each_attempt(model, partial(_refuse_if_spent, model.api))


def note_spent_quota(model: Model, detail: str) -> None:
    """`detail` is the server's words."""
    _spent.set(_spent.get({}) | {(model.api, eval_run_id()): detail})


def _refuse_if_spent(api: ModelAPI) -> None:
    if (detail := _spent.get({}).get((api, eval_run_id()))) is not None:
        raise RequestFailedError("no_quota", detail)
