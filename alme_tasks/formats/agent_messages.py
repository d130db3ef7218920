"""An agent's turn becomes one of Inspect's messages."""

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
)

from alme_tasks.prompts.agent_history import Turn
from alme_tasks.providers.written_tools import calling_as_written


def chat_message(turn: Turn) -> ChatMessage:
    """The turn, whose placeholders must be filled or gone. Its parts become lines of one text."""
    text = "\n".join(turn.parts)
    if call := turn.result_of:
        return ChatMessageTool(content=text, tool_call_id=call.id, function=call.name)
    if turn.calls:
        return calling_as_written(
            text, [(each.id, each.name, each.arguments) for each in turn.calls]
        )
    if turn.role == "assistant":
        return ChatMessageAssistant(content=text)
    return (ChatMessageUser if turn.role == "user" else ChatMessageSystem)(content=text)
