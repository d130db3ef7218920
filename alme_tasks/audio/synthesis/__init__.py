"""Cached text-to-speech, through local voices, Azure or an OpenAI-compatible endpoint."""

import os

from alme_tasks.audio.synthesis.azure import AzureEngine
from alme_tasks.audio.synthesis.core import Synthesiser, spoken_line
from alme_tasks.audio.synthesis.local import LocalEngine
from alme_tasks.audio.synthesis.openai_compatible import OpenAIEngine
from alme_tasks.audio.synthesis.service import SynthesisError
from alme_tasks.common.errors import InputError

__all__ = ["SynthesisError", "Synthesiser", "spoken_line", "synthesiser"]


def synthesiser(tts: str | None = None) -> Synthesiser:
    """The synthesiser that a task's `tts` parameter names. Nothing is requested or downloaded.

    Args:
        tts: `local`, `azure` or `openai/<model>`. Default: `ALME_TTS`, else `local`. Keys and
            addresses come from the environment, so that they never reach a log.
    """
    typed = str(tts or os.environ.get("ALME_TTS") or "local").strip()
    service, _, model = typed.partition("/")
    match service.casefold(), model:
        case "local", "":
            return Synthesiser(LocalEngine())
        case "azure", "":
            return Synthesiser(AzureEngine())
        case "openai", _ if model:
            return Synthesiser(OpenAIEngine(model))
    source = "tts" if tts else "ALME_TTS"
    raise InputError(f"{source}={typed!r} is not valid. Use one of: local, azure, openai/<model>.")
