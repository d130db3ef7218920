"""Write down what a command spends, and stop it at `--max-cost`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from inspect_ai.event import Event, ModelEvent
from inspect_ai.model import Model

from alme_tasks.common.errors import InputError
from alme_tasks.cost.charges import Account, charge_of_event
from alme_tasks.cost.ledger import Ledger
from alme_tasks.cost.prices import is_listed
from alme_tasks.cost.table import as_dollars, no_price, why_unknown
from alme_tasks.cost.totals import Spending, dollars_spent
from alme_tasks.runs.jobs import Job

_NEEDS_PRICES = "--max-cost cannot be kept."


class Budget:
    """The ledgers of a command's folders. The limit is on their total, whoever spent it."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        """Read the folders, and refuse a limit that cannot be kept. Nothing is written yet."""
        settings = jobs[0].settings
        self._limit = settings.max_cost
        self._ledgers = {job.logs.folder: Ledger(job.logs.folder) for job in jobs}
        self._write_error: OSError | None = None
        self.stopped: str | None = None
        """Why the limit has stopped this command, once it has."""
        for ledger in self._ledgers.values():
            ledger.open()
        self._refuse_unused_prices(jobs, settings.prices)
        for ledger in self._ledgers.values():
            for model, price in settings.prices.items():
                ledger.set_price(model, price)
        if self._limit is not None and (pending := [job for job in jobs if job.shards_left]):
            causes = [*map(no_price, self._unpriced(pending)), *why_unknown(self.spending)]
            if causes:
                raise InputError(f"{_NEEDS_PRICES} {causes[0]}", code="unknown_price")

    @property
    def spending(self) -> list[Spending]:
        return [each for ledger in self._ledgers.values() for each in ledger.spending]

    def ledger(self, job: Job) -> Ledger:
        return self._ledgers[job.logs.folder]

    def spending_on(self, job: Job, *, with_roles: bool = False) -> list[Spending]:
        """The trials' requests to the job's own model, or to its graders too."""
        label = job.task.entry.label
        return [
            each
            for each in self.ledger(job).spending
            if each.account == (job.logs.name, label, job.model.name)
            or (
                with_roles
                and each.account.log == job.logs.name
                and each.account.task.startswith(label)
            )
        ]

    def record(self, job: Job, model: Model | None, task: str, events: Iterable[Event]) -> None:
        """Add the requests among the events of a trial, or of a hearing check."""
        ledger = self.ledger(job)
        for event in events:
            if isinstance(event, ModelEvent) and event.cache != "read":
                name = job.model.name if event.model == str(model) else event.model
                label = f"{task}, {event.role}" if event.role else task
                ledger.add([charge_of_event(event, Account(job.logs.name, label, name))])
        try:
            ledger.write()
        except OSError as error:  # Inspect would only warn of it, and go on spending.
            self._write_error = error

    def allows_more(self) -> bool:
        """Whether another trial may begin. Once it may not, `stopped` says why."""
        if self._limit is not None and not self.stopped:
            for ledger in self._ledgers.values():
                ledger.read()
            spent = dollars_spent(self.spending)
            if spent is None:
                self.stopped = f"{_NEEDS_PRICES} {next(why_unknown(self.spending))}"
            elif spent >= self._limit:
                self.stopped = (
                    f"--max-cost {as_dollars(self._limit)} is reached. Raise it to go on."
                )
        return not (self.stopped or self._write_error)

    def settle(self) -> None:
        """Write all that is left, and read what other workers have spent."""
        if self._write_error:
            raise self._write_error
        for ledger in self._ledgers.values():
            ledger.write(at_once=True)
            ledger.read(at_once=True)

    @contextmanager
    def settling(self) -> Iterator[None]:
        """Settle after the block, even one that Ctrl-C or a failed check ends."""
        try:
            yield
        finally:
            self.settle()

    def _unpriced(self, jobs: Sequence[Job]) -> Iterable[str]:
        for job in jobs:
            prices, task = self.ledger(job).prices, job.task
            media = {"audio": task.sends_audio, "images": task.record.family.sends_images}
            if job.model.name not in prices and not is_listed(job.model.name, **media):
                yield job.model.name
            yield from (
                m for m in job.role_models if not (m in prices or is_listed(m, audio=False))
            )

    def _refuse_unused_prices(self, jobs: Sequence[Job], priced: Iterable[str]) -> None:
        """A mistyped name would leave the model at its list price."""
        settings = jobs[0].settings
        known = {*settings.model, *(each.account.model for each in self.spending)}
        known |= {name for job in jobs for name in (job.model.name, *job.role_models)}
        if unused := sorted(set(priced) - known - {settings.text_model}):
            raise InputError(
                f"--price names {unused[0]}, which this run does not use. Its models are "
                f"{', '.join(sorted(known))}.",
                code="unused_price",
            )
