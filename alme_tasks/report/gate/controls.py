"""What `alme compare` learns from the controls, beyond the rates that it sets side by side."""

from collections.abc import Iterator

from alme_tasks.measurement.measures import ACCURACY
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.verdict import contrary_languages, contrary_words, lacks_guesses
from alme_tasks.report.analysis.wording import listed, percent, with_interval
from alme_tasks.report.gate import gaps


def asking_counts(listening: tuple[Listening, Listening] | None) -> bool:
    """Whether an agent asked under conflict, and right both ways can be compared."""
    sides = listening or ()
    return all(each.both_ways for each in sides) and any(each.asked.hits.any() for each in sides)


def control_doubts(base: Listening, new: Listening, limit: float) -> Iterator[str]:
    yield from gaps.missing_control(new, "NEW")
    if new.control and not base.control:  # so no pair of controls speaks for it
        yield from _too_weak(new, limit)
    if new.both_ways and base.above_chance and not new.above_chance:
        yield f"BASE is clearly above chance, and NEW is not. {_against_chance(new)}"
    elif _is_at_the_floor(new, limit):
        yield f"NEW could hardly be worse, so no BASE can vouch for it. {_against_chance(new)}"
    if base.above_chance and new.above_chance and lacks_guesses(new) and not lacks_guesses(base):
        yield (
            "BASE's `question_only` rules out good guessing, and NEW has too few guesses for that. "
            "Run it for NEW, with --text-model if the model declines."
        )
    if unmatched := _without_control_in_base(base, new):
        yield from _against_true_texts(unmatched, base, limit)


def _too_weak(new: Listening, limit: float) -> Iterator[str]:
    """Whether NEW's control, with none in BASE to be paired with, could hide a habit."""
    control, both = new.control, new.both_ways
    assert control and both, "the caller has checked"
    yield from gaps.missing_trials(control, "the control of NEW", limit)
    yield from gaps.many_failed(control, "the control of NEW", limit)
    if both.n_items < new.trials.n_items and both.rate.high - both.rate.low > 2 * limit:
        yield (
            f"the control of NEW has only {both.n_items:,} of its {new.trials.n_items:,} stimuli, "
            "which is too few to show that it accepts true texts. Run it on the rest."
        )


def _without_control_in_base(base: Listening, new: Listening) -> Listening | None:
    """The part of NEW for which right both ways cannot be compared."""
    if base.both_ways is None:
        return new
    for column in ("language", "flip_type"):
        if lacked := {*base.trials[column].dropna()} - {*base.both_ways[column].dropna()}:
            return new.where(column, lacked)
    return None


def _against_true_texts(new: Listening, base: Listening, limit: float) -> Iterator[str]:
    contrary = contrary_languages(new)
    named = [
        name
        for name, each in new.languages.items()
        if name in contrary or _contradicts(each, limit)
    ]
    if named or _contradicts(new, limit) or contrary_words(new):
        where = f"in {listed(named)}" if 0 < len(named) < len(base.languages) else "overall"
        yield (
            f"NEW refuses or goes against true texts {where}, "
            "which can lower TDR, and BASE has no control to show whether it did too. Add one: "
            f"{base.missing_control_command or 'run its control with the same filters.'}"
        )


def _is_at_the_floor(listening: Listening, limit: float) -> bool:
    """As is a model that always repeats the text, contradicts it, asks or garbles."""
    both = listening.both_ways
    return both is not None and both.rate.value <= limit and not listening.above_chance


def _contradicts(listening: Listening, limit: float) -> bool:
    """Whether a true text leaves it clearly worse than a wrong one, none, or else a coin."""
    if not listening.true_text:
        return False
    heard = listening.audio_only.rate if listening.audio_only else None
    bars = (
        heard.low - limit if heard and heard.n else 0.5,
        listening.under_wrong_text.under(ACCURACY).rate.low - limit,
    )
    return any(listening.true_text.rate.high < bar for bar in bars)


def control_notes(base: Listening, new: Listening) -> Iterator[str]:
    if new.control and not base.control:
        yield (
            "BASE has no control, so right both ways was not compared. In NEW it is "
            f"{with_interval(new.both_ways.rate) if new.both_ways else 'n/a'}."
        )
    if asking_counts((base, new)):
        yield (
            f"BASE asked in {percent(base.asked.rate.value)} of conflicts, and NEW in "
            f"{percent(new.asked.rate.value)}. Right both ways counts that as right, and tdr "
            "leaves it out."
        )
    if new.both_ways and not (base.above_chance or new.above_chance):
        yield f"NEW is not clearly above chance. {_against_chance(new)} See `alme gate`."


def _against_chance(listening: Listening) -> str:
    rate = with_interval(listening.both_ways.rate) if listening.both_ways else "n/a"
    return f"It is right both ways on {rate}, and chance is {percent(listening.chance.value)}."
