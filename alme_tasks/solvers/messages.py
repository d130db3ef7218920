"""A prompt's templates become messages."""

from collections.abc import Mapping, Sequence

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageUser,
    Content,
    ContentText,
)

from alme_tasks.prompts.templates import fill


def prompt_messages(
    system: str,
    history: Sequence[str],
    user: str,
    values: Mapping[str, str],
    media: Sequence[Content],
) -> list[ChatMessage]:
    """Any system message, the earlier turns, and a user message with the media before its text."""
    messages: list[ChatMessage] = []
    if system:
        messages.append(ChatMessageSystem(content=fill(system, values)))
    for number, turn in enumerate(history):
        role = ChatMessageAssistant if number % 2 else ChatMessageUser
        messages.append(role(content=fill(turn, values)))
    text = fill(user, values)
    messages.append(ChatMessageUser(content=[*media, ContentText(text=text)] if media else text))
    return messages
