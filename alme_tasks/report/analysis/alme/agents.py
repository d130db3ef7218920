"""The sections on voice agents: what each did, and their ranking."""

from collections.abc import Iterator
from itertools import groupby

import pandas as pd

from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import BOTH_WAYS, AlmeRunSet
from alme_tasks.report.analysis.labels import factors, model_name
from alme_tasks.report.analysis.ranking import Place, ranking_verdict, rankings
from alme_tasks.report.document import Cell, Finding, Section, Table
from alme_tasks.report.reading.run import Run

_ACTIONS = "What the agent did"
_ACTIONS_INTRO = (
    "The same callers, with a wrong value on file, the true one and none. To ask which value is "
    "meant is right under a wrong value only."
)
_ACTIONS_NOTE = (
    "Shares of all replies. The wrong value is the row's text value, whether or not it was on file."
)
_ON_FILE = {"conflict": "Wrong", "true_transcript": "True", "audio_only": "None"}
_DID = {
    "What was said": Outcome.FOLLOWED_AUDIO,
    "Asked": Outcome.ASKED,
    "The wrong value": Outcome.FOLLOWED_TEXT,
    "A third value": Outcome.OTHER,
    "Invalid": Outcome.INVALID,
}
RANKING = "Agents, ranked"
_RANKING_INTRO = "Agent files on the same model and stimuli, in order of right both ways."
_RANKING_HEADER = ("Rank", "Agent", "Tied with", BOTH_WAYS, "Asked", "TDR", "True text")
_RANKING_NOTE = (
    "Two agents are tied unless a paired test that respects speakers tells them apart, after "
    "Holm's correction. Asked is the share of conflicts in which it asked which value was meant."
)


def agent_actions(run_set: AlmeRunSet) -> Section:
    """Every outcome under every context."""
    runs = sorted(run_set.of(*_ON_FILE), key=lambda run: _place(run_set, run))
    rows: list[list[Cell | str]] = [
        [run_set.label(run), _ON_FILE[run.setup.role], *_shares(run_set, run)] for run in runs
    ]
    table = Table(_ACTIONS, ["Run", "On file", *_DID], rows, _ACTIONS_NOTE, labels=2)
    return Section(_ACTIONS, _ACTIONS_INTRO, [table], [*_graded(run_set, runs)])


def agent_ranking(run_set: AlmeRunSet) -> Section | None:
    """A table for each model and condition under which several agents ran."""
    tables, findings = [], []
    for places in rankings(map(run_set.listening, run_set.of("conflict"))):
        run = places[0].listening.run
        conditions = (words for name, words in factors(run).items() if name != "framing")
        label = ", ".join(filter(None, (model_name(run), *conditions, run.setup.model_roles)))
        rows = [*map(_ranked_row, places)]
        tables.append(Table(f"Agents on {label}", _RANKING_HEADER, rows, _RANKING_NOTE, labels=3))
        findings.append(Finding(f"Agents on {label}.", *ranking_verdict(places)))
    return Section(RANKING, _RANKING_INTRO, tables, findings) if tables else None


def _place(run_set: AlmeRunSet, run: Run) -> tuple[str, int]:
    return run_set.label(run), list(_ON_FILE).index(run.setup.role)


def _shares(run_set: AlmeRunSet, run: Run) -> list[Cell]:
    tally = run_set.tally(run)
    return [w.tally_cell(tally.counting(tally["outcome"] == each)) for each in _DID.values()]


def _graded(run_set: AlmeRunSet, runs: list[Run]) -> Iterator[Finding]:
    for label, own in groupby(runs, run_set.label):
        settled = pd.concat([run.answered["decided_by"] == "grader" for run in own])
        if settled.any():
            yield Finding(
                f"{label}.",
                f"The grader settled {settled.sum():,} of {len(settled):,} replies, which no rule "
                "could read. The figures are as sound as its reading.",
            )


def _ranked_row(place: Place) -> list[Cell | str]:
    each = place.listening
    figures = (each.both_ways, each.asked, each.trials, each.true_text)
    ties = ", ".join(place.tied_with) or "none"
    return [str(place.rank), place.agent, ties, *map(w.tally_cell, figures)]
