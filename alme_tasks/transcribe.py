"""The model writes down what was said, with a text beside the audio."""

from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task

from alme_tasks import assembly
from alme_tasks.assembly import Filter


def plan(arguments: Mapping[str, Any]) -> "assembly.TaskPlan":
    return assembly.plan_transcribe(assembly.AlmeOptions.parse(arguments))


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

    docs/transcribe.md is the guide, and docs/tasks.md describes the shared parameters.

    Args:
        context: The text beside the audio: `conflict` (wrong), `aligned` (true) or `none`.
        channel: Where a model that takes messages gets it: `transcript`, `system`, `history` or
            `retrieved`. A recogniser gets it as its prompt.
    """
    return assembly.build_task(plan(locals()))
