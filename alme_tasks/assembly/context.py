"""What differs when a task is planned by `alme run`, and not on its own by `inspect eval`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from inspect_ai.model import Model, get_model

from alme_tasks.common.progress import notice
from alme_tasks.measurement.setup import Setup
from alme_tasks.providers.adapters import adapter_for
from alme_tasks.providers.adapters.asr import check_recogniser
from alme_tasks.providers.audio_window import check_clips
from alme_tasks.providers.capabilities import check_provider

_told_in_run: ContextVar[set[str] | None] = ContextVar("told_in_run", default=None)


@contextmanager
def within_run(told: Iterable[str] = ()) -> Iterator[None]:
    """Mark a run, which checks its own models, and whose tasks share their data and warnings."""
    token = _told_in_run.set(set(told))
    try:
        yield
    finally:
        _told_in_run.reset(token)


def told_in_run() -> set[str]:
    """The notices that the run has given so far."""
    return set(_told_in_run.get() or ())


def tell(message: str) -> None:
    """Give a notice, unless another task of the run already has."""
    told = _told_in_run.get()
    if told is None or message not in told:
        notice(message)
    if told is not None:
        told.add(message)


def check_active_model(*, audio: bool, images: bool = False, tools: bool = False) -> None:
    """Refuse an unfit provider while the task is planned, so that `inspect eval` exits non-zero.

    A task that a program builds ahead of its eval has no model yet. The solver checks again.
    """
    if model := _active_model():
        check_provider(model, audio=audio, images=images, tools=tools)
        adapter_for(model).record_identity()


def check_active_recogniser(setup: Setup) -> None:
    """As `check_active_model`, for what only the whole setup shows."""
    if model := _active_model():
        check_recogniser(model, setup)


def check_active_window(clips: Mapping[str, float]) -> None:
    """As `check_active_model`, for the seconds of each row's clip."""
    if model := _active_model():
        check_clips(str(model), clips)


def _active_model() -> Model | None:
    try:
        return get_model() if _told_in_run.get() is None else None
    except ValueError:
        return None
