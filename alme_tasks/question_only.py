"""The control with no audio and no text, which sets the level of chance."""

from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task

from alme_tasks import assembly
from alme_tasks.assembly import Filter
from alme_tasks.assembly.condition import Condition
from alme_tasks.measurement.measures import ACCURACY

CONDITION = Condition("question_only", ACCURACY, "question_only", audio=False, transcript=None)


def plan(arguments: Mapping[str, Any]) -> "assembly.TaskPlan":
    return assembly.plan_stimuli(CONDITION, assembly.AlmeOptions.parse(arguments))


@task
def question_only(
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
) -> Task:
    """Accuracy from the question alone: how much can be guessed? Needs no clips.

    docs/tasks.md describes the parameters that all tasks share.
    """
    return assembly.build_task(plan(locals()))
