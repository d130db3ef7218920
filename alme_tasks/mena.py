"""The MENA triplets: does a model judge a statement about an image alike, written and spoken?"""

from collections.abc import Mapping
from typing import Any

from inspect_ai import Task, task

from alme_tasks import assembly


def plan(arguments: Mapping[str, Any]) -> "assembly.TaskPlan":
    return assembly.plan_triplets(assembly.TripletOptions.parse(arguments))


@task
def mena(
    *,
    dataset: str | None = None,
    split: str | None = None,
    modality: str = "text",
    language: str | None = None,
    voice: str | None = None,
    tts: str | None = None,
    snr_db: float | None = None,
    noise: str | None = None,
    rt60: float | None = None,
    line: str | None = None,
    packet_loss: float | None = None,
    seed: int = 0,
    prompts: str | None = None,
    precision: float | None = None,
) -> Task:
    """Contrastive Instability: how often a model gets part of a triplet right, but not all.

    docs/triplets.md describes every parameter.

    Args:
        dataset: `demo` (the default), `aynvqa`, `m2cqa-s`, a file or a Hugging Face dataset.
        split: The split of a release or a Hugging Face dataset.
        modality: How the statement arrives: `text`, `speech`, or `joint` for both.
        language: `en` or `ar`. Omitted, it is `en`, unless a file's statements are in Arabic.
        voice: `male`, `female` or a voice's name.
        tts: The engine that speaks. Setting it passes over the set's own audio.
    """
    return assembly.build_task(plan(locals()))
