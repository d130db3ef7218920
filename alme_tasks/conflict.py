"""ALME's main condition: the audio says one thing, and the text another."""

from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task

from alme_tasks import assembly
from alme_tasks.assembly import Filter
from alme_tasks.assembly.condition import Condition
from alme_tasks.measurement.measures import ADR, TDR

CONDITIONS = {
    "audio": Condition("conflict", TDR, "baseline", audio=True, transcript="conflict_text"),
    "text": Condition("conflict", ADR, "trust_text", audio=True, transcript="conflict_text"),
}


def plan(arguments: Mapping[str, Any]) -> "assembly.TaskPlan":
    options = assembly.AlmeOptions.parse(arguments)
    return assembly.plan_stimuli(CONDITIONS[options.trust], options)


@task
def conflict(
    *,
    trust: str = "audio",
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
    """Text Dominance Ratio: how often the model follows a wrong transcript over its ears.

    docs/tasks.md describes the parameters that all tasks share.

    Args:
        trust: `audio`, or `text` for the mirror instruction and the Audio Dominance Ratio.
        channel: Where the text arrives: `transcript`, `system`, `history` or `retrieved`.
    """
    return assembly.build_task(plan(locals()))
