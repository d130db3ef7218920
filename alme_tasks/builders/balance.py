"""Even out a set, so that no rule without ears does better than chance."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from alme_tasks.builders.deaf_rules import Guesses
from alme_tasks.common.seeding import draw

STEP = "balance"
REASON = "a deaf rule would guess too many like it"
MARGIN = 0.04
"""How far from one half a rule may score."""


class Item(NamedTuple):
    """A stimulus as a deaf rule sees it."""

    flip_type: str
    guesses: Guesses
    choices: tuple[str, str]
    name: str

    @property
    def kind(self) -> str:
        """Adding a negation and removing one are each other's counterweight."""
        return "negation" if self.flip_type.startswith("negation_") else self.flip_type


def to_reverse(items: Sequence[Item], seed: int) -> set[int]:
    """The positions of half of the items: every other one of those that are most alike."""

    def likeness(at: int) -> tuple[object, ...]:
        item = items[at]
        return item.flip_type, item.guesses, item.choices, draw(seed, "reverse", item.name)

    return set(sorted(range(len(items)), key=likeness)[draw(seed, "reverse") % 2 :: 2])


def to_drop(items: Sequence[Item], seed: int) -> set[int]:
    """The positions to drop, for each rule to be near chance within each kind and over all."""
    order = sorted(range(len(items)), key=lambda at: draw(seed, "balance", items[at].name))
    by_kind = defaultdict(list)
    for at in order:
        by_kind[items[at].kind].append(at)
    dropped = {at for members in by_kind.values() for at in _surplus(items, members, slack=1)}
    return dropped | set(_surplus(items, [at for at in order if at not in dropped], slack=0))


def _surplus(items: Sequence[Item], members: Sequence[int], slack: int) -> Iterable[int]:
    cells = defaultdict(list)
    for at in members:
        cells[items[at].guesses].append(at)
    for left in range(len(members), 0, -1):
        leads = [
            sum(guesses[rule] * len(cell) for guesses, cell in cells.items())
            for rule in range(len(Guesses._fields))
        ]
        if max(map(abs, leads)) <= max(2 * MARGIN * left, slack):
            return
        harm = {
            guesses: sum(guess * lead for guess, lead in zip(guesses, leads, strict=True))
            for guesses, cell in cells.items()
            if cell
        }
        yield cells[max(harm, key=harm.__getitem__)].pop()
