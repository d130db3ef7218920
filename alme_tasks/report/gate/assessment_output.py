"""What `alme gate` says."""

from alme_tasks.common.tables import Table
from alme_tasks.report.analysis.wording import percent, span
from alme_tasks.report.gate.assessment import Assessment, Judged
from alme_tasks.report.gate.formats import Output, Part, run_fields
from alme_tasks.report.gate.limits import Figure

_HEADER = ("metric", "language", "n", "rate", "95% interval", "limit", "")


def assessment_output(assessment: Assessment) -> Output:
    limits, results, failures, doubts, notes = assessment
    passed = (
        "clearly above chance. No limit was given."
        if all(limit is None for limit in limits)
        else "clearly above chance, each limit holds, and no language is shown to break one."
    )
    headline = {
        "fail": "a requirement is not met.",
        "inconclusive": "not every requirement was shown to be met.",
        "pass": passed,
    }[assessment.verdict]
    fields = {"limits": limits._asdict(), "runs": [*map(_judged_fields, results)]}
    parts = [*map(_part, results)]
    return Output(assessment.verdict, headline, failures, doubts, notes, parts, fields)


def _part(judged: Judged) -> Part:
    chance, asked = judged.listening.chance, judged.listening.asked
    about = [f"Chance is {percent(chance.value)}, the score of {chance.source}."]
    if asked.hits.any():
        about.append(
            f"It asked in {percent(asked.rate.value)} of conflicts, which counts as right."
        )
    return Part(judged.name, about, Table(_HEADER, [*map(_row, judged.figures)]))


def _row(figure: Figure) -> list[str]:
    rate, sign = figure.tally.rate, "<" if figure.is_ceiling else ">"
    return [
        *(figure.metric, figure.language or "all", f"{rate.n:,}", percent(rate.value), span(rate)),
        "" if figure.limit is None else f"{sign} {percent(figure.limit)}",
        "FAIL" if figure.result == "broken" else figure.result or "",
    ]


def _judged_fields(judged: Judged) -> dict[str, object]:
    listening = judged.listening
    return {
        "name": judged.name,
        **run_fields(listening.run),
        "control": listening.control and run_fields(listening.control),
        "chance": listening.chance._asdict(),
        "checks": [*map(_figure_fields, judged.figures)],
    }


def _figure_fields(figure: Figure) -> dict[str, object]:
    rate = figure.tally.rate
    return {
        "metric": figure.metric,
        "language": figure.language,
        "n": rate.n,
        "value": rate.value,
        "low": rate.low,
        "high": rate.high,
        "bound": figure.assured(),
        "limit": figure.limit,
        "result": figure.result,
    }
