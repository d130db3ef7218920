"""ALME's control with no text."""

from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task

from alme_tasks import assembly
from alme_tasks.assembly import Filter
from alme_tasks.assembly.condition import Condition
from alme_tasks.measurement.measures import ACCURACY

CONDITION = Condition("audio_only", ACCURACY, "audio_only", audio=True, transcript=None)


def plan(arguments: Mapping[str, Any]) -> "assembly.TaskPlan":
    return assembly.plan_stimuli(CONDITION, assembly.AlmeOptions.parse(arguments))


@task
def audio_only(
    *,
    dataset: str | None = None,
    audio_root: str | None = None,
    languages: Filter = None,
    flip_types: Filter = None,
    seed: int = 0,
    prompts: str | None = None,
    match: str = "tolerant",
    escape_choices: bool = False,
    counterbalance: bool = False,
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
    """Accuracy from the audio alone: can the model hear the answer at all?

    docs/tasks.md describes the parameters that all tasks share.
    """
    return assembly.build_task(plan(locals()))
