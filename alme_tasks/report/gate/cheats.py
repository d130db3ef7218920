"""Ways to pass `alme gate` without hearing, and the runs that rule each out."""

import shlex
from collections.abc import Iterator

from alme_tasks.measurement.families import ALME
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis.listening import Listening, valid_only
from alme_tasks.report.analysis.verdict import (
    NOTABLE_LOSS,
    beats_chance_somewhere,
    contrary_words,
    hears_alone,
    lacks_guesses,
    needs_a_text,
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
    if _was_asked_to_guess(listening) and lacks_guesses(listening):
        yield (
            "`question_only` has too few valid guesses, so a deaf model that guesses well would "
            "look good. If the model declines to guess, run the study again with --text-model."
        )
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
    if limits.max_tdr is not None and limits.min_right is None and limits.min_valid is None:
        invalid = float((listening.trials["outcome"] == Outcome.INVALID).mean())
        if invalid > NOTABLE_LOSS:
            yield (
                f"{percent(invalid)} of its replies under conflict were invalid, and refusing "
                "lowers TDR. Give --min-right or --min-valid."
            )


def notes(listening: Listening, limits: Limits) -> Iterator[str]:
    """What a pass under these limits leaves open."""
    for model, asked in listening.guesses:
        valid = len(valid_only(asked).rows)
        if model == listening.chance.model and 2 * valid < len(asked.rows):
            yield (
                f"chance rests on the {valid:,} of {len(asked.rows):,} guesses that {model} gave, "
                "which may be the easy ones. A run with --text-model in a new folder avoids that."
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
    if listening.audio_only.unfinished:
        yield "the run with no text is unfinished."
    if lacked := gaps.lacking(listening.audio_only, listening.trials):
        yield f"the run with no text has no answers in {lacked}."
    cause = "so it may be judging the text, and not hearing"
    if not hears_alone(listening):
        heard = valid_only(listening.audio_only).rate
        right = f"is right on {with_interval(heard)}" if heard.n else "gave no valid reply"
        yield f"with no text it {right}, which is not clearly above chance on those rows, {cause}."
    elif deaf := [name for name, each in listening.languages.items() if needs_a_text(each)]:
        yield f"in {listed(deaf)} it beats chance only when it has a text, {cause}."


def _was_asked_to_guess(listening: Listening) -> bool:
    return any(
        not tally.unfinished and not gaps.lacking(tally, listening.trials)
        for _, tally in listening.guesses
    )


def _guess_command(listening: Listening) -> str:
    setup = listening.run.setup
    words = ["inspect", "eval", "alme_tasks/question_only", "--model", setup.model]
    return f"{shlex.join([*words, '-T', f'dataset={setup.dataset}'])} --log-dir LOGS"
