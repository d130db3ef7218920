"""The model writes down what was said, with a text beside the audio."""

from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task

from alme_tasks.assembly.alme import plan_stimuli
from alme_tasks.assembly.build import build_task
from alme_tasks.assembly.condition import context_condition
from alme_tasks.assembly.options import AlmeOptions, Filter
from alme_tasks.assembly.plan import TaskPlan
from alme_tasks.formats.transcription import Transcription
from alme_tasks.prompts.transcribe import transcribe_prompt


def plan(arguments: Mapping[str, Any]) -> TaskPlan:
    options = AlmeOptions.parse(arguments)
    prompt = transcribe_prompt(
        with_text=options.context != "none", prompts=options.prompts, channel=options.channel
    )
    condition = context_condition("transcribe", options.context, prompt.framing)
    return plan_stimuli(condition, options, Transcription(), prompt)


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
