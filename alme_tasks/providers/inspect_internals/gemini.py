"""Send Gemini its clips inside the request, and read what Inspect leaves out of its replies.

Inspect's `google` provider uploads each clip to the Files API, in a call that blocks every other
request, against a quota of 20 GiB, and not at all on Vertex. It has no setting for this, but it
sends images inline. So a clip passes through it under an image type of our own, and gets its
true type back in the SDK call. All the rest of the request stays Inspect's, and the log keeps the
audio. Should a later Inspect bypass that call, Gemini rejects the made-up type: the clip cannot
be lost silently.
"""

import json
from collections.abc import Callable
from typing import Any

from google.genai.errors import UnknownApiResponseError
from google.genai.types import GenerateContentResponseUsageMetadata
from inspect_ai.model import (
    ChatMessage,
    Content,
    ContentAudio,
    ContentImage,
    GenerateConfig,
    ModelOutput,
)

# mypy cannot see into `_providers`, which has no __init__.py.
from inspect_ai.model._providers.google import GoogleGenAIAPI  # type: ignore[import-not-found]

from alme_tasks.providers.failures import RequestFailedError, failure_in_body, not_a_reply
from alme_tasks.providers.inspect_internals.access import required
from alme_tasks.providers.usage import gemini_audio_tokens, record_audio_tokens

INLINE_LIMIT = 15_000_000
"""Of base64, or about six minutes. A request may have 20 MB, so a longer clip is uploaded."""

_WAV = "audio/wav"
_WAV_IN_PASSING = "image/x-alme-wav"
_OTHER_BLOCKS = {"MODEL_ARMOR", "ESCALATION", "LANGUAGE"}


class InlineAudio(GoogleGenAIAPI):  # type: ignore[misc]
    """Provider which passes clips through Inspect as images, and sends them as audio."""

    async def generate(
        self, input: list[ChatMessage], tools: Any, tool_choice: Any, config: GenerateConfig
    ) -> Any:
        # A batch is sent by another client, which would not restore the type.
        messages = input if config.batch else [_with_clips_as_images(each) for each in input]
        try:
            output, call = await super().generate(messages, tools, tool_choice, config)
        except json.JSONDecodeError as error:
            raise not_a_reply(error.doc) from None
        except UnknownApiResponseError as error:
            raise not_a_reply(str(error).partition("Raw response: ")[2] or str(error)) from None
        if isinstance(output, ModelOutput) and not call.error:
            _complete(output, call.response)
        return output, call

    def model_client(self, *args: Any, **kwargs: Any) -> Any:
        client: Any = super().model_client(*args, **kwargs)
        models = client.aio.models
        models.generate_content = _with_true_types(models.generate_content)
        models.generate_content_stream = _with_true_types(models.generate_content_stream)
        transport = required(client, "_api_client")
        transport.async_request = _raising_errors(required(transport, "async_request"))
        return client

    def should_retry(self, ex: Exception) -> Any:
        return ex.retry if isinstance(ex, RequestFailedError) else super().should_retry(ex)


def _raising_errors(request: Callable[..., Any]) -> Callable[..., Any]:
    """The SDK drops the `error` of a response with status 200, such as a gateway's."""

    async def checked(*args: Any, **kwargs: Any) -> Any:
        response = await request(*args, **kwargs)
        body = json.loads(response.body) if '"error"' in (response.body or "") else None
        if isinstance(body, dict) and body.keys() == {"error"}:
            raise failure_in_body(body["error"])
        return response

    return checked


def _complete(output: ModelOutput, logged: dict[str, Any]) -> None:
    """Add the stop reasons that Inspect gives as `unknown`, and the audio tokens."""
    for choice, candidate in zip(output.choices, logged.get("candidates") or (), strict=False):
        reason = candidate.get("finishReason")
        if reason == "PUP_LIMITED_DISABLED":
            cure = "Google has disabled the account under its prohibited use policy."
            raise RequestFailedError("bad_key", reason, cure)
        if reason in _OTHER_BLOCKS:
            choice.stop_reason = "content_filter"
    if counts := logged.get("usageMetadata"):
        usage = GenerateContentResponseUsageMetadata.model_validate(counts)
        details = usage.prompt_tokens_details, usage.candidates_tokens_details
        record_audio_tokens(output, *map(gemini_audio_tokens, details))


def _with_clips_as_images(message: ChatMessage) -> ChatMessage:
    if isinstance(message.content, str):
        return message
    return message.model_copy(update={"content": [_as_image(part) for part in message.content]})


def _as_image(part: Content) -> Content:
    is_wav = isinstance(part, ContentAudio) and part.audio.startswith(f"data:{_WAV};")
    if isinstance(part, ContentAudio) and is_wav and len(part.audio) <= INLINE_LIMIT:
        return ContentImage(image=part.audio.replace(_WAV, _WAV_IN_PASSING, 1))
    return part


def _with_true_types(send: Callable[..., Any]) -> Callable[..., Any]:
    def send_audio(*, contents: list[Any], **request: Any) -> Any:
        for part in (part for content in contents for part in content.parts):
            if part.inline_data and part.inline_data.mime_type == _WAV_IN_PASSING:
                part.inline_data.mime_type = _WAV
        return send(contents=contents, **request)

    return send_audio
