"""One turn of Gemini Live: what comes back."""

import time
from contextlib import suppress

import anyio
from google.genai import errors, types
from google.genai.live import AsyncSession
from inspect_ai.model import ModelUsage

from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.realtime.service import Reply
from alme_tasks.providers.usage import gemini_audio_tokens

LATE_SECONDS = 1.0
"""The silence that ends a reply. Its transcript and usage may come after the end of its turn."""

_FINISHED = {"TURN_COMPLETE_REASON_UNSPECIFIED", "NEED_MORE_INPUT"}
_BLOCKS = ("PROHIBITED", "SAFETY", "BLOCKLIST", "UNSAFE", "REJECTED", "_IMAGE_")


async def read_reply(session: AsyncSession, reply: Reply, max_tokens: int | None) -> Reply:
    """Fill in the reply. A tool call ends it, because the model may wait for the result."""
    reader = _Reader(reply)
    async for message in session.receive():
        reader.add(message)
        if reply.tool_calls:
            break
    reader.stop_clock()
    with anyio.move_on_after(LATE_SECONDS) as quiet, suppress(errors.APIError):
        while not reader.is_whole:
            reader.add(await anext(session.receive()))
            quiet.deadline = anyio.current_time() + LATE_SECONDS
    if reader.spoke and not (reply.text or reply.tool_calls or reply.finish_reason):
        raise RequestFailedError("no_reply", "the model spoke, but no transcript came")
    if max_tokens and reply.usage and reply.usage.output_tokens >= max_tokens:
        reply.finish_reason = reply.finish_reason or "length"  # The service does not say so.
    return reply


class _Reader:
    """Gathers the server's messages into a reply."""

    def __init__(self, reply: Reply) -> None:
        self.spoke = False
        self._reply = reply
        self._asked = time.monotonic()
        self._written = self._transcript = ""
        self._is_transcribed = self._has_ended = False

    @property
    def is_whole(self) -> bool:
        awaits_transcript = (self.spoke or bool(self._transcript)) and not self._is_transcribed
        return self._has_ended and self._reply.usage is not None and not awaits_transcript

    def stop_clock(self) -> None:
        self._reply.seconds = self._reply.seconds or time.monotonic() - self._asked

    def add(self, message: types.LiveServerMessage) -> None:
        content = message.server_content
        if message.tool_call_cancellation or (content and content.interrupted):
            raise RequestFailedError("no_reply", "the server cancelled the reply")
        if content:
            self._add_content(content)
        for call in (message.tool_call and message.tool_call.function_calls) or ():
            function = {"name": call.name, "arguments": call.args}
            self._reply.tool_calls.append({"id": call.id, "function": function})
        if message.usage_metadata:
            self._count(message.usage_metadata)

    def _add_content(self, content: types.LiveServerContent) -> None:
        for part in (content.model_turn and content.model_turn.parts) or ():
            self.spoke |= part.inline_data is not None
            self._written += "" if part.thought else part.text or ""
        if transcript := content.output_transcription:
            self._transcript += transcript.text or ""
            self._is_transcribed = bool(transcript.finished)
        self._reply.text = self._transcript or self._written
        if content.generation_complete:  # The turn itself lasts until its audio would have played.
            self.stop_clock()
        self._has_ended |= bool(content.turn_complete)
        reason = content.turn_complete_reason
        if reason and reason.value not in _FINISHED:
            if not any(sign in reason.value for sign in _BLOCKS):
                raise RequestFailedError("no_reply", f"the turn ended with {reason.value}")
            self._reply.finish_reason = "content_filter"

    def _count(self, usage: types.UsageMetadata) -> None:
        given = (usage.prompt_token_count or 0) + (usage.tool_use_prompt_token_count or 0)
        written = (usage.response_token_count or 0) + (usage.thoughts_token_count or 0)
        self._reply.usage = ModelUsage(
            input_tokens=given - (usage.cached_content_token_count or 0),
            input_tokens_cache_read=usage.cached_content_token_count,
            output_tokens=written,
            reasoning_tokens=usage.thoughts_token_count,
            total_tokens=given + written,
        )
        self._reply.audio_input_tokens = gemini_audio_tokens(usage.prompt_tokens_details)
        self._reply.audio_output_tokens = gemini_audio_tokens(usage.response_tokens_details)
