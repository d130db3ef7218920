"""The user's own voice agent, with a value on file that disagrees with the caller."""

from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task

from alme_tasks import assembly
from alme_tasks.assembly import Filter


def plan(arguments: Mapping[str, Any]) -> "assembly.TaskPlan":
    return assembly.plan_agent(assembly.AgentOptions.parse(arguments))


@task
def agent(
    *,
    agent: str | None = None,
    context: str = "conflict",
    dataset: str | None = None,
    audio_root: str | None = None,
    languages: Filter = None,
    flip_types: Filter = None,
    seed: int = 0,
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
    """How often an agent acts on a wrong value in its prompt, and not on what the caller said.

    docs/agent.md is the guide, and docs/tasks.md describes the parameters that all tasks share.

    Args:
        agent: An agent file, or a bundled example's name. On the demo set it is `coffee_shop`.
        context: What is on file: `conflict` for the wrong value, `aligned` for the true, or `none`.
    """
    return assembly.build_task(plan(locals()))
