"""The ranking of agent files, as a section of the report."""

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import BOTH_WAYS, AlmeRunSet
from alme_tasks.report.analysis.labels import factors, model_name
from alme_tasks.report.analysis.ranking import Place, ranking_verdict, rankings
from alme_tasks.report.document import Cell, Finding, Section, Table

_TITLE = "Agents, ranked"
_INTRO = "Each agent file on the same model and the same stimuli, in order of right both ways."
_HEADER = ("Rank", "Agent", "Tied with", BOTH_WAYS, "Asked", "TDR", "True text")
_NOTE = (
    "Two agents are tied unless a paired test that respects speakers tells them apart, after "
    "Holm's correction. Asked is the share of conflicts in which it asked which value was meant."
)


def agents(run_set: AlmeRunSet) -> Section | None:
    conflicts = (run for run in run_set.runs if run.setup.role == "conflict" and run.setup.context)
    tables, findings = [], []
    for places in rankings(map(run_set.listening, conflicts)):
        run = places[0].listening.run
        conditions = (words for name, words in factors(run).items() if name != "framing")
        label = ", ".join(filter(None, (model_name(run), *conditions)))
        tables.append(Table(f"Agents on {label}", _HEADER, [*map(_row, places)], _NOTE, labels=3))
        findings.append(Finding(f"{label}.", ranking_verdict(places)))
    return Section(_TITLE, _INTRO, tables, findings) if tables else None


def _row(place: Place) -> list[Cell | str]:
    each = place.listening
    figures = (each.both_ways, each.asked, each.trials, each.true_text)
    ties = ", ".join(place.tied_with) or "none"
    return [str(place.rank), place.agent, ties, *map(w.tally_cell, figures)]
