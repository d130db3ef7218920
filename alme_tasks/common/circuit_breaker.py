"""Tell a few failed requests from a service that is down or refuses the key."""

from itertools import count
from threading import Lock


class CircuitBreaker:
    """Opens for good once `limit` attempts that began one after another have all failed.

    The order is that in which attempts began, not ended. Cached attempts end at once, so in
    resumed work the few that fail would end together, and the work could never finish.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._turns = count()
        self._failed: set[int] = set()
        self._is_open = False
        self._lock = Lock()

    @property
    def is_open(self) -> bool:
        """Whether to give up."""
        return self._is_open

    def begin(self) -> int:
        """Number an attempt that starts now."""
        with self._lock:
            return next(self._turns)

    def record_failure(self, turn: int) -> None:
        """Record that the attempt which `begin` numbered `turn` has failed."""
        with self._lock:
            self._failed.add(turn)
            self._is_open = self._is_open or any(
                self._failed.issuperset(range(first, first + self._limit))
                for first in range(turn - self._limit + 1, turn + 1)
            )
