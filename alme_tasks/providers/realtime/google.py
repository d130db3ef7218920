"""One turn of Gemini Live: what is sent."""

import base64
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import anyio.to_thread
from google.genai import Client, errors, types
from websockets.exceptions import ConnectionClosed

from alme_tasks.common.errors import InputError
from alme_tasks.providers.chat_format import Json, parts_of, text_of
from alme_tasks.providers.failures import FailureKind, RequestFailedError
from alme_tasks.providers.realtime.google_reply import read_reply
from alme_tasks.providers.realtime.service import Reply, Service, Turn, merged, pcm16

RATE = 16_000
_BYTES_A_MESSAGE = 20 * RATE * 2
_SAMPLING = {"temperature", "top_p", "top_k", "seed"}
# A socket's closing code does not tell these apart.
_KINDS: dict[str, FailureKind] = {
    "api key": "bad_key",
    "not found": "no_such_model",
    "limit: 0": "no_quota",
    "quota": "busy",
    "exhausted": "busy",
}
_INVALID_DATA = 1007


class GeminiLive(Service):
    """Sends earlier turns as history, and the user's turn between two marks of activity."""

    key_variables = ("GOOGLE_API_KEY", "GEMINI_API_KEY")
    url_variable = "GOOGLE_BASE_URL"
    usual_output = "audio"

    def __init__(self, model: str, base_url: str | None, key: str, output: str) -> None:
        super().__init__(model, base_url, key, output)
        if base_url and not base_url.startswith(("https://", "wss://")):
            raise InputError(
                "Google's SDK reaches Gemini Live over TLS only. Give an https:// address, and a "
                "private certificate in SSL_CERT_FILE."
            )
        options = types.HttpOptions(base_url=base_url and base_url.rstrip("/"))
        self._client = Client(vertexai=False, api_key=key, http_options=options)

    async def reply(self, turn: Turn) -> Reply:
        *earlier, last = (each for each in turn.messages if each["role"] != "system")
        if last["role"] != "user" or turn.tool_choice not in ("auto", "none"):
            raise InputError("Gemini Live answers only a user's turn, and chooses its own tools.")
        history: list[Any] = await anyio.to_thread.run_sync(list, _history(earlier))
        inputs = await anyio.to_thread.run_sync(list, _inputs(last))
        settings = self._settings(turn, has_history=bool(history))
        config = types.LiveConnectConfig.model_validate(settings)
        try:
            async with self._client.aio.live.connect(model=self.model, config=config) as session:
                if session.setup_complete is None:
                    raise RequestFailedError("rejected", "it did not accept the session's setup")
                with suppress(ConnectionClosed):  # Reading then gives the reason.
                    if history:
                        await session.send_client_content(turns=history, turn_complete=True)
                    for each in inputs:
                        await session.send_realtime_input(**each)
                reply = Reply(self.model, settings)
                with reply.billed_if_it_fails():
                    return await read_reply(session, reply, turn.config.max_tokens)
        except errors.APIError as error:
            raise _failure(error) from None

    def _settings(self, turn: Turn, *, has_history: bool) -> Json:
        config = turn.config
        system = (text_of(each) for each in turn.messages if each["role"] == "system")
        settings: Json = {
            "response_modalities": [self.output.upper()],
            "realtime_input_config": {"automatic_activity_detection": {"disabled": True}},
            "system_instruction": "\n\n".join(system) or None,
            "max_output_tokens": config.max_tokens,
            **config.model_dump(include=_SAMPLING),
        }
        if self.output == "audio":
            settings["output_audio_transcription"] = {}
        if has_history:
            settings["history_config"] = {"initial_history_in_client_content": True}
        if turn.tools and turn.tool_choice != "none":
            settings["tools"] = [{"function_declarations": [*map(_declaration, turn.functions)]}]
        if config.reasoning_effort:
            settings["thinking_config"] = {"thinking_level": config.reasoning_effort}
        given = {name: value for name, value in settings.items() if value is not None}
        return merged(given, config.extra_body or {})


def _declaration(function: Json) -> Json:
    return {"parameters_json_schema": function.pop("parameters", None), **function}


def _history(messages: list[Json]) -> Iterator[types.Content]:
    names: dict[str, str] = {}
    for message in messages:
        if message["role"] == "tool":
            call_id, result = message["tool_call_id"], {"output": text_of(message)}
            response = types.FunctionResponse(id=call_id, name=names[call_id], response=result)
            parts = [types.Part(function_response=response)]
        else:
            parts = [_part(part) for part in parts_of(message) if part.get("text") != ""]
        for call in message.get("tool_calls", ()):
            names[call["id"]] = name = call["function"]["name"]
            arguments = json.loads(call["function"]["arguments"])
            made = types.FunctionCall(id=call["id"], name=name, args=arguments)
            parts.append(types.Part(function_call=made))
        yield types.Content(role="model" if message["role"] == "assistant" else "user", parts=parts)


def _inputs(message: Json) -> Iterator[Json]:
    """The arguments of each `send_realtime_input`."""
    yield {"activity_start": types.ActivityStart()}
    for part in parts_of(message):
        sent = _part(part)
        if sent.inline_data is None:
            yield {"text": sent.text}
        elif part["type"] == "image_url":
            yield {"video": sent.inline_data}
        else:
            pcm, kind = sent.inline_data.data or b"", sent.inline_data.mime_type
            for start in range(0, len(pcm), _BYTES_A_MESSAGE):
                piece = pcm[start : start + _BYTES_A_MESSAGE]
                yield {"audio": types.Blob(data=piece, mime_type=kind)}
    yield {"activity_end": types.ActivityEnd()}


def _part(part: Json) -> types.Part:
    match part["type"]:
        case "text":
            return types.Part(text=part["text"])
        case "input_audio":
            return types.Part.from_bytes(data=pcm16(part, RATE), mime_type=f"audio/pcm;rate={RATE}")
        case "image_url":
            kind, _, data = part["image_url"]["url"].removeprefix("data:").partition(";base64,")
            return types.Part.from_bytes(data=base64.b64decode(data), mime_type=kind)
    raise InputError(f"Gemini Live takes no {part['type']}.", code="refuses_media")


def _failure(error: errors.APIError) -> RequestFailedError:
    words = str(error.message or error.details or "the socket closed")
    otherwise: FailureKind = "rejected" if error.code == _INVALID_DATA else "no_reply"
    kind = next((kind for sign, kind in _KINDS.items() if sign in words.lower()), otherwise)
    return RequestFailedError(kind, f"code {error.code}, {words}")
