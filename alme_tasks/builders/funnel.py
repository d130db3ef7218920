"""What a build read, and what each of its steps dropped and why."""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from alme_tasks.common.circuit_breaker import CircuitBreaker
from alme_tasks.common.errors import AlmeError, InputError, summarise

REQUEST_FAILED = "the request failed"
"""The one reason that a second run may cure."""
FAILURES_IN_A_ROW = 10
"""The limit of a build's circuit breakers."""


class Dropped(AlmeError):
    """Raised by a step to drop one item. The build goes on.

    Args:
        step: Which step dropped it.
        reason: Why, in words that other items share, so that it can be counted.
        detail: What is particular to this item.
    """

    code = "item_dropped"

    def __init__(self, step: str, reason: str, detail: str = "") -> None:
        super().__init__(step, reason, detail)
        self.step, self.reason, self.detail = step, reason, detail


def request_failed(breaker: CircuitBreaker, service: str, step: str, cause: str) -> Exception:
    """What to raise: `Dropped`, or once the breaker is open the error that ends a build."""
    if not breaker.is_open:
        return Dropped(step, REQUEST_FAILED, cause)
    return InputError(
        f"{FAILURES_IN_A_ROW} requests in a row to {service} failed, the last with: "
        f"{cause.rstrip('.')}. Then run again: what was paid for is cached.",
        code="failures_in_a_row",
    )


class Loss(BaseModel, frozen=True):
    step: str
    reason: str
    dropped: int


class Funnel:
    """Counts the items that a build read, and those that it dropped by step and reason."""

    def __init__(self, steps: Sequence[str]) -> None:
        self.read = 0
        self.items: list[dict[str, str]] = []
        """The dropped items that a user may want to look into."""
        self._steps = steps
        self._counts: Counter[tuple[str, str]] = Counter()

    def count(self, step: str, reason: str, items: int = 1) -> None:
        """Count items that a filter left out, of which there may be millions."""
        if items:
            self._counts[step, reason] += items

    def drop(self, item: str, why: Dropped) -> None:
        """Count an item, and list it by name."""
        self.count(why.step, why.reason)
        self.items.append(
            {"item": item, "step": why.step, "reason": why.reason, "detail": why.detail}
        )

    @property
    def losses(self) -> list[Loss]:
        """In the order of the steps, and within a step the commonest first."""
        found = [Loss(step=s, reason=r, dropped=count) for (s, r), count in self._counts.items()]
        return sorted(
            found, key=lambda loss: (self._steps.index(loss.step), -loss.dropped, loss.reason)
        )

    def nothing_left(self, cure: str) -> InputError:
        """The error for a build that kept nothing."""
        losses = sorted(self.losses, key=lambda loss: -loss.dropped)
        causes = summarise([f"{loss.dropped:,} {loss.step}: {loss.reason}" for loss in losses])
        details = [item for item in self.items if item["detail"]]
        example = (
            f" For example, {details[-1]['item']}: {details[-1]['detail'].rstrip('.')}."
            if details
            else ""
        )
        return InputError(f"Nothing is left of the {self.read:,} read ({causes}).{example} {cure}")
