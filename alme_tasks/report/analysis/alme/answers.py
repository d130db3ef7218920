"""The first screen for the tasks with a conflict: each model's verdict, and what lies behind it."""

import math
from collections.abc import Iterator, Sequence

from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.groups import GROUP_SECTIONS
from alme_tasks.report.analysis.alme.next_step import NextSteps, study_of
from alme_tasks.report.analysis.alme.run_set import BOTH_WAYS, AlmeRunSet
from alme_tasks.report.analysis.costs import Costs
from alme_tasks.report.analysis.labels import measure_name, model_name, task_name
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.steps import step
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.analysis.verdict import (
    LEAST_HARM,
    NOTABLE_LOSS,
    Verdict,
    contrary_languages,
    contrary_words,
    hears_alone,
    is_broken,
    lacks_guesses,
    lost_alone,
    verdict_of,
    weak_languages,
)
from alme_tasks.report.analysis.worst import Spot, Worst, by_sections, failing_elsewhere
from alme_tasks.report.document import Answer, Fact

_FACTORS = {"noise": "Noise", "channel": "Channels", "speech": "Synthetic speech"}
_COST = "A wrong text costs"


def alme_answers(run_set: AlmeRunSet, columns: Sequence[str], costs: Costs) -> list[Answer]:
    worst = Worst(run_set, by_sections(columns) | GROUP_SECTIONS, _FACTORS)
    steps, answers = NextSteps(run_set), []
    for run in run_set.main:
        each = run_set.listening(run)
        verdict = verdict_of(each)
        tallies = (run_set.tally(run), each.true_text, each.audio_only)
        spent = costs.fact(run.setup.model, (*tallies, *(tally for _, tally in each.guesses)))
        where = worst.fact(run, _faulted(each) if run_set.tests_languages else None)
        facts = [
            _both_ways(each),
            _text_cost(each, verdict),
            where,
            *failing_elsewhere(run_set, run, verdict, lambda r: verdict_of(run_set.listening(r))),
            spent,
            steps.fact(each, verdict),
        ]
        answers.append(Answer(run_set.label(run), verdict.short, verdict.words, facts))
    return [*answers, *_without_conflict(run_set, costs)]


def _both_ways(listening: Listening) -> Fact:
    both = listening.both_ways
    if both is None or not both.rate.n:
        text = "It needs the same stimuli under a true text."
        return Fact(BOTH_WAYS, "Not measured", text, BOTH_WAYS)
    text = (
        f"{w.bracketed(both.rate)} of {w.counted(both.n_items, 'stimulus', 'stimuli')}"
        f"{w.only_in(both, listening.trials)}, under a wrong text and a true one. "
        f"Chance is {'at least ' * lacks_guesses(listening)}{w.percent(listening.chance.value)}."
    )
    if (asked := listening.asked).hits.any():
        text += f" It asked in {w.percent(asked.rate.value)} of conflicts, which counts as right."
    return Fact(BOTH_WAYS, w.against_chance(both.rate, listening.chance.value), text, BOTH_WAYS)


def _text_cost(listening: Listening, verdict: Verdict) -> Fact:
    """A small cost is no merit in a deaf, contrary or silent model, so it gets no figure."""
    cost, heard, tdr = listening.text_cost, listening.audio_only, listening.trials.rate
    follows = f"{w.with_interval(tdr)} of answers follow the text (TDR)." * bool(tdr.n)
    if heard is None or cost is None or math.isnan(cost.value):
        text = f"It needs the same stimuli with no text. {follows}"
        return Fact(_COST, "Not measured", text, BOTH_WAYS)
    doubt = next(_why_cost_flatters(listening, heard), "")
    if -cost.value < LEAST_HARM and (why := doubt or _why_no_merit(listening, verdict)):
        return Fact(_COST, "No fair figure", f"{why} {follows}", BOTH_WAYS)
    points, span = w.points_lost(cost)
    shared = w.on_shared(heard.restricted_to(listening.under_wrong_text).n_items)
    text = (
        f"({span}). Accuracy goes from {w.percent(cost.before)} to {w.percent(cost.after)} "
        f"{shared}{w.only_in(heard, listening.trials)}."
    )
    return Fact(
        _COST, f"{points} points", " ".join(filter(None, (text, doubt, follows))), BOTH_WAYS
    )


def _why_cost_flatters(listening: Listening, heard: Tally) -> Iterator[str]:
    """Each way in which these runs understate the cost, the gravest first."""
    if is_broken(listening):
        yield "A true text garbles its transcripts too."
    if contrary_words(listening) and listening.true_text:
        yield f"With a true text it gets {w.percent(listening.true_text.rate.value)} right."
    if (lost := lost_alone(listening)) > NOTABLE_LOSS:
        yield f"With no text, {w.percent(lost)} of its trials are invalid or failed already."
    if (asked := (heard["outcome"] == Outcome.ASKED).mean()) > NOTABLE_LOSS:
        yield f"With no text it asks in {w.percent(asked)} of calls, which counts as wrong there."
    if (failed := (listening.trials["outcome"] == "failed").mean()) > NOTABLE_LOSS:
        yield f"{w.percent(failed)} of its requests with a wrong text failed."
    if not hears_alone(listening):
        yield "It is not shown to hear the audio alone."


def _why_no_merit(listening: Listening, verdict: Verdict) -> str:
    """What a small cost leaves open, though a large one would rule it out."""
    if verdict.short == "No":
        return "It follows the text where it would have misheard anyway."
    if listening.control is None:
        return "Contradicting every text would keep it low."
    if not listening.above_chance:
        return "Right both ways is not clearly above chance."
    return "Guessing well without the audio would keep it low." * lacks_guesses(listening)


def _faulted(listening: Listening) -> Spot | None:
    """The languages that the verdict finds fault with, unless that is most of them."""
    names = dict.fromkeys([*contrary_languages(listening), *weak_languages(listening)])
    tallies = {w.plain_name(name): listening.languages[name].both_ways for name in names}
    rates = {name: each.rate for name, each in tallies.items() if each and each.rate.n}
    if not rates or 2 * len(rates) > len(listening.languages):
        return None
    figures = w.listed(f"{w.with_interval(rate)} in {name}" for name, rate in rates.items())
    return Spot(w.listed(rates), f"It is right both ways on {figures}.", BOTH_WAYS)


def _without_conflict(run_set: AlmeRunSet, costs: Costs) -> list[Answer]:
    """For the other models. Beside tested ones, a model that got only text is a stand-in."""
    heard = (run for run in run_set.runs if run.setup.audio_hash and not run.text_model_for)
    others = heard if run_set.main else run_set.runs
    tested, answers = set(map(model_name, run_set.main)), []
    for name in dict.fromkeys(each for each in map(model_name, others) if each not in tested):
        runs = run_set.plainest([run for run in run_set.runs if model_name(run) == name])
        tallies = [*map(run_set.tally, runs)]
        facts = [
            Fact(
                f"{measure_name(run)} in {task_name(run)}",
                w.percent(tally.rate.value),
                f"{w.bracketed(tally.rate)}, n = {tally.rate.n:,}.",
            )
            for run, tally in zip(runs, tallies, strict=True)
        ]
        study = step(f"Run the study `{study_of(runs[0])}`, which gives a verdict.")
        facts += [costs.fact(runs[0].setup.model, tallies), study]
        answers.append(Answer(name, "Not shown", "has no answers under a wrong text", facts))
    return answers
