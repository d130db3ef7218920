"""The `asr` provider: a speech recogniser as one of Inspect's models."""

import base64
from contextlib import nullcontext
from functools import partial
from typing import Any

import anyio
from inspect_ai.model import (
    ChatMessage,
    ContentAudio,
    GenerateConfig,
    ModelAPI,
    ModelOutput,
)
from inspect_ai.tool import ToolChoice, ToolInfo
from inspect_ai.util import concurrency

from alme_tasks.audio.decode import decode
from alme_tasks.audio.pretrained import load_part
from alme_tasks.audio.transcription import transcriber
from alme_tasks.audio.transcription.endpoint import Endpoint, NoTranscriptError
from alme_tasks.audio.transcription.whisper import Whisper
from alme_tasks.common.errors import InputError
from alme_tasks.providers.failures import RequestFailedError, diagnose

LANGUAGE_KEY = "spoken_language"
"""In the metadata of the message that holds the clip."""
ONLY_TRANSCRIBES = (
    "is a speech recogniser, which answers no questions. Run the task transcribe, or the study "
    "transcribe_listening."
)
_WORTH_RETRYING = ("busy", "server_error", "timed_out", "unreachable")


class AsrAPI(ModelAPI):
    """Transcribes the clip of one user message, with that message's text as its prompt.

    The model's name is a value of the parameter `asr`, such as `whisper/base`.
    """

    def __init__(
        self,
        model_name: str,
        base_url: str | None = None,
        api_key: str | None = None,
        config: GenerateConfig | None = None,
        **model_args: Any,
    ) -> None:
        super().__init__(model_name, base_url, api_key, [], config or GenerateConfig())
        if model_args:
            raise InputError(f"A recogniser takes no model args. Drop -M {min(model_args)}.")
        self.transcriber = transcriber(model_name)
        if isinstance(self.transcriber, Endpoint):
            self.transcriber.connect(base_url, api_key)
            self.api_key = self.transcriber.key
        elif base_url:
            raise InputError(
                f"asr/{model_name} runs on this machine. Drop --model-base-url, or name the "
                "server's model as asr/openai/NAME."
            )
        if isinstance(self.transcriber, Whisper):
            # A mistyped name stops the run before any trial.
            load_part("AutoConfig", self.transcriber.checkpoint)

    @property
    def is_remote(self) -> bool:
        return isinstance(self.transcriber, Endpoint)

    def max_connections(self) -> int:
        # Locally, the next trial's audio is prepared while this one is transcribed.
        return max(self.transcriber.workers, 2)

    def connection_key(self) -> str:
        return f"{self.model_name} {self.base_url}"

    def should_retry(self, ex: Exception) -> bool:
        diagnosis = diagnose(ex)
        is_final = getattr(ex, "code", None) == "insufficient_quota"
        return diagnosis is not None and diagnosis[0] in _WORTH_RETRYING and not is_final

    async def generate(
        self,
        input: list[ChatMessage],
        tools: list[ToolInfo],
        tool_choice: ToolChoice,
        config: GenerateConfig,
    ) -> ModelOutput:
        if config.temperature:
            raise InputError("A recogniser is decoded greedily. Drop --temperature.")
        clip, language, prompt = self._read(input, tools)

        def transcribe() -> ModelOutput:
            text, cut_off = self.transcriber.transcribe_prompted(
                decode(clip), language, prompt, config.max_tokens
            )
            stop_reason: Any = "max_tokens" if cut_off else "stop"
            return ModelOutput.from_content(f"asr/{self.transcriber.name}", text, stop_reason)

        # With a thread of its own, a request takes none from the solvers.
        in_thread = partial(anyio.to_thread.run_sync, limiter=anyio.CapacityLimiter(1))
        async with nullcontext() if self.is_remote else concurrency("asr", 1, visible=False):
            try:
                return await in_thread(transcribe, abandon_on_cancel=self.is_remote)
            except NoTranscriptError as error:
                raise RequestFailedError("no_reply", f"the endpoint {error}") from None

    def _read(self, messages: list[ChatMessage], tools: list[ToolInfo]) -> tuple[bytes, str, str]:
        """The clip, its language and the prompt. Nothing else could be passed on."""
        message = messages[-1]
        language = (message.metadata or {}).get(LANGUAGE_KEY)
        media = [part for part in message.content_list if part.type != "text"]
        if language is None:
            raise InputError(f"asr/{self.model_name} {ONLY_TRANSCRIBES}", code="only_transcribes")
        clip = media[0] if len(media) == 1 else None
        if len(messages) > 1 or tools or not isinstance(clip, ContentAudio):
            raise InputError(
                f"asr/{self.model_name} takes one clip and one text. Drop the system message, and "
                "any solver that adds messages, media or tools.",
                code="only_transcribes",
            )
        return base64.b64decode(clip.audio.partition(",")[2]), language, message.text
