"""Conditions on the context in which a flip is allowed."""

from alme_tasks.builders.flips.patterns import Patterns
from alme_tasks.builders.flips.schema import GuardSpec
from alme_tasks.builders.flips.view import View


class Guard:
    """The conditions on what comes before a flip, on what follows it and on its sentence."""

    def __init__(self, spec: GuardSpec, patterns: Patterns) -> None:
        self._start = patterns.beside(spec.after, spec.not_after, backwards=True)
        self._end = patterns.beside(spec.before, spec.not_before)
        self._unless = patterns.anywhere(spec.unless) if spec.unless else None

    def allows_start(self, view: View, first: int) -> bool:
        """Whether a flip may start at token `first`."""
        return view.match_backwards(self._start, first) is not None

    def allows_end(self, view: View, stop: int) -> bool:
        """Whether a flip may end before token `stop`, and be in this sentence at all."""
        if not view.match(self._end, stop):
            return False
        return not (self._unless and self._unless.search(view.tagged))
