"""The rates that `alme compare` watches in a pair of runs."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from alme_tasks.measurement.measures import ADR, TDR
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.analysis.validity import valid_replies
from alme_tasks.report.gate.pairing import Pair

RIGHT_BOTH_WAYS = "right_both_ways"

Tallies = tuple[Tally, Tally]
"""BASE's and NEW's."""


def watched(pair: Pair, listening: tuple[Listening, Listening] | None) -> dict[str, Tallies]:
    """The trials of both runs, counted for each metric that can fail the gate."""
    setup, base, new = pair.new.setup, Tally.of(pair.base), Tally.of(pair.new)
    if setup.role == "question_only":  # guessing less well is no fault
        return {}
    is_conflict = setup.headline in (TDR, ADR)
    tallies = {setup.measure: counted_in_both(base, new) if is_conflict else (base, new)}
    tallies |= {each.name: (base.under(each), new.under(each)) for each in setup.family.companions}
    tallies["valid_rate"] = valid_replies(base), valid_replies(new)
    if listening and (both_ways := _both_ways(*listening)):
        tallies[RIGHT_BOTH_WAYS] = both_ways
    elif is_conflict and (base.totals.astype(bool) & _uncounted_in(new, base)).any():
        # Refusals that move to where NEW would be wrong change neither TDR nor the valid rate.
        tallies.setdefault("accuracy", (_accuracy(base), _accuracy(new)))
    return tallies


def counted_in_both(base: Tally, new: Tally) -> Tallies:
    """A trial counts only if it does in both, so that answering a hard one is no worsening."""

    def kept(own: Tally, other: Tally) -> Tally:
        keep = ~_uncounted_in(other, own) & np.isin(own.items, other.items[other.totals > 0])
        return own.counting(own.hits * keep, own.totals * keep)

    return kept(base, new), kept(new, base)


def _uncounted_in(other: Tally, own: Tally) -> NDArray[np.bool_]:
    """For each trial of `own`, whether `other` has it outside its denominator."""
    return np.isin(_trial_keys(own), _trial_keys(other)[other.totals == 0])


def _trial_keys(tally: Tally) -> NDArray[np.uint64]:
    ids = pd.util.hash_array(tally["sample_id"].to_numpy(object), categorize=False)
    return np.asarray(ids + tally["epoch"].to_numpy(np.uint64))


def _both_ways(base: Listening, new: Listening) -> Tallies | None:
    """A request that failed in NEW is wrong. One that failed in BASE must not lower the bar."""
    if not (base.both_ways and base.failed and new.both_ways):
        return None
    return base.both_ways.where(base.failed.hits == 0), new.both_ways


def _accuracy(conflict: Tally) -> Tally:
    """The share of all trials that followed the source that the model was told to trust."""
    return conflict.counting(conflict.totals - conflict.hits)
