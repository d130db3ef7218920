"""Keep the time and memory of garbage collection from growing with a run."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Keep the collector off what exists already, which it would walk again and again."""
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        release_memory()
        gc.set_threshold(*thresholds)
        gc.unfreeze()


def release_memory() -> None:
    """An ended eval is one large cycle, and glibc keeps what each decoding thread has freed."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
