"""For a model that takes no system message: put its text in the user's turn."""

import re
from collections.abc import Sequence

from inspect_ai.model import ChatMessage, ContentText

from alme_tasks.providers.failures import RequestFailedError

IN_USER_TURN = "system_in_user_turn"
"""The key of `ModelOutput.metadata` that records it."""

# As mistral_common, Gemma's chat template, Gemini and OpenAI word it.
_REFUSAL = re.compile(
    r"\b(?:system|developer) (?:message|role|prompt|instruction)s? (?:(?:is|are) )?"
    r"not (?:yet )?(?:allowed|supported|enabled)"
    r"|not support (?:the |a )?['\"`]?system\b"
    r"|system messages at indexes .* not allowed",
    re.IGNORECASE,
)


def refuses_system(failure: RequestFailedError) -> bool:
    """Whether the server blames the system message."""
    return bool(_REFUSAL.search(failure.detail))


def with_system_in_user_turn(messages: Sequence[ChatMessage]) -> list[ChatMessage]:
    """The system's text opens the first user turn, as in such models' own chat templates."""
    text = "\n\n".join(message.text for message in messages if message.role == "system")
    turns: list[ChatMessage] = [message for message in messages if message.role != "system"]
    place = next(place for place, turn in enumerate(turns) if turn.role == "user")
    content = [ContentText(text=text), *turns[place].content_list]
    turns[place] = turns[place].model_copy(update={"content": content})
    return turns
