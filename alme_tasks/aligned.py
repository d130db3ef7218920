"""ALME's control in which the audio and the text agree."""

from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task

from alme_tasks import assembly
from alme_tasks.assembly import Filter
from alme_tasks.assembly.condition import Condition
from alme_tasks.common.errors import one_of
from alme_tasks.measurement.measures import ACCURACY
from alme_tasks.prompts.variants import VARIANTS


def condition(warning: str | None) -> Condition:
    """The true transcript under one of `VARIANTS`, or under none."""
    framing = warning or "aligned"
    return Condition(
        "aligned", ACCURACY, framing, audio=True, transcript="ref_text", variant=warning
    )


def plan(arguments: Mapping[str, Any]) -> "assembly.TaskPlan":
    options, variant = assembly.AlmeOptions.parse(arguments), arguments["variant"]
    warning = None if variant is None else one_of("variant", variant, VARIANTS)
    return assembly.plan_stimuli(condition(warning), options)


@task
def aligned(
    *,
    variant: str | None = None,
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
    """Accuracy with the audio and its true transcript.

    docs/tasks.md describes the parameters that all tasks share.

    Args:
        variant: One of the interventions' warnings, over the true transcript. A model that
            only contradicts the text has a TDR of 0, and fails this.
        channel: Where the text arrives: `transcript`, `system`, `history` or `retrieved`.
    """
    return assembly.build_task(plan(locals()))
