"""An OpenAI-compatible `/audio/transcriptions` endpoint, such as vLLM's."""

import json
import re
import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from alme_tasks.audio.decode import Waveform, wav_bytes
from alme_tasks.audio.environment import key_from, openai_server
from alme_tasks.audio.transcription.base import Transcriber, Transcript, base_language
from alme_tasks.common.errors import AlmeError, InputError

if TYPE_CHECKING:
    from openai import OpenAI

RETRIES = 6
TIMEOUT_SECONDS = 300
DETAIL_SHOWN = 200
_TAKES_LANGUAGES = re.compile(r"(?:^|/)gpt-transcribe", re.IGNORECASE)


class NoTranscriptError(AlmeError, RuntimeError):
    """The endpoint's answer had no `text`."""

    code = "no_transcript"


class Endpoint(Transcriber):
    """A served model. Its address and key come from the environment, so no log holds them.

    It uses `ALME_ASR_BASE_URL` and `ALME_ASR_API_KEY`, else OpenAI's own two variables.
    """

    workers = 8

    def __init__(self, name: str, model: str) -> None:
        self.name = name
        self._model = model
        self._lock = threading.Lock()
        self.prefix, self._url, self.key = openai_server("ALME_ASR")

    def connect(self, base_url: str | None = None, api_key: str | None = None) -> None:
        """Prefer these to the environment's, and raise an `InputError` if there is no server."""
        if base_url:
            self.prefix, self._url, self.key = "ALME_ASR", base_url, key_from("ALME_ASR_API_KEY")
        self.key = api_key or self.key
        _ = self._client

    @property
    def settings(self) -> tuple[object, ...]:
        return ("openai", self._url, self._model)

    @cached_property
    def _client(self) -> "OpenAI":
        from openai import OpenAI

        if not self._url and not self.key:
            raise InputError(
                f"asr={self.name} needs ALME_ASR_BASE_URL (a server of your own, ending in /v1) "
                "or OPENAI_API_KEY. Set one in the environment."
            )
        return OpenAI(
            base_url=self._url or "https://api.openai.com/v1",
            api_key=self.key or "none",
            timeout=TIMEOUT_SECONDS,
        )

    def _recognise(self, clips: Sequence[Waveform], language: str | None) -> list[str]:
        return [self._request(clip, language) for clip in clips]

    def transcribe_prompted(
        self, samples: Waveform, language: str | None, prompt: str, max_tokens: int | None = None
    ) -> Transcript:
        text = self._post(samples, base_language(language), prompt, retries=0)
        return Transcript(text.strip())

    def _post(self, clip: Waveform, language: str | None, prompt: str, *, retries: int) -> str:
        with self._lock:
            client = self._client.with_options(max_retries=retries)
        fields: dict[str, Any] = {"prompt": prompt} if prompt else {}
        # The API takes ISO 639-1 codes alone, and detects any other language.
        if language and len(language) == 2:
            is_listed = _TAKES_LANGUAGES.search(self._model)
            fields |= {"languages": [language]} if is_listed else {"language": language}
        try:
            reply = client.audio.transcriptions.create(
                model=self._model,
                file=("clip.wav", wav_bytes(clip), "audio/wav"),
                temperature=0,
                response_format="json",
                **fields,
            )
        except json.JSONDecodeError:
            reply = None
        text = getattr(reply, "text", None)
        if not isinstance(text, str):
            raise NoTranscriptError("answered without a transcript")
        return text

    def _request(self, clip: Waveform, language: str | None) -> str:
        import openai

        try:
            return self._post(clip, language, "", retries=RETRIES)
        except openai.APIStatusError as error:
            detail = error.response.text
            detail = " ".join((detail.replace(self.key, "…") if self.key else detail).split())
            # A refusal of a key may quote a part of it.
            shown = "" if error.status_code in (401, 403) else f" ({detail[:DETAIL_SHOWN]})"
            raise self._failure(f"answered HTTP {error.status_code}{shown}") from None
        except openai.APIConnectionError:
            raise self._failure("could not be reached") from None
        except NoTranscriptError as error:
            raise self._failure(str(error)) from None

    def _failure(self, what: str) -> InputError:
        return InputError(
            f"The transcription endpoint for asr={self.name} {what}. Check the model's name, "
            f"{self.prefix}_BASE_URL (it usually ends in /v1) and {self.prefix}_API_KEY, "
            "then run again: finished transcripts are kept."
        )
