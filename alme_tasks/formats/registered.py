"""Register the formats' solvers and scorers with Inspect. Each loads when it is first used."""

from typing import TYPE_CHECKING

from inspect_ai.scorer import Scorer, scorer
from inspect_ai.solver import Solver, solver

from alme_tasks.common.errors import one_of
from alme_tasks.scorers.choice_metrics import choice_metrics, value_metrics
from alme_tasks.scorers.triplet_metrics import triplet_metrics

if TYPE_CHECKING:
    from alme_tasks.audio.degrade import Degradation
    from alme_tasks.prompts.alme import Prompt
    from alme_tasks.prompts.mena import TripletPrompt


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
    """Scorer for `transcribe`. scorers/replies.md says how a transcript is judged."""
    from alme_tasks.formats.transcription import Transcription

    return Transcription().scoring()


@scorer(metrics=[value_metrics()])
def agent_action() -> Scorer:
    """Scorer for `agent`. scorers/replies.md says how a reply is read, by rules or a grader."""
    from alme_tasks.formats.agent_action import AgentAction

    return AgentAction().scoring()


@scorer(metrics=[triplet_metrics()])
def triplet_verdicts() -> Scorer:
    """Scorer for the task `mena`. docs/triplets.md describes its scores."""
    from alme_tasks.formats.three_verdicts import ThreeVerdicts

    return ThreeVerdicts().scoring()


@solver
def ask_trial(prompt: "Prompt", degradation: "Degradation", escape_choices: bool = False) -> Solver:
    """Solver which adds a question with two choices to the conversation, and generates the reply.

    Args:
        prompt: The condition's templates.
        degradation: What is done to the audio.
        escape_choices: Write choices outside ASCII as `\\uXXXX`.
    """
    from alme_tasks.formats.two_choices import TwoChoices

    return TwoChoices(escape_choices=escape_choices).solving(prompt, degradation)


@solver
def ask_triplet(prompt: "TripletPrompt", degradation: "Degradation") -> Solver:
    """Solver which asks about each of a triplet's statements, and generates the three replies.

    Args:
        prompt: The modality's templates.
        degradation: What is done to the audio.
    """
    from alme_tasks.formats.three_verdicts import ThreeVerdicts

    return ThreeVerdicts().solving(prompt, degradation)
