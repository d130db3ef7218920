"""Inspect's entry point: importing a module registers its tasks, scorers or provider."""

from alme_tasks.agent import agent
from alme_tasks.aligned import aligned
from alme_tasks.audio_only import audio_only
from alme_tasks.cascade import cascade
from alme_tasks.conflict import conflict
from alme_tasks.formats.registered import (
    agent_action,
    forced_choice,
    transcription,
    triplet_verdicts,
)
from alme_tasks.interventions import interventions
from alme_tasks.mena import mena
from alme_tasks.providers.registered import asr, listener, python, realtime
from alme_tasks.question_only import question_only
from alme_tasks.text_only import text_only
from alme_tasks.transcribe import transcribe

__all__ = [
    "agent",
    "agent_action",
    "aligned",
    "asr",
    "audio_only",
    "cascade",
    "conflict",
    "forced_choice",
    "interventions",
    "listener",
    "mena",
    "python",
    "question_only",
    "realtime",
    "text_only",
    "transcribe",
    "transcription",
    "triplet_verdicts",
]
