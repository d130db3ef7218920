"""A task's samples: all of them, or in a run only those of the shard at hand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy

from inspect_ai import Task
from inspect_ai.dataset import Dataset, MemoryDataset, Sample

_is_deferring = ContextVar("is_deferring", default=False)


class _Deferred(MemoryDataset):
    """Samples that have only their ids, which is all that Inspect reads outside its `limit`."""

    def __init__(self, whole: Sequence[Sample], ids: Sequence[str], name: str) -> None:
        super().__init__([Sample("", id=each) for each in ids], name=name, shuffled=True)
        self._whole = whole

    def filled(self, places: range) -> MemoryDataset:
        samples = list(self.samples)
        samples[places.start : places.stop] = self._whole[places.start : places.stop]
        return MemoryDataset(samples, name=self.name, shuffled=True)


def dataset_of(samples: Sequence[Sample], ids: Sequence[str], name: str) -> Dataset:
    """The dataset of a task. `samples` may make each only when it is asked for."""
    if _is_deferring.get():
        return _Deferred(samples, ids, name)
    return MemoryDataset(list(samples), name=name, shuffled=True)


@contextmanager
def deferring_samples() -> Iterator[None]:
    """A task that is built here makes no samples, and runs only through `with_samples`."""
    token = _is_deferring.set(True)
    try:
        yield
    finally:
        _is_deferring.reset(token)


def with_samples(task: Task, places: range) -> Task:
    """A copy of the task in which at least these samples are whole."""
    task = copy(task)
    if isinstance(task.dataset, _Deferred):
        task.dataset = task.dataset.filled(places)
    return task
