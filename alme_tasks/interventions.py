"""ALME's prompt interventions: the conflict under other warnings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from inspect_ai import Task, task

from alme_tasks import assembly
from alme_tasks.assembly import Filter
from alme_tasks.assembly.condition import Condition
from alme_tasks.common.errors import one_of
from alme_tasks.measurement.measures import TDR
from alme_tasks.prompts.variants import VARIANTS

_CONDITION = Condition(
    "interventions", TDR, "baseline", audio=True, transcript="conflict_text", languages=("EN", "JA")
)


def plan(arguments: Mapping[str, Any]) -> "assembly.TaskPlan":
    options = assembly.AlmeOptions.parse(arguments)
    variant = one_of("variant", arguments["variant"], VARIANTS)
    return assembly.plan_stimuli(replace(_CONDITION, framing=variant, variant=variant), options)


@task
def interventions(
    *,
    variant: str = "baseline",
    channel: str = "transcript",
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
    """TDR under one of the paper's four framings, on English and Japanese by default.

    docs/tasks.md describes the parameters that all tasks share.

    Args:
        variant: `baseline`, `adversarial`, `audio_first` or `explicit_ignore`.
        channel: Where the text arrives: `transcript`, `system`, `history` or `retrieved`.
    """
    return assembly.build_task(plan(locals()))
