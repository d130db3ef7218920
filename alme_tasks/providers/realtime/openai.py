"""One turn of OpenAI's Realtime API."""

import base64
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any

import anyio.to_thread
from inspect_ai.model import ModelUsage
from inspect_ai.tool import ToolFunction
from openai import AsyncOpenAI
from openai.resources.realtime.realtime import AsyncRealtimeConnection
from openai.types.realtime import RealtimeResponse, RealtimeResponseUsage
from websockets.exceptions import ConnectionClosed

from alme_tasks.common.errors import InputError
from alme_tasks.providers.chat_format import Json, parts_of, text_of
from alme_tasks.providers.failures import FailureKind, RequestFailedError
from alme_tasks.providers.realtime.service import NO_TRANSCRIPT, Reply, Service, Turn, merged, pcm16

RATE = 24_000
_HIGHEST_CAP = 4096
_KINDS: dict[str | None, FailureKind] = {
    "insufficient_quota": "no_quota",
    "rate_limit_exceeded": "busy",
    "invalid_api_key": "bad_key",
    "model_not_found": "no_such_model",
    "invalid_request_error": "rejected",
}
_INCOMPLETE = {"max_output_tokens": "length", "content_filter": "content_filter"}


class OpenAIRealtime(Service):
    """Sends the clip and its text as one user message, and asks for one response."""

    key_variables = ("OPENAI_API_KEY",)
    url_variable = "OPENAI_BASE_URL"
    usual_output = "text"

    def __init__(self, model: str, base_url: str | None, key: str, output: str) -> None:
        super().__init__(model, base_url, key, output)
        # The SDK makes `ws` of `http`, but `wss` of `ws`.
        socket_url = base_url if base_url and base_url.startswith("ws") else None
        self._client = AsyncOpenAI(api_key=key, base_url=base_url, websocket_base_url=socket_url)

    async def reply(self, turn: Turn) -> Reply:
        opening = list(takewhile(lambda each: each["role"] == "system", turn.messages))
        session = self._session(turn, "\n\n".join(map(text_of, opening)))
        items = await anyio.to_thread.run_sync(list, _items(turn.messages[len(opening) :]))
        events: list[Any] = [
            {"type": "session.update", "session": session},
            *({"type": "conversation.item.create", "item": item} for item in items),
            {"type": "response.create"},
        ]
        async with self._client.realtime.connect(model=self.model) as connection:
            created = await _next_event(connection, "session.created")
            with suppress(ConnectionClosed):  # An event that says why may be waiting to be read.
                for event in events:
                    await connection.send(event)
            asked = time.monotonic()
            done = await _next_event(connection, "response.done")
            seconds = time.monotonic() - asked
        model = getattr(created.session, "model", None) or self.model
        reply = Reply(model, session, seconds=seconds)
        with reply.billed_if_it_fails():
            return _read(done.response, reply)

    def _session(self, turn: Turn, instructions: str) -> Json:
        config, pcm = turn.config, {"type": "audio/pcm", "rate": RATE}
        session: Json = {
            "type": "realtime",
            "instructions": instructions,  # Left out, the server would supply its own.
            "output_modalities": [self.output],
            "audio": {"input": {"format": pcm, "turn_detection": None, "noise_reduction": None}},
            "truncation": "disabled",
        }
        if turn.tools:
            session["tools"] = [{"type": "function", **each} for each in turn.functions]
            session["tool_choice"] = _tool_choice(turn)
        if config.max_tokens:
            is_allowed = config.max_tokens <= _HIGHEST_CAP
            session["max_output_tokens"] = config.max_tokens if is_allowed else "inf"
        if config.reasoning_effort:
            session["reasoning"] = {"effort": config.reasoning_effort}
        return merged(session, config.extra_body or {})


def _tool_choice(turn: Turn) -> Json | str:
    if isinstance(turn.tool_choice, ToolFunction):
        return {"type": "function", "name": turn.tool_choice.name}
    return "required" if turn.tool_choice == "any" else turn.tool_choice


def _items(messages: list[Json]) -> Iterator[Json]:
    for message in messages:
        if message["role"] in ("user", "system"):
            content = [_user_part(part) for part in parts_of(message)]
            yield {"type": "message", "role": message["role"], "content": content}
        elif message["role"] == "tool":
            result = {"call_id": message["tool_call_id"], "output": text_of(message)}
            yield {"type": "function_call_output", **result}
        elif text := text_of(message):
            content = [{"type": "output_text", "text": text}]
            yield {"type": "message", "role": "assistant", "content": content}
        for call in message.get("tool_calls", ()):
            yield {"type": "function_call", "call_id": call["id"], **call["function"]}


def _user_part(part: Json) -> Json:
    match part["type"]:
        case "text":
            return {"type": "input_text", "text": part["text"]}
        case "input_audio":
            return {"type": "input_audio", "audio": base64.b64encode(pcm16(part, RATE)).decode()}
        case "image_url":
            return {"type": "input_image", "image_url": part["image_url"]["url"]}
    raise InputError(f"OpenAI Realtime takes no {part['type']}.", code="refuses_media")


async def _next_event(connection: AsyncRealtimeConnection, kind: str) -> Any:
    """An error leaves the socket open, and an answer may follow that lacks what was refused."""
    while True:
        event = await connection.recv()
        if event.type == "error":
            raise _failure(event.error)
        if event.type == kind:
            return event


def _failure(error: Any) -> RequestFailedError:
    kind = _KINDS.get(error.code) or _KINDS.get(error.type, "no_reply")
    words = (error.code or error.type, getattr(error, "message", None))
    return RequestFailedError(kind, ", ".join(filter(None, words)))


def _read(response: RealtimeResponse, reply: Reply) -> Reply:
    if response.usage and response.usage.input_tokens is not None:
        _count(response.usage, reply)
    details = response.status_details
    if details and details.error:
        raise _failure(details.error)
    reason = details.reason if details else None
    if response.status == "incomplete" and reason in _INCOMPLETE:
        reply.finish_reason = _INCOMPLETE[reason]
    elif response.status != "completed":
        words = f"the response's status is {response.status} ({reason or 'no reason given'})"
        raise RequestFailedError("no_reply", words)
    texts, spoke = [], False
    for item in response.output or ():
        if item.type == "function_call":
            function = {"name": item.name, "arguments": item.arguments}
            reply.tool_calls.append({"id": item.call_id, "function": function})
        elif item.type == "message" and item.role == "assistant":
            texts += [part.text or part.transcript or "" for part in item.content]
            spoke |= any(part.type == "output_audio" for part in item.content)
    reply.text = "\n".join(filter(None, texts))
    if spoke and not (reply.text or reply.tool_calls or reply.finish_reason):
        raise RequestFailedError("no_reply", NO_TRANSCRIPT)
    return reply


def _count(usage: RealtimeResponseUsage, reply: Reply) -> None:
    heard, spoken = usage.input_token_details, usage.output_token_details
    given, written = usage.input_tokens or 0, usage.output_tokens or 0
    cached = heard.cached_tokens if heard else None
    reply.usage = ModelUsage(
        input_tokens=given - (cached or 0),
        input_tokens_cache_read=cached,
        output_tokens=written,
        total_tokens=given + written,
    )
    reply.audio_input_tokens = heard.audio_tokens if heard else None
    reply.audio_output_tokens = spoken.audio_tokens if spoken else None
