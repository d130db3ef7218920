"""An agent's turn becomes one of Inspect's messages."""

import json

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    Content,
    ContentText,
)
from inspect_ai.tool import ToolCall

from alme_tasks.prompts.agent_history import Turn


def chat_message(turn: Turn) -> ChatMessage:
    """The turn, whose placeholders must be filled or gone."""
    # No parts, rather than an empty text, for which Inspect would send Gemini "(no content)".
    parts: list[Content] = [ContentText(text=part) for part in turn.parts]
    content = turn.parts[0] if len(parts) == 1 else parts
    if call := turn.result_of:
        return ChatMessageTool(content=content, tool_call_id=call.id, function=call.name)
    if turn.role == "assistant":
        calls = [ToolCall(each.id, each.name, json.loads(each.arguments)) for each in turn.calls]
        return ChatMessageAssistant(content=content, tool_calls=calls or None)
    return (ChatMessageUser if turn.role == "user" else ChatMessageSystem)(content=content)
