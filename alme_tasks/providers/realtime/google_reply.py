"""One turn of Gemini Live: what comes back."""

import time

import anyio
from google.genai import errors, types
from google.genai.live import AsyncSession
from inspect_ai.model import ModelUsage

from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.realtime.service import NO_TRANSCRIPT, Reply
from alme_tasks.providers.usage import gemini_audio_tokens

LATE_SECONDS = 1.0
"""The silence that ends a reply. Its transcript and usage may come after the end of its turn."""

_FINISHED = {"TURN_COMPLETE_REASON_UNSPECIFIED", "NEED_MORE_INPUT"}
_MALFORMED = "MALFORMED_FUNCTION_CALL"
_BLOCKS = ("PROHIBITED", "SAFETY", "BLOCKLIST", "UNSAFE", "REJECTED", "_IMAGE_", "_OTHER")
_NORMAL_CLOSURE = 1000


async def read_reply(session: AsyncSession, reply: Reply, max_tokens: int | None) -> Reply:
    """Fill in the reply. A tool call ends it, because the model may wait for the result."""
    reader = _Reader(reply)
    while not (reader.has_ended or reply.tool_calls):
        reader.add(await _next_message(session))
    reader.stop_clock()
    try:
        with anyio.move_on_after(LATE_SECONDS) as quiet:
            while not (reader.has_ended and reply.usage and not reader.awaits_transcript):
                reader.add(await _next_message(session))
                quiet.deadline = anyio.current_time() + LATE_SECONDS
    except errors.APIError as closed:
        is_whole = (reply.text or reply.finish_reason) and not reader.awaits_transcript
        if not (is_whole or reply.tool_calls or closed.code == _NORMAL_CLOSURE):
            raise
    if reader.spoke and not (reply.text or reply.tool_calls or reply.finish_reason):
        raise RequestFailedError("no_reply", NO_TRANSCRIPT)
    if max_tokens and reply.usage and reply.usage.output_tokens >= max_tokens:
        reply.finish_reason = reply.finish_reason or "length"  # The service does not say so.
    return reply


async def _next_message(session: AsyncSession) -> types.LiveServerMessage:
    try:
        return await anext(session.receive())
    except (TypeError, ValueError):  # How the SDK meets `{"error": …}`, and what is not JSON.
        raise RequestFailedError("no_reply", "it sent an error in place of a message") from None


class _Reader:
    """Gathers the server's messages into a reply."""

    def __init__(self, reply: Reply) -> None:
        self.spoke = self.has_ended = False
        self._reply = reply
        self._asked = time.monotonic()
        self._written = self._transcript = ""
        self._is_transcribed = False

    @property
    def awaits_transcript(self) -> bool:
        return (self.spoke or bool(self._transcript)) and not self._is_transcribed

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
        self._reply.text = self._transcript.strip() or self._written
        if content.generation_complete:  # The turn itself lasts until its audio would have played.
            self.stop_clock()
        if content.interaction_status == "IN_PROGRESS":  # It has said "one moment", and thinks on.
            self._reply.seconds, self._is_transcribed = None, False
            self._transcript += " " if self._transcript else ""
        else:
            self.has_ended |= bool(content.turn_complete) or content.interaction_status == "IDLE"
        reason = content.turn_complete_reason
        if reason == _MALFORMED:  # The model's own fault: sent again, it would get a second try.
            self._reply.tool_calls.append({"function": {"name": "", "arguments": _MALFORMED}})
        elif reason and reason.value not in _FINISHED:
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
        spoken = gemini_audio_tokens(usage.response_tokens_details)
        if spoken is None and (self.spoke or self._transcript):  # Speech costs more than text.
            spoken = usage.response_token_count
        self._reply.audio_output_tokens = spoken
