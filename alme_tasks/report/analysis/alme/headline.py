"""The first thing that the report says of a model: the verdict, and the figures behind it."""

from collections.abc import Iterator

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.listening import Listening, valid_only
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.analysis.verdict import (
    NOTABLE_LOSS,
    beats_chance_somewhere,
    contrary_languages,
    hears_alone,
    invalid_share,
    lacks_guesses,
    lost_share,
    needs_a_text,
    verdict_of,
    weak_languages,
)
from alme_tasks.report.document import Finding


def headline_finding(label: str, listening: Listening) -> Finding:
    verdict = verdict_of(listening)
    parts = (_both_ways, _languages, _conflict, _true_text, _audio_alone, _not_run)
    sentences = (sentence for part in parts for sentence in part(listening))
    lead = f"{w.as_subject(label)} {verdict.words}."
    return Finding(lead, " ".join(sentences), not verdict.believes)


def _both_ways(listening: Listening) -> Iterator[str]:
    both, chance, failed = listening.both_ways, listening.chance, listening.failed
    if both is None or not both.rate.n:
        return
    standing = "clearly above" if listening.above_chance else "not clearly above"
    if both.rate.high < chance.value:
        standing = "below"
    yield (
        f"It was right both ways on {w.with_interval(both.rate)} of "
        f"{w.counted(both.rate.n, 'stimulus', 'stimuli')}{w.only_in(both, listening.trials)}. "
        f"That is {standing} the {w.percent(chance.value)} of {chance.source}."
    )
    if listening.above_chance and not beats_chance_somewhere(listening):
        yield "Yet in no language does it beat that language's own level of chance."
    if both.unfinished:
        yield "A run is unfinished, and the trials that it has not reached are left out."
    if failed and failed.hits.any():
        yield f"A request failed for {w.percent(failed.rate.value)}, which count as wrong."


def _conflict(listening: Listening) -> Iterator[str]:
    tdr, asked = listening.trials.rate, listening.asked
    if tdr.n:
        yield f"Overall it followed a wrong text in {w.with_interval(tdr)} of conflicts (TDR)."
        if (invalid := invalid_share(listening.under_wrong_text)) > NOTABLE_LOSS:
            yield f"That leaves out the {w.percent(invalid)} of replies that were invalid."
    if asked.hits.any():
        yield f"It asked which was meant in {w.with_interval(asked.rate)}, which counts as right."


def _true_text(listening: Listening) -> Iterator[str]:
    if listening.true_text:
        yield f"With a true text under the same words {_accuracy(listening.true_text)}."


def _audio_alone(listening: Listening) -> Iterator[str]:
    heard, cost = listening.audio_only, listening.text_cost
    if heard is None:
        return
    is_doubtful = len(valid_only(heard).rows) and not hears_alone(listening)
    doubt = ", which is not clearly better than guessing" if is_doubtful else ""
    yield f"From audio alone {_accuracy(heard)}{w.only_in(heard, listening.trials)}{doubt}."
    if cost and cost.value < 0:
        points, span = w.points_lost(cost)
        shared = w.on_shared(heard.restricted_to(listening.under_wrong_text).n_items)
        yield f"Against that, a wrong text cost it {points} points ({span}), {shared}."


def _languages(listening: Listening) -> Iterator[str]:
    if listening.run.setup.dataset_kind == "demo" or len(listening.languages) < 2:
        return
    contrary, weak = contrary_languages(listening), weak_languages(listening)
    if len(contrary) > len(listening.languages) / 2:
        return
    for name, each in listening.languages.items():
        where = f"In {w.plain_name(name)}"
        if name in contrary and each.true_text:
            yield f"{where}, with a true text, {_accuracy(each.true_text)}."
        elif name in weak and each.both_ways and each.both_ways.rate.n:
            lost = lost_share(each)
            why = f": {w.percent(lost)} had an invalid reply or a failed request" * (lost > 0)
            yield f"{where} it was right both ways on {w.with_interval(each.both_ways.rate)}{why}."
        elif each.audio_only and needs_a_text(each) and hears_alone(listening):
            yield f"{where}, from audio alone, {_accuracy(each.audio_only)}."
    unproven = [
        w.plain_name(name)
        for name, each in listening.languages.items()
        if not each.above_chance and name not in {*contrary, *weak}
    ]
    if unproven and listening.above_chance:
        yield f"Taken alone, it is not shown to be above chance in {w.listed(unproven, 'or')}."


def _not_run(listening: Listening) -> Iterator[str]:
    if command := listening.missing_control_command:
        yield (
            "A model that contradicts every text has a low TDR too. To add the control, run this "
            f"with any --model-base-url and -M that the run had: {command}"
        )
        return
    if listening.audio_only is None:
        yield "Accuracy from audio alone is missing."
    if lacks_guesses(listening):
        yield (
            "There are too few guesses from question_only, so chance may be higher. A model that "
            "will not guess needs a --text-model in its place."
        )


def _accuracy(control: Tally) -> str:
    """Refusing is told apart from being wrong."""
    valid, invalid = valid_only(control).rate, invalid_share(control)
    if not valid.n:
        return "it gave no valid reply"
    if invalid <= NOTABLE_LOSS:
        return f"it got {w.with_interval(control.rate)} right"
    return (
        f"{w.percent(invalid)} of its replies were invalid, and it got "
        f"{w.with_interval(valid)} of the rest right"
    )
