"""A user's tools and earlier tool calls, which must reach the model as they were written.

Inspect rewrites a tool on its way: it drops the keywords that it has no field for, such as `$defs`,
adds `required`, and sets `strict` itself. So the tool carries its written form in `options`.
It also writes a call's arguments anew, with letters outside ASCII as escapes, which a model reads
differently. So the message carries their text in `metadata`.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from inspect_ai.model import ChatMessage, ChatMessageAssistant
from inspect_ai.tool import ToolCall, ToolInfo, ToolParams

_WRITTEN = "alme_written"
_arguments: ContextVar[Mapping[tuple[str, str], str] | None] = ContextVar("written", default=None)
"""The written arguments of the request that is being sent, by the call's id and Inspect's text."""


def tool_as_written(function: Mapping[str, Any]) -> ToolInfo:
    """Inspect's tool for the `function` of one in OpenAI's format."""
    parameters = {"additionalProperties": None, **function.get("parameters", {})}
    return ToolInfo(
        name=function["name"],
        description=function.get("description", ""),
        parameters=ToolParams.model_validate(parameters),
        options={_WRITTEN: dict(function)},
    )


def written_form(tool: object) -> dict[str, Any] | None:
    """The `function` that a tool was made from, if it is a user's."""
    return (tool.options or {}).get(_WRITTEN) if isinstance(tool, ToolInfo) else None


def strictness_lost(tools: Iterable[ToolInfo]) -> list[str]:
    """An adapter's `changes_to_tools`, where the service takes all of a tool but `strict`."""
    is_strict = any((written_form(tool) or {}).get("strict") for tool in tools)
    return ["gets tools without strict"] if is_strict else []


def calling_as_written(text: str, calls: Sequence[tuple[str, str, str]]) -> ChatMessageAssistant:
    """An assistant's turn with these calls: each an id, a name, and arguments as JSON text."""
    return ChatMessageAssistant(
        content=text or [],  # For an empty text, Inspect would send Gemini "(no content)".
        tool_calls=[ToolCall(id, name, json.loads(arguments)) for id, name, arguments in calls],
        metadata={_WRITTEN: [arguments for *_, arguments in calls]},
    )


@contextmanager
def sending(messages: Iterable[ChatMessage]) -> Iterator[None]:
    """Mark the request whose calls `restore_arguments` may meet."""
    written = {
        (call.id, json.dumps(call.arguments)): text
        for each in messages
        if isinstance(each, ChatMessageAssistant) and each.metadata
        for call, text in zip(each.tool_calls or (), each.metadata.get(_WRITTEN, ()), strict=False)
    }
    token = _arguments.set(written)
    try:
        yield
    finally:
        _arguments.reset(token)


def restore_arguments(messages: Iterable[Mapping[str, Any]]) -> None:
    """Give the calls in messages of OpenAI's format their arguments as they were written."""
    if written := _arguments.get():
        for call in (call for message in messages for call in message.get("tool_calls") or ()):
            text = call["function"]["arguments"]
            call["function"]["arguments"] = written.get((call["id"], text), text)
