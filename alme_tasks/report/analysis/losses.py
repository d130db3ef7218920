"""Trials that gave no answer, by language. A small share of a run can be all of one language."""

import pandas as pd
from scipy.stats import fisher_exact

from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.tally import in_order
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.corrections import ALPHA

_MARGIN = 0.05


def failed_by_language(run: Run) -> pd.DataFrame:
    """A row a language, with how many requests were `lost` and how many there were in `all`."""
    return _by_language(run.trials, "failed")


def invalid_by_language(run: Run) -> pd.DataFrame:
    """The same for invalid replies, among the trials that were answered."""
    return _by_language(run.answered, Outcome.INVALID)


def where_bunched(counts: pd.DataFrame) -> str:
    """`20 of 20 in Arabic`, for each language that lost clearly more than the better half did."""
    shares = counts["lost"] / counts["all"]
    usual_lost, usual_all = counts[shares <= shares.quantile(0.5, interpolation="lower")].sum()
    if usual_lost == usual_all:  # most languages lost everything
        usual_lost, usual_all = counts[shares < 1].sum()
    if not usual_all:
        return ""

    def stands_out(lost: int, total: int) -> bool:
        if lost / total < usual_lost / usual_all + _MARGIN:
            return lost == total
        table = [[lost, total - lost], [usual_lost, usual_all - usual_lost]]
        return lost == total or fisher_exact(table, "greater").pvalue * len(counts) < ALPHA

    bunched = [
        f"{lost:,} of {total:,} in {w.plain_name(language)}"
        for language, lost, total in counts.itertuples()
        if stands_out(lost, total)
    ]
    return w.listed(bunched) if bunched else ""


def loss_sentences(run: Run) -> list[str]:
    """Where a run's failed requests and invalid replies bunch, if they do."""
    kinds = {
        "Failed requests": failed_by_language(run),
        "Invalid replies": invalid_by_language(run),
    }
    return [
        f"{kind} bunch by language: {where}."
        for kind, counts in kinds.items()
        if (where := where_bunched(counts))
    ]


def _by_language(trials: pd.DataFrame, outcome: str) -> pd.DataFrame:
    counts = (trials["outcome"] == outcome).groupby(trials["language"]).agg(lost="sum", all="size")
    return counts.loc[in_order(counts.index)]
