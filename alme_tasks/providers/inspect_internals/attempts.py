"""One attempt at a request: refuse it at the last moment, or keep its counts when it fails."""

from collections.abc import Callable

from inspect_ai.log._samples import _active_model_event, sample_active
from inspect_ai.model import Model, ModelUsage

from alme_tasks.providers.inspect_internals.access import required
from alme_tasks.providers.usage import record_audio_tokens


def before_each_attempt(model: Model, check: Callable[[], None]) -> None:
    """Have `check` called once a request has its connection. If it raises, nothing is sent.

    Inspect has then made no event, so the request is not counted. This replaces an earlier check.
    """
    inspects_own = required(type(model), "verify_model_apis")

    def verify() -> None:
        inspects_own(model)
        check()

    vars(model)["verify_model_apis"] = verify


def eval_run_id() -> str | None:
    """That of the `eval` call which this trial belongs to. None outside a trial."""
    sample = sample_active()
    return str(required(sample, "run_id")) if sample else None


def keep_usage(usage: ModelUsage | None, heard: int | None, spoken: int | None) -> None:
    """A failed reply is billed too, and Inspect keeps no counts for a request that raises."""
    if usage and (event := _active_model_event.get()):
        event.output.usage = usage
        record_audio_tokens(event.output, heard, spoken)
