"""Any server that offers OpenAI's `/v1/audio/speech`."""

import json
from collections.abc import Sequence

from alme_tasks.audio.decode import Waveform, decode
from alme_tasks.audio.environment import openai_server
from alme_tasks.audio.synthesis.core import Voice
from alme_tasks.audio.synthesis.service import Service
from alme_tasks.common.errors import InputError

OPENAI_URL = "https://api.openai.com/v1"

# OpenAI gives its voices no gender. These are as they are commonly heard.
VOICES = (
    Voice("ash", "male"),
    Voice("echo", "male"),
    Voice("onyx", "male"),
    Voice("coral", "female"),
    Voice("nova", "female"),
    Voice("shimmer", "female"),
)


class OpenAIEngine:
    """Uses ALME_TTS_BASE_URL and ALME_TTS_API_KEY, else OpenAI's own two variables."""

    concurrency = 8

    def __init__(self, model: str) -> None:
        self.name = f"openai/{model}"
        self._model = model
        prefix, base_url, key = openai_server("ALME_TTS")
        base_url = base_url or OPENAI_URL
        if base_url == OPENAI_URL and not key:
            raise InputError(
                f"tts={self.name} needs a key. Set {prefix}_API_KEY, or set ALME_TTS_BASE_URL "
                "to your own server."
            )
        authorisation = {"Authorization": f"Bearer {key}"} if key else {}
        self._service = Service(
            self.name,
            variables=f"{prefix}_API_KEY and {prefix}_BASE_URL",
            url=f"{base_url}/audio/speech",
            key=key,
            headers={"Content-Type": "application/json", **authorisation},
        )

    def voices(self, language: str) -> Sequence[Voice]:
        return VOICES

    def named(self, language: str, name: str) -> str:
        return name  # each server has names of its own, and the API cannot list them

    def settings(self, language: str, voice: str) -> object:
        return self._service.url  # two servers may give one name to different models

    def render(self, text: str, language: str, voice: str) -> Waveform:
        request = {"model": self._model, "input": text, "voice": voice, "response_format": "wav"}
        audio = self._service.post(json.dumps(request).encode())
        try:
            return decode(audio)
        except InputError as error:
            raise self._service.failure(f"answered, but {error}") from None
