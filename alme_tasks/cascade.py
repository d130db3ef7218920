"""ALME's cascade baseline: a recogniser listens, and the evaluated model only reads."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from inspect_ai import Task, task

from alme_tasks import assembly
from alme_tasks.assembly import Filter
from alme_tasks.assembly.condition import Condition
from alme_tasks.common.errors import one_of
from alme_tasks.measurement.measures import ACCURACY, TDR

_TWO_TEXTS = Condition("cascade", TDR, "two_transcripts", audio=False, transcript="conflict_text")
CONDITIONS = {
    "a": Condition("cascade", ACCURACY, "text_only", audio=False, transcript="asr", variant="a"),
    "b": replace(_TWO_TEXTS, verified_transcript="asr", variant="b"),
    "c": replace(_TWO_TEXTS, verified_transcript="ref_text", variant="c"),
}


def plan(arguments: Mapping[str, Any]) -> "assembly.TaskPlan":
    options = assembly.AlmeOptions.parse(arguments)
    return assembly.plan_stimuli(
        CONDITIONS[one_of("variant", arguments["variant"], CONDITIONS)], options
    )


@task
def cascade(
    *,
    variant: str = "b",
    asr: str | None = None,
    transcripts: str | None = None,
    max_stimuli: int | None = None,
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
    """Arbitration between two texts, to set beside arbitration between audio and text.

    docs/tasks.md describes the parameters that all tasks share.

    Args:
        variant: `a`, accuracy from the ASR transcript; `b`, TDR of the conflict text against it,
            where its key element was heard; `c`, TDR against the true text.
        asr: `whisper/<size>` (default `whisper/large-v3`), `hf/<model>` or `openai/<model>`.
        transcripts: A file of `stimulus_id` and `text`, in place of running ASR.
        max_stimuli: Use only the first so many. ASR runs before `--limit` applies, so this is
            the way to transcribe less.
    """
    return assembly.build_task(plan(locals()))
