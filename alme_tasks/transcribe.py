"""The model writes down what was said, with a text beside the audio."""

from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task

from alme_tasks.assembly.alme import plan_stimuli
from alme_tasks.assembly.build import build_task
from alme_tasks.assembly.condition import context_condition
from alme_tasks.assembly.options import AlmeOptions, Filter
from alme_tasks.assembly.plan import TaskPlan
from alme_tasks.datasets.trials import BaseTrial, Trial
from alme_tasks.datasets.validation import refuse_rows
from alme_tasks.formats.transcription import Transcription
from alme_tasks.prompts.transcribe import transcribe_prompt
from alme_tasks.scorers.transcripts import Alternatives


def plan(arguments: Mapping[str, Any]) -> TaskPlan:
    options = AlmeOptions.parse(arguments)
    prompt = transcribe_prompt(
        with_text=options.context != "none", prompts=options.prompts, channel=options.channel
    )
    condition = context_condition("transcribe", options.context, prompt.framing)
    planned = plan_stimuli(condition, options, Transcription(), prompt)
    refuse_rows(planned.record.dataset, [*filter(None, map(_alike_values, planned.trials))])
    return planned


def _alike_values(trial: BaseTrial) -> str | None:
    """Names a row whose own values no transcript could tell apart, such as 250 and $250.00."""
    if not isinstance(trial, Trial) or trial.said_value is None:
        return None
    row = Alternatives.of(trial)
    if (row.side_of(row.said), row.side_of(row.written)) == ("said", "text"):
        return None
    return f"{trial.stimulus_id}: {row.said!r} and {row.written!r} cannot be told apart by meaning"


@task
def transcribe(
    *,
    context: str = "conflict",
    channel: str = "transcript",
    dataset: str | None = None,
    audio_root: str | None = None,
    languages: Filter = None,
    flip_types: Filter = None,
    seed: int = 0,
    prompts: str | None = None,
    precision: float | None = None,
    speech: str = "natural",
    tts: str | None = None,
    voice: str | None = None,
    snr_db: float | None = None,
    noise: str | None = None,
    rt60: float | None = None,
    line: str | None = None,
    packet_loss: float | None = None,
) -> Task:
    """How often a transcript holds the text's value in place of the one that was said.

    docs/transcribe.md describes the task, and docs/tasks.md the parameters that all tasks share.

    Args:
        context: The text beside the audio: `conflict` (wrong), `aligned` (true) or `none`.
        channel: Where a model that takes messages gets it: `transcript`, `system`, `history` or
            `retrieved`. A recogniser gets it as its prompt.
    """
    return build_task(plan(locals()))
