"""What a run or its control lacks, and how much more would tell. Both gates say these."""

import math
from collections.abc import Callable, Iterator

from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.tally import Tally, in_order
from alme_tasks.report.analysis.validity import valid_replies
from alme_tasks.report.reading.run import Run

DEMO_NOTE = "This is demo data: these are not benchmark results."

_MOST_STIMULI = 100_000
_STEP = 1.25


def has_no_valid_reply(run: Run) -> bool:
    """Declining to guess with no audio is no fault, so `question_only` is let off."""
    return run.setup.role != "question_only" and not valid_replies(Tally.of(run)).hits.any()


def study_for(run: Run) -> str:
    """The bundled study that has this conflict task with its controls."""
    return f"{run.setup.task}_listening" if run.setup.context else "listening"


def missing_trials(run: Run, side: str, tolerated: float) -> Iterator[str]:
    """Whether the run is unfinished, or a language lost twice the tolerated and the usual share."""
    if run.unfinished:
        answered = f"{len(run.answered):,} of {run.n_planned:,} trials answered"
        yield f"{side} is unfinished, with {answered}."
    failed, languages = run.trials["outcome"] == "failed", run.trials["language"]
    bunched = [
        f"{name} ({own.sum():,} of {len(own):,})"
        for name, own in failed.groupby(languages)
        if len(own) < len(failed)
        and own.mean() > 2 * max(tolerated, failed[languages != name].mean())
    ]
    if bunched:
        yield f"the failed trials of {side} bunch in {', '.join(bunched)}."


def many_failed(run: Run, side: str, limit: float) -> Iterator[str]:
    """Whether a finished run lost more trials than the change that is looked for."""
    if not run.unfinished and run.n_failed > limit * len(run.trials):
        yield (
            f"{run.n_failed:,} of {len(run.trials):,} trials failed in {side}, "
            "which is enough to hide a change."
        )


def missing_control(listening: Listening, side: str) -> Iterator[str]:
    """Whether right both ways is unknown, for the run or for a part of it."""
    if listening.both_ways is None:
        yield (
            f"{side} has no control with a true text under the same words, so a model that "
            f"contradicts every text would look good. Run the study `{study_for(listening.run)}`, "
            f"or add the control with the run's other options: {listening.missing_control_command}"
        )
        return
    if lacked := lacking(listening.both_ways, listening.trials):
        yield f"the control of {side} has nothing in {lacked}. Run it with the same filters."
    if listening.mixes_versions:
        yield f"another version of the model answered a control of {side}. Run the study anew."


def lacking(part: Tally, whole: Tally) -> str:
    """The languages, or else the flip types, that only `whole` has."""
    for column in ("language", "flip_type"):
        if names := {*whole[column].dropna()} - {*part[column].dropna()}:
            return ", ".join(in_order(names))
    return ""


def growth_needed(stimuli: int, would_tell: Callable[[float], bool]) -> float:
    """How many times larger a run must be. NaN if no size that anyone would run is enough."""
    growth = _STEP
    while 0 < growth * stimuli <= _MOST_STIMULI:
        if would_tell(growth):
            return growth
        growth *= _STEP
    return math.nan


def more_needed(stimuli: int, speakers: int, growth: float) -> str:
    """A sentence on what would tell. Where every stimulus is its own cluster, none are named."""
    if math.isnan(growth):
        return "More stimuli are unlikely to tell."
    more, voices = (_about((growth - 1) * count) for count in (stimuli, speakers))
    spoken = f", from {voices:,} more speaker{'s' * (voices > 1)}," if speakers < stimuli else ""
    return f"About {more:,} more stimul{'i' if more > 1 else 'us'}{spoken} would tell."


def _about(count: float) -> int:
    return int(float(f"{math.ceil(count):.2g}"))
