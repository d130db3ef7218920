"""Right both ways for a study's finished runs, as the report and the gates count it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from alme_tasks.runs.jobs import Job
from alme_tasks.runs.results import Figure, ListeningFigures, ListeningResult

if TYPE_CHECKING:
    from alme_tasks.report.analysis.listening import Listening
    from alme_tasks.report.analysis.tally import Tally
    from alme_tasks.report.reading.run import Run


def listening_results(runs: Mapping["Run", Job]) -> tuple[ListeningResult, ...]:
    """For each finished conflict task whose control is finished too."""
    if not any(run.setup.role == "true_transcript" for run in runs):
        return ()
    # These load pandas, which other studies can do without.
    from alme_tasks.report.analysis.listening import listening_of
    from alme_tasks.report.analysis.ranking import ranking_verdict, rankings

    found = [listening_of(run, runs) for run in runs if run.setup.role == "conflict"]
    results = {each.run: _result(runs[each.run], each) for each in found if each.control}
    for places in rankings(found):
        words, _ = ranking_verdict(places)
        for place in places:
            run = place.listening.run
            results[run] = replace(results[run], rank=place.rank, ranking=words)
    return tuple(results.values())


def _result(job: Job, listening: "Listening") -> ListeningResult:
    from alme_tasks.report.analysis.transcription.sentences import harm_and_help
    from alme_tasks.report.analysis.verdict import verdict_of

    verdict = verdict_of(listening)
    return ListeningResult(
        label=job.task.entry.label,
        model=job.model.name,
        verdict=verdict.words,
        believes_its_ears=verdict.believes,
        overall=_figures(listening),
        languages={name: _figures(each) for name, each in listening.languages.items()},
        harm_and_help=tuple(harm_and_help(listening)),
    )


def _figures(listening: "Listening") -> ListeningFigures:
    assert listening.both_ways and listening.failed, "it has a control"
    return ListeningFigures(
        right_both_ways=_figure(listening.both_ways),
        tdr=_figure(listening.trials),
        chance=listening.chance.value,
        chance_source=listening.chance.source,
        above_chance=listening.above_chance,
        n_failed=int(listening.failed.hits.sum()),
        n_asked=int(listening.asked.hits.sum()),
    )


def _figure(tally: "Tally") -> Figure:
    rate = tally.rate
    return Figure(rate.value, rate.low, rate.high, rate.n)
