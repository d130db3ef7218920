"""Agent files in order of right both ways, with those that the trials cannot tell apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from alme_tasks.measurement.families import AGENT
from alme_tasks.measurement.setup import Aspect
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.labels import short
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.run_set import Contrast
from alme_tasks.report.analysis.tally import Tally, paired_change
from alme_tasks.report.analysis.verdict import hears_alone
from alme_tasks.stats.corrections import ALPHA, holm

_ALIKE_IN = Aspect.MODEL | Aspect.CONDITION | Aspect.SETTING


class Place(NamedTuple):
    """One agent in a ranking."""

    agent: str
    rank: int
    """Equal figures share a rank."""
    listening: Listening
    """Over the stimuli that every agent of the ranking has."""
    tied_with: tuple[str, ...]
    """The agents from which a paired test, with Holm's correction, does not tell it."""


def rankings(found: Iterable[Listening]) -> list[list[Place]]:
    """A ranking, best first, for each model and condition under which several agents ran."""
    groups: defaultdict[object, dict[object, Listening]] = defaultdict(dict)
    controlled = (each for each in found if each.run.setup.family == AGENT and each.both_ways)
    # Of two runs of one agent, the fuller is kept.
    for each in sorted(controlled, key=lambda each: _tally(each).n_items):
        setup = each.run.setup
        alike = (setup.dataset_hash, setup.degradation_hash, setup.arm, setup.key(_ALIKE_IN))
        groups[alike][setup.words] = each
    ranked = (_ranked([*group.values()]) for group in groups.values() if len(group) > 1)
    return [places for places in ranked if places]


def ranking_verdict(places: Sequence[Place]) -> tuple[str, bool]:
    """Which agent to choose, as far as the trials say, and whether that calls for caution."""
    best, doubts = places[0], [*_doubts([place.listening for place in places])]
    # A deaf agent that asks about some values and takes the rest from the file can beat chance.
    if not (best.listening.above_chance and hears_alone(best.listening)):
        words = "the first is not shown to hear the caller"
        cure = " Add context=none, which shows it." * (best.listening.audio_only is None)
        return f"Their order is no reason to choose one: {words}.{cure}", True
    if best.tied_with:
        names = w.listed([best.agent, *best.tied_with])
        words = f"{names} are tied at the top: these stimuli are too few to tell them apart."
    else:
        words = f"{best.agent} is right both ways more often than any other agent."
    return " ".join([words, *doubts]), bool(doubts)


def _doubts(group: Sequence[Listening]) -> Iterator[str]:
    """What could explain the order, besides the agent files."""
    if any(each.failed and each.failed.hits.any() for each in group):
        yield "Some requests failed, and count against their agent."
    if any(_tally(each).unfinished for each in group):
        yield "A run is unfinished."
    pairs = (Contrast(group[0].run, each.run) for each in group[1:])
    if confounds := sorted({name for pair in pairs for name in pair.confounds} - {"prompt"}):
        yield f"The runs also differ in {w.listed(confounds)}."


def _ranked(group: list[Listening]) -> list[Place]:
    shared = reduce(set.intersection, (set(_tally(each)["item_id"]) for each in group))
    if not shared:
        return []
    agents = {
        name: each.where("item_id", shared) for name, each in zip(_names(group), group, strict=True)
    }
    rates = {name: _tally(each).rate.value for name, each in agents.items()}
    order = sorted(agents, key=lambda name: (-rates[name], name))
    pairs = list(combinations(order, 2))
    tests = [paired_change(*(_tally(agents[name]) for name in pair)).difference for pair in pairs]
    corrected = holm([test.p for test in tests])
    apart = [{*pair} for pair, p in zip(pairs, corrected, strict=True) if p < ALPHA]
    return [
        Place(
            name,
            1 + sum(rate > rates[name] for rate in rates.values()),
            agents[name],
            tuple(other for other in order if other != name and {name, other} not in apart),
        )
        for name in order
    ]


def _names(group: list[Listening]) -> list[str]:
    """The files' names, with a hash where two are the same."""
    setups = [each.run.setup for each in group]
    names = [
        " with ".join(
            filter(None, ((each.framing or "").removeprefix("custom:"), each.added_steps))
        )
        for each in setups
    ]
    counts = Counter(names)
    return [
        f"{name} ({short(setup.prompt_hash)})" if counts[name] > 1 else name
        for name, setup in zip(names, setups, strict=True)
    ]


def _tally(listening: Listening) -> Tally:
    assert listening.both_ways, "it has a control"
    return listening.both_ways
