"""An agent's earlier turns, checked. They are written in OpenAI's chat format."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel

from alme_tasks.common.errors import InputError
from alme_tasks.prompts.agent_templates import as_json, parsed_json

_KEYS = {
    "system": ("role", "content"),
    "user": ("role", "content"),
    "assistant": ("role", "content", "tool_calls"),
    "tool": ("role", "content", "tool_call_id", "name"),
}


class Call(BaseModel, frozen=True):
    id: str
    name: str
    arguments: str
    """A JSON object, as text."""


class Turn(BaseModel, frozen=True):
    """One message before the caller's."""

    role: Literal["system", "user", "assistant", "tool"]
    parts: tuple[str, ...] = ()
    """The texts of its content."""
    calls: tuple[Call, ...] = ()
    result_of: Call | None = None

    @property
    def texts(self) -> tuple[str, ...]:
        """Everywhere that a placeholder may stand."""
        return (*self.parts, *(call.arguments for call in self.calls))

    def rewritten(self, change: Callable[[str], str]) -> Self:
        """With `change` made to each text. A text that this empties is left out."""
        parts = tuple(text for text in map(change, self.parts) if text.strip())
        calls = (
            call.model_copy(update={"arguments": change(call.arguments)}) for call in self.calls
        )
        return self.model_copy(update={"parts": parts, "calls": tuple(calls)})


def read_history(history: object) -> Iterator[Turn]:
    """The turns. Each tool call must be followed by its result, as providers require."""
    if not isinstance(history, list):
        raise InputError("history must be a list of messages, each with a role and content.")
    waiting: dict[str, Call] = {}
    for number, message in enumerate(history, 1):
        try:
            turn = _turn(message, waiting)
        except InputError as error:
            raise InputError(f"history, turn {number}: {error}", code=error.code) from None
        waiting |= {call.id: call for call in turn.calls}
        yield turn
    _refuse_unanswered(waiting)


def _turn(message: object, waiting: dict[str, Call]) -> Turn:
    role: Any = str(message.get("role")).lower() if isinstance(message, dict) else None
    if not isinstance(message, dict) or role not in _KEYS:
        raise InputError(f"it needs a role, one of: {', '.join(_KEYS)}.")
    # A message that an SDK saved has empty keys of its own, such as `refusal`.
    if unknown := [key for key, value in message.items() if value and key not in _KEYS[role]]:
        raise InputError(f"{unknown[0]} cannot be sent. This role takes: {', '.join(_KEYS[role])}.")
    parts = _parts(message.get("content"))
    if role == "tool":
        call_id = message.get("tool_call_id")
        if str(call_id) not in waiting:
            raise InputError(
                f"this tool result has no call. Its tool_call_id, {call_id!r}, must be the id of "
                "a call in the assistant's turn before it.",
                code="result_without_call",
            )
        return Turn(role=role, parts=parts, result_of=waiting.pop(str(call_id)))
    _refuse_unanswered(waiting)
    calls = _calls(message.get("tool_calls") or [])
    if not (calls or "".join(parts).strip()):
        raise InputError("it is empty. Give it content, or remove it.")
    return Turn(role=role, parts=parts, calls=calls)


def _parts(content: object) -> tuple[str, ...]:
    if content is None or isinstance(content, str):
        return (content,) if content else ()
    if not isinstance(content, dict | list):
        raise InputError("its content must be text. Put it in quotes.")
    if not _is_list_of_parts(content):
        return (as_json(content),)  # a record, written in place
    assert isinstance(content, list)
    if not all(part["type"] == "text" and isinstance(part.get("text"), str) for part in content):
        raise InputError("its content may have only parts of the type text.")
    return tuple(part["text"] for part in content)


def _is_list_of_parts(content: object) -> bool:
    """A part has a type, and a key of that name."""
    if not isinstance(content, list) or not content:
        return False
    return all(isinstance(part, dict) and str(part.get("type")) in part for part in content)


def _calls(written: object) -> tuple[Call, ...]:
    if not isinstance(written, Sequence) or not all(map(_is_call, written)):
        raise InputError("tool_calls must be a list, each with an id and a function with a name.")
    calls = tuple(map(_call, written))
    if len({call.id for call in calls}) < len(calls):
        raise InputError("two of its tool calls have the same id.")
    return calls


def _is_call(call: object) -> bool:
    if not isinstance(call, dict) or not isinstance(call.get("function"), dict):
        return False
    return call.get("id") is not None and bool(call["function"].get("name"))


def _call(call: Mapping[str, Any]) -> Call:
    name, arguments = str(call["function"]["name"]), call["function"].get("arguments") or {}
    text = arguments if isinstance(arguments, str) else as_json(arguments)
    if not isinstance(parsed_json(text), dict):
        raise InputError(f"the arguments of {name} are not a JSON object: {text[:60]!r}.")
    return Call(id=str(call["id"]), name=name, arguments=text)


def _refuse_unanswered(waiting: Collection[str]) -> None:
    if waiting:
        raise InputError(
            f"the tool call {next(iter(waiting))!r} has no result. Follow it with a turn whose "
            "role is tool.",
            code="call_without_result",
        )
