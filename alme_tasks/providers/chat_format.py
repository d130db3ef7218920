"""OpenAI's chat format, which our own providers take as their common form of a request."""

import base64
import json
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from inspect_ai.model import (
    ChatMessage,
    ModelOutput,
    messages_to_openai,
    model_output_from_openai,
)
from inspect_ai.tool import ToolCall, ToolInfo

from alme_tasks.audio.decode import Waveform, decode
from alme_tasks.providers.written_tools import restore_arguments, written_form

Json = dict[str, Any]


async def chat_messages(messages: Sequence[ChatMessage]) -> list[Json]:
    """The messages as they would go to OpenAI."""
    converted = await messages_to_openai(list(messages))
    restore_arguments(converted)
    return [{key: value for key, value in each.items() if value is not None} for each in converted]


def chat_tools(tools: Iterable[ToolInfo]) -> list[Json]:
    """The tools as they would go to OpenAI."""
    fields = {"name", "description", "parameters"}
    functions = (
        deepcopy(written_form(tool) or tool.model_dump(include=fields, exclude_none=True))
        for tool in tools
    )
    return [{"type": "function", "function": function} for function in functions]


def parts_of(message: Mapping[str, Any]) -> list[Json]:
    """A message's content as a list of parts, however it is written."""
    content = message.get("content") or []
    return [{"type": "text", "text": content}] if isinstance(content, str) else list(content)


def text_of(message: Mapping[str, Any]) -> str:
    """The text of a message's content."""
    return "\n".join(part["text"] for part in parts_of(message) if part["type"] == "text")


def samples_of(part: Mapping[str, Any]) -> Waveform:
    """The samples of an `input_audio` part."""
    return decode(base64.b64decode(part["input_audio"]["data"]))


def with_plain_content(message: Mapping[str, Any]) -> Json:
    """An assistant's message with its reply as one string, from parts or from what it spoke."""
    parts = parts_of(message)
    text = "".join(part["text"] for part in parts if part["type"] in ("text", "output_text"))
    spoken = (message.get("audio") or {}).get("transcript")
    # Mistral's reasoning is a part, which holds parts.
    thought = "".join(text_of({"content": part.get("thinking")}) for part in parts)
    reasoning = {"reasoning": thought} if thought else {}
    return {**message, **reasoning, "content": text or spoken, "audio": None}


async def chat_output(
    model: str, message: Mapping[str, Any], finish_reason: str | None = None
) -> ModelOutput:
    """An assistant's message as Inspect's output. Raises `ValueError` if it is malformed."""
    try:
        calls = [_whole_call(*each) for each in enumerate(message.get("tool_calls") or ())]
        whole = {"role": "assistant", **with_plain_content(message), "tool_calls": calls or None}
    except (AttributeError, KeyError, TypeError) as error:
        raise ValueError(repr(error)) from None
    reason = finish_reason or ("tool_calls" if calls else "stop")
    choice = {"index": 0, "message": whole, "finish_reason": reason}
    envelope = {"id": "", "object": "chat.completion", "created": 0, "model": model}
    output = await model_output_from_openai({**envelope, "choices": [choice]})
    for call, sent in zip(output.message.tool_calls or (), calls, strict=True):
        mark_if_broken(call, sent["function"]["arguments"])
    return output


def mark_if_broken(call: ToolCall, sent_arguments: str | None) -> None:
    """Undo Inspect's guess at arguments that are not a JSON object."""
    try:
        arguments = json.loads(sent_arguments or "{}")
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        call.arguments, call.parse_error = {}, f"Not a JSON object: {sent_arguments}"
    elif not arguments:
        call.arguments = {}


def _whole_call(position: int, call: Mapping[str, Any]) -> Json:
    """transformers and Gemini give arguments as an object, and may give no id."""
    arguments = call["function"].get("arguments") or {}
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return {
        "id": call.get("id") or f"call_{position}",
        "type": "function",
        "function": {"name": call["function"]["name"], "arguments": text},
    }
