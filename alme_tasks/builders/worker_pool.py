"""Work on many items at once, where one item's failure drops that item alone."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextvars import Context
from typing import Any, Self, TypeVar

from alme_tasks.builders.funnel import Dropped
from alme_tasks.common.progress import progress_bar

T = TypeVar("T")
R = TypeVar("R")


class WorkerPool:
    """Runs async work on many items, `workers` at a time.

    A build has one event loop, since a model's client is bound to the first that it sees. Between
    batches the loop is idle, so Ctrl-C works at once there too.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._runner = asyncio.Runner()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._runner.close()

    def map(
        self, items: Sequence[T], work: Callable[[T], Coroutine[Any, Any, R]], description: str
    ) -> list[R | Dropped]:
        """Each item's result, in the items' order whatever the scheduling."""
        results: dict[int, R | Dropped] = {}
        waiting = enumerate(items)

        async def worker() -> None:
            for index, item in waiting:
                try:
                    # Inspect keeps each request in its task's context, images and all.
                    results[index] = await asyncio.create_task(work(item), context=Context())
                except Dropped as dropped:
                    results[index] = Dropped(*dropped.args)  # Its traceback holds media too.
                bar.advance(task)

        async def run_workers() -> None:
            await asyncio.gather(*(worker() for _ in range(self._workers)))

        with progress_bar() as bar:
            task = bar.add_task(description, total=len(items))
            self._runner.run(run_workers())
        return [results[index] for index in range(len(items))]
