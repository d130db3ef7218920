"""Inspect's entry point: importing a module registers its tasks, scorers or provider."""

from alme_tasks.agent import agent
from alme_tasks.aligned import aligned
from alme_tasks.audio_only import audio_only
from alme_tasks.cascade import cascade
from alme_tasks.conflict import conflict
from alme_tasks.formats.agent_action import agent_action
from alme_tasks.formats.three_verdicts import triplet_verdicts
from alme_tasks.formats.transcription import transcription
from alme_tasks.formats.two_choices import forced_choice
from alme_tasks.interventions import interventions
from alme_tasks.mena import mena
from alme_tasks.providers.asr import asr
from alme_tasks.providers.function.provider import python
from alme_tasks.providers.listener.provider import listener
from alme_tasks.providers.realtime.provider import realtime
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
