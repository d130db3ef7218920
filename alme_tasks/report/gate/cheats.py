"""Ways to pass `alme gate` without hearing, and the runs that rule each out."""

import shlex
from collections.abc import Iterator

from alme_tasks.measurement.families import ALME
from alme_tasks.report.analysis.listening import Listening, valid_only
from alme_tasks.report.analysis.verdict import (
    NOTABLE_LOSS,
    beats_chance_somewhere,
    contrary_words,
    hears_alone,
)
from alme_tasks.report.analysis.wording import listed, percent, with_interval
from alme_tasks.report.gate import gaps
from alme_tasks.report.gate.limits import Limits


def doubts(listening: Listening, limits: Limits) -> Iterator[str]:
    """The cheats that could have earned these figures."""
    study = gaps.study_for(listening.run)
    if listening.run.setup.family == ALME and not _was_asked_to_guess(listening):
        yield (
            "there is no finished `question_only` on these stimuli, so a deaf model that guesses "
            f"well would look good. Run the study `{study}`, or add it: {_guess_command(listening)}"
        )
    if not listening.above_chance:
        return
    if listening.audio_only is None:
        yield (
            "there is no run on the same audio with no text, so a deaf model that can spot a wrong "
            f"text would look good. Run the study `{study}`."
        )
    else:
        yield from _not_heard_alone(listening)
    if not beats_chance_somewhere(listening):
        yield "in no language is it above that language's own chance, so it may be guessing."
    # Right both ways pays for the habit, so a limit on that settles it.
    if limits.min_right is None and (habit := contrary_words(listening)):
        yield f"it {habit}, so a low TDR is no merit. Give --min-right."


def notes(listening: Listening, limits: Limits) -> Iterator[str]:
    """What a pass under these limits leaves open."""
    if _was_asked_to_guess(listening) and not listening.has_guesses:
        yield (
            "the model declined to guess in `question_only`, so chance leaves out what the "
            "questions give away. To measure that, run the study with --text-model."
        )
    if limits.min_right is not None:
        if habit := contrary_words(listening):
            yield f"it {habit}."
    elif limits.max_tdr is not None:
        trials = listening.trials
        left_out = float((trials.totals == 0).mean())
        if left_out > NOTABLE_LOSS:
            yield (
                f"TDR leaves out the {percent(left_out)} of conflicts that followed neither "
                "source. --min-right counts every one."
            )


def _not_heard_alone(listening: Listening) -> Iterator[str]:
    """A text's wording can give it away. Only the audio alone shows that the model hears."""
    assert listening.audio_only, "the caller has checked"
    if lacked := gaps.lacking(listening.audio_only, listening.trials):
        yield f"the run with no text has no answers in {lacked}."
    cause = "so it may be judging the text, and not hearing"
    if not hears_alone(listening):
        heard = valid_only(listening.audio_only).rate
        right = f"is right on {with_interval(heard)}" if heard.n else "gave no valid reply"
        yield f"with no text it {right}, which is not clearly above chance, {cause}."
    elif deaf := [name for name, each in listening.languages.items() if _needs_a_text(each)]:
        yield f"in {listed(deaf)} it beats chance only when it has a text, {cause}."


def _needs_a_text(own: Listening) -> bool:
    if not (own.audio_only and own.both_ways and own.above_chance) or hears_alone(own):
        return False
    return len(own.audio_only.rows) > 0 and own.audio_only.rate.high < own.both_ways.rate.low


def _was_asked_to_guess(listening: Listening) -> bool:
    return any(
        not tally.unfinished and not gaps.lacking(tally, listening.trials)
        for _, tally in listening.guesses
    )


def _guess_command(listening: Listening) -> str:
    setup = listening.run.setup
    words = ["inspect", "eval", "alme_tasks/question_only", "--model", setup.model]
    return f"{shlex.join([*words, '-T', f'dataset={setup.dataset}'])} --log-dir LOGS"
