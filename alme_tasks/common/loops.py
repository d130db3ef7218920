"""Run asynchronous work from ordinary code, in a script or in a notebook."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

import anyio

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def run_to_end(work: Callable[[*Arguments], Awaitable[T]], *arguments: *Arguments) -> T:
    """The work's result. A notebook's thread already has an event loop, so it needs another."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(lambda: anyio.run(work, *arguments)).result()
    return anyio.run(work, *arguments)
