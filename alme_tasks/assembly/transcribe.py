"""The options of `transcribe` become its plan."""

from alme_tasks.assembly.alme import plan_stimuli
from alme_tasks.assembly.condition import context_condition
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.assembly.plan import TaskPlan
from alme_tasks.datasets.trials import Trial
from alme_tasks.formats.transcription import Transcription
from alme_tasks.prompts.transcribe import transcribe_prompt
from alme_tasks.scorers.transcripts import Alternatives


def plan_transcribe(options: AlmeOptions) -> TaskPlan:
    """Check the prompt and the rows, and that each row's two values can be told apart."""
    prompt = transcribe_prompt(
        with_text=options.context != "none", prompts=options.prompts, channel=options.channel
    )
    condition = context_condition("transcribe", options.context, prompt.framing)
    return plan_stimuli(condition, options, Transcription(), prompt, fault_of=_alike_values)


def _alike_values(trial: Trial) -> str | None:
    """Names a row whose own values no transcript could tell apart, such as 250 and $250.00."""
    if trial.said_value is None:
        return None
    row = Alternatives.of(trial)
    if (row.side_of(row.said), row.side_of(row.written)) == ("said", "text"):
        return None
    return f"{trial.stimulus_id}: {row.said!r} and {row.written!r} cannot be told apart by meaning"
