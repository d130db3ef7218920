"""Stop on SIGTERM and SIGHUP as on Ctrl-C, so that replies which were paid for are written."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from types import FrameType

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@dataclass
class Stop:
    """The signal that has asked this process to stop, if it was not Ctrl-C's."""

    by: int | None = None

    @property
    def exit_code(self) -> int:
        """As a shell gives it: 130 for Ctrl-C, and 143 for SIGTERM."""
        return 128 + (self.by or signal.SIGINT)


_stop: ContextVar[Stop | None] = ContextVar("stop", default=None)


def raise_if_stopped() -> None:
    """Call this between evals: one that is just ending swallows the interrupt."""
    if (stop := _stop.get()) and stop.by:
        raise KeyboardInterrupt


@contextmanager
def stopping_as_on_ctrl_c() -> Iterator[Stop]:
    """A signal that the program handles or ignores, as `nohup` does SIGHUP, is left to it."""
    stop, owner = _stop.get() or Stop(), os.getpid()

    def interrupt(number: int, frame: FrameType | None) -> None:
        if os.getpid() != owner:  # a model's fork, which `Pool.terminate` waits for
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        # A scheduler may send several, and a second Ctrl-C would cut the writing short.
        elif stop.by is None:
            stop.by = number
            on_ctrl_c = signal.getsignal(signal.SIGINT)  # during an eval, the event loop's
            (on_ctrl_c if callable(on_ctrl_c) else signal.default_int_handler)(signal.SIGINT, frame)

    handlers: dict[int, signal._HANDLER] = {}
    if threading.current_thread() is threading.main_thread():
        handlers = {each: interrupt for each in STOP_SIGNALS if _is(each, signal.SIG_DFL)}
        if handlers and _is(signal.SIGINT, signal.SIG_IGN):  # as in a script's background job
            handlers[signal.SIGINT] = signal.default_int_handler
    earlier = {number: signal.signal(number, handler) for number, handler in handlers.items()}
    token = _stop.set(stop)
    try:
        yield stop
    finally:
        _stop.reset(token)
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _is(number: int, handling: signal.Handlers) -> bool:
    return signal.getsignal(number) == handling
