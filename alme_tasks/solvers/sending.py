"""Send a trial's requests as a step of an Inspect plan, with all that earlier steps added."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    GenerateConfig,
    ModelOutput,
    get_model,
)
from inspect_ai.solver import Generate, TaskState
from inspect_ai.tool import ToolInfo

from alme_tasks.datasets.trials import OUTPUTS_KEY
from alme_tasks.providers.requests import ask

_KEPT = {"model", "choices"}


class Request(NamedTuple):
    messages: list[ChatMessage]
    """They end with the user's turn."""
    tools: Sequence[ToolInfo] = ()
    """A call of one of these is an answer, so it is not run."""


async def send_requests(
    state: TaskState, generate: Generate, requests: Sequence[Request]
) -> TaskState:
    """Generate a reply to each request. The sample's messages end as the exchanges, in turn."""
    earlier, earlier_tools = list(state.messages), list(state.tools)
    exchanges: list[ChatMessage] = []
    outputs = []
    # In turn: a failure then costs no more requests, and a server can reuse an image's cache.
    for request in requests:
        state.tools = earlier_tools
        try:
            output = await _send(state, generate, merged(earlier, request.messages), request.tools)
        finally:
            state.messages = exchanges = [*exchanges, *state.messages]
        outputs.append(output)
    if len(requests) > 1:
        kept = [each.model_dump(mode="json", include=_KEPT, exclude_none=True) for each in outputs]
        state.store.set(OUTPUTS_KEY, kept)
    return state


def kept_outputs(state: TaskState) -> list[ModelOutput]:
    """The replies to a sample's requests, in a running eval or in a log that is scored again."""
    if stored := state.store.get(OUTPUTS_KEY):
        return [ModelOutput.model_validate(output) for output in stored]
    return [state.output] if state.output.choices else []


def edited_input(state: TaskState) -> str | None:
    """The text of the sample's input, if an earlier solver has changed it."""
    texts = (message.text for message in state.messages if _is_input(message))
    return next((text for text in texts if text != state.input_text), None)


def merged(earlier: Sequence[ChatMessage], own: Sequence[ChatMessage]) -> list[ChatMessage]:
    """The conversation so far, with the trial's turns in the place of the sample's input.

    System messages become one, because some chat templates read only the first. One that the
    trial has among its later turns stays there.
    """
    systems = [message.text for message in (*earlier, own[0]) if message.role == "system"]
    turns = [message for message in earlier if message.role != "system"]
    *history, last = own[1:] if own[0].role == "system" else own
    place = next((place for place, turn in enumerate(turns) if _is_input(turn)), len(turns))
    replaced = (part for turn in turns[place : place + 1] for part in turn.content_list)
    if attached := [part for part in replaced if part.type != "text"]:
        last = last.model_copy(update={"content": [*attached, *last.content_list]})
    system = [ChatMessageSystem(content="\n\n".join(systems))] if systems else []
    return [*system, *turns[:place], *history, last, *turns[place + 1 :]]


async def _send(
    state: TaskState, generate: Generate, messages: list[ChatMessage], tools: Sequence[ToolInfo]
) -> ModelOutput:
    # With none to run, a server that answers in a tool call would be asked again without end.
    runs_tools = bool(state.tools) and not tools

    async def send(messages: list[ChatMessage], settings: GenerateConfig) -> ModelOutput:
        state.messages = list(messages)
        chosen: dict[str, Any] = {name: value for name, value in settings if value is not None}
        await generate(state, tool_calls="loop" if runs_tools else "none", **chosen)
        return state.output

    # The setter takes only tools that can run, but `generate` takes a bare schema too.
    cast("list[Any]", state.tools).extend(tools)
    earlier_output = state.output
    try:
        return await ask(get_model(), messages, tools=state.tools, send=send)
    except Exception:
        # Inspect hands back some errors as replies, in words that may quote the key.
        state.messages, state.output = messages, earlier_output
        raise


def _is_input(message: ChatMessage) -> bool:
    return message.role == "user" and message.source == "input"
