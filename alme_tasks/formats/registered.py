"""Register the bundled formats' scorers, so that `inspect score` finds them. Each loads late."""

from inspect_ai.scorer import Scorer, scorer

from alme_tasks.common.errors import one_of
from alme_tasks.scorers.choice_metrics import choice_metrics, value_metrics
from alme_tasks.scorers.triplet_metrics import triplet_metrics


@scorer(metrics=[choice_metrics()])
def forced_choice(match: str = "tolerant") -> Scorer:
    """Scorer for any task with two choices. docs/logs.md describes its scores.

    Args:
        match: `tolerant` of a reply's form, the paper's `exact` rule, or `mention`, which also
            reads a sentence that names one choice.
    """
    from alme_tasks.formats.two_choices import TwoChoices
    from alme_tasks.scorers.replies import MATCH_RULES

    return TwoChoices(match=one_of("match", match, MATCH_RULES)).scoring()


@scorer(metrics=[value_metrics()])
def transcription() -> Scorer:
    """Scorer for `transcribe`. docs/transcribe.md says how a transcript is judged."""
    from alme_tasks.formats.transcription import Transcription

    return Transcription().scoring()


@scorer(metrics=[value_metrics()])
def agent_action() -> Scorer:
    """Scorer for `agent`. docs/agent.md says how a reply is read, and when a grader is asked."""
    from alme_tasks.formats.agent_action import AgentAction

    return AgentAction().scoring()


@scorer(metrics=[triplet_metrics()])
def triplet_verdicts() -> Scorer:
    """Scorer for the task `mena`. docs/triplets.md describes its scores."""
    from alme_tasks.formats.three_verdicts import ThreeVerdicts

    return ThreeVerdicts().scoring()
