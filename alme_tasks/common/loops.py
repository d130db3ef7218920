"""Start an event loop from ordinary code, even where the caller already has one."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar, TypeVarTuple

import anyio

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def run_to_end(work: Callable[[*Arguments], Awaitable[T]], *arguments: *Arguments) -> T:
    """The result of asynchronous work."""
    return _outside_loop(lambda: anyio.run(work, *arguments))


def run_evals(work: Callable[[], T]) -> T:
    """The result of work that calls Inspect's `eval`, which can share no loop but a notebook's."""
    # In a notebook it stays on this thread, so that the stop button stops the spending.
    return work() if "ipykernel" in sys.modules else _outside_loop(work)


def _outside_loop(work: Callable[[], T]) -> T:
    """Call `work`, on another thread if this one has a running loop."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        return _on_thread(work)
    return work()


def _on_thread(work: Callable[[], T]) -> T:
    result: Future[T] = Future()

    def call() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    # A pool's thread would go on sending requests after Ctrl-C, and hold up the exit.
    Thread(target=call, daemon=True).start()
    return result.result()
