"""One process of `--workers`: it carries out the orders on its input until that closes.

Messages both ways are pickles, on pipes that only the command and this process hold.
"""

import atexit
import gc
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING, Any, NamedTuple
from weakref import WeakSet

from alme_tasks.common.errors import AlmeError, InputError
from alme_tasks.common.signals import stopping_as_on_ctrl_c

if TYPE_CHECKING:
    from alme_tasks.runs.execute import ShardEnd
    from alme_tasks.runs.jobs import Job

GRACE_SECONDS = 25
"""To write its log once it is told to stop. Slurm and Kubernetes allow 30."""
_own_pipes: WeakSet[IO[bytes]] = WeakSet()


class Briefing(NamedTuple):
    jobs: list["Job"]
    told: set[str]
    """The notices that the command has given, which a worker does not repeat."""


class Replied(NamedTuple):
    job: int


class Ended(NamedTuple):
    end: "ShardEnd | None"


class Failed(NamedTuple):
    error: Exception


def read_messages(pipe: IO[bytes]) -> Iterator[Any]:
    """Each message, until the other process closes the pipe or dies."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def keep_from_forks(*pipes: IO[bytes] | None) -> None:
    """A pipe's closing tells of a stop or a death, so a model's forks must not hold it open."""
    _own_pipes.update(filter(None, pipes))


def _drop_own_pipes() -> None:
    for pipe in (each for each in _own_pipes if not each.closed):
        # Not `close`, which waits for a lock that another thread may have held at the fork.
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, pipe.fileno(), inheritable=False)
        os.close(nowhere)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_drop_own_pipes)


def main() -> None:
    gc.set_threshold(50_000)  # collections during the imports would find nothing
    if hasattr(signal, "pthread_sigmask"):
        # The command passes Ctrl-C on, and a second one would cut the writing short.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # A model's own code may print, or read.
    inbound, outbound = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    keep_from_forks(inbound, outbound)

    def send(message: object) -> None:
        with suppress(BrokenPipeError):
            outbound.write(pickle.dumps(message))

    atexit.register(gc.freeze)  # the command waits for this exit
    try:
        with stopping_as_on_ctrl_c() as stop:
            _serve(inbound, send)
    except KeyboardInterrupt:
        failure = None
    except (AlmeError, OSError) as error:
        failure = _as_plain(error)
    except Exception:
        failure = RuntimeError(f"A worker failed.\n{traceback.format_exc()}")
    else:
        return
    signal.signal(signal.SIGTERM, lambda *_: None)  # what the model does at exit must finish
    if failure:
        send(Failed(failure))
    sys.exit(1 if failure else stop.exit_code)


def _serve(inbound: IO[bytes], send: Callable[[object], None]) -> None:
    from alme_tasks.assembly.context import within_run
    from alme_tasks.runs.budget import Budget
    from alme_tasks.runs.execute import Executor
    from alme_tasks.runs.models import Models

    messages = read_messages(inbound)
    if (briefing := next(messages, None)) is None:
        return
    orders: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(messages, orders), daemon=True).start()
    budget = Budget(briefing.jobs)
    executor = Executor(briefing.jobs, Models(), budget, lambda job: send(Replied(job)))
    with within_run(briefing.told), budget.settling():
        while True:
            send(Ended(executor.carry_out(orders.get())))


def _listen(messages: Iterator[Any], orders: SimpleQueue[Any]) -> None:
    for order in messages:
        orders.put(order)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)


def _as_plain(error: AlmeError | OSError) -> Exception:
    """An error that any process can rebuild, and that the command treats alike."""
    if isinstance(error, InputError):
        return InputError(str(error), code=error.code)
    return OSError(str(error)) if isinstance(error, OSError) else RuntimeError(str(error))


if __name__ == "__main__":
    # By its own name, so that its messages' classes are those that the command knows.
    from alme_tasks.runs import worker

    worker.main()
