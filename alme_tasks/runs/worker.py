"""One process of `--workers`: it carries out the orders on its input until that closes.

Messages both ways are pickles, on pipes that only the command and this process hold.
"""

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

from alme_tasks.common.errors import AlmeError, InputError
from alme_tasks.common.signals import stopping_as_on_ctrl_c

if TYPE_CHECKING:
    from alme_tasks.runs.execute import ShardEnd
    from alme_tasks.runs.jobs import Job

GRACE_SECONDS = 25
"""To write its log once it is told to stop. Slurm and Kubernetes allow 30."""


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


def main() -> None:
    if hasattr(signal, "pthread_sigmask"):
        # The command passes Ctrl-C on, and a second one would cut the writing short.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # A model's own code may print, or read.
    inbound, outbound = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def send(message: object) -> None:
        with suppress(BrokenPipeError):
            outbound.write(pickle.dumps(message))

    with stopping_as_on_ctrl_c() as stop:
        try:
            _serve(inbound, send)
        except KeyboardInterrupt:
            sys.exit(stop.exit_code)
        except (AlmeError, OSError) as error:
            send(Failed(_as_plain(error)))
        except Exception:
            send(Failed(RuntimeError(f"A worker failed.\n{traceback.format_exc()}")))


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
