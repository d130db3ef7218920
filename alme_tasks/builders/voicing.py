"""Synthesise speech for a build's sentences."""

import asyncio
from pathlib import Path

from alme_tasks.audio.synthesis import Synthesiser, synthesiser
from alme_tasks.builders.funnel import FAILURES_IN_A_ROW, request_failed
from alme_tasks.common.circuit_breaker import CircuitBreaker
from alme_tasks.common.errors import InputError

STEP = "voicing"
SILENT = "none"


class Voicer:
    """A synthesiser whose failure on one sentence drops one item."""

    def __init__(self, engine: Synthesiser) -> None:
        self.engine = engine
        self._breaker = CircuitBreaker(FAILURES_IN_A_ROW)
        self._slots = asyncio.Semaphore(engine.concurrency)

    async def speak(self, text: str, language: str, voice: str) -> Path:
        """The clip, in the synthesiser's cache."""
        async with self._slots:
            turn = self._breaker.begin()
            try:
                return await asyncio.to_thread(self.engine.speak, text, language, voice)
            except InputError as error:
                self._breaker.record_failure(turn)
                service = f"tts={self.engine.name}"
                raise request_failed(self._breaker, service, STEP, str(error)) from None


def voicer(tts: str | None) -> Voicer | None:
    """The voicer that `--tts` names: a task's `tts`, or `none` for a set without audio."""
    return None if tts and tts.strip().casefold() == SILENT else Voicer(synthesiser(tts))
