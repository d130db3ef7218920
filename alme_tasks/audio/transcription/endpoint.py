"""An OpenAI-compatible `/audio/transcriptions` endpoint, such as vLLM's."""

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from alme_tasks.audio.decode import Waveform, wav_bytes
from alme_tasks.audio.environment import openai_server
from alme_tasks.audio.transcription.base import Transcriber
from alme_tasks.common.errors import InputError

if TYPE_CHECKING:
    from openai import OpenAI

RETRIES = 6
TIMEOUT_SECONDS = 300
DETAIL_SHOWN = 200


class Endpoint(Transcriber):
    """A served model. Its address and key come from the environment, so no log holds them.

    It uses `ALME_ASR_BASE_URL` and `ALME_ASR_API_KEY`, else OpenAI's own two variables.
    """

    workers = 8

    def __init__(self, name: str, model: str) -> None:
        self.name = name
        self._model = model
        self._lock = threading.Lock()
        self._prefix, self._url, self._key = openai_server("ALME_ASR")

    @property
    def settings(self) -> tuple[object, ...]:
        return ("openai", self._url, self._model)

    @cached_property
    def _client(self) -> "OpenAI":
        from openai import OpenAI

        if not self._url and not self._key:
            raise InputError(
                f"asr={self.name} needs ALME_ASR_BASE_URL (a server of your own, ending in /v1) "
                "or OPENAI_API_KEY. Set one in the environment."
            )
        return OpenAI(
            base_url=self._url or "https://api.openai.com/v1",
            api_key=self._key or "none",
            max_retries=RETRIES,
            timeout=TIMEOUT_SECONDS,
        )

    def _recognise(self, clips: Sequence[Waveform], language: str | None) -> list[str]:
        return [self._request(clip, language) for clip in clips]

    def _request(self, clip: Waveform, language: str | None) -> str:
        import openai

        with self._lock:
            client = self._client
        try:
            reply = client.audio.transcriptions.create(
                model=self._model,
                file=("clip.wav", wav_bytes(clip), "audio/wav"),
                # The API takes ISO 639-1 codes alone, and detects any other language.
                language=language if language and len(language) == 2 else openai.omit,
                temperature=0,
                response_format="json",
            )
        except openai.APIStatusError as error:
            detail = error.response.text
            detail = " ".join((detail.replace(self._key, "…") if self._key else detail).split())
            # A refusal of a key may quote a part of it.
            shown = "" if error.status_code in (401, 403) else f" ({detail[:DETAIL_SHOWN]})"
            raise self._failure(f"answered HTTP {error.status_code}{shown}") from None
        except openai.APIConnectionError:
            raise self._failure("could not be reached") from None
        text = getattr(reply, "text", None)
        if not isinstance(text, str):
            raise self._failure("answered without a transcript")
        return text

    def _failure(self, what: str) -> InputError:
        return InputError(
            f"The transcription endpoint for asr={self.name} {what}. Check the model's name, "
            f"{self._prefix}_BASE_URL (it usually ends in /v1) and {self._prefix}_API_KEY, "
            "then run again: finished transcripts are kept."
        )
