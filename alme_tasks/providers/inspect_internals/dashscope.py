"""Send requests as DashScope's Qwen-Omni needs them."""

from typing import Any

from inspect_ai.model import ChatMessage, GenerateConfig

# mypy cannot see into `_providers`, which has no __init__.py.
from inspect_ai.model._providers.openai_compatible import (  # type: ignore[import-not-found]
    OpenAICompatibleAPI,
)

from alme_tasks.providers.chat_format import parts_of


class StreamedDataUrls(OpenAICompatibleAPI):  # type: ignore[misc]
    """Provider which streams, and gives each clip as a data URL."""

    def should_stream(self, config: GenerateConfig) -> bool:
        return True

    async def messages_to_openai(self, input: list[ChatMessage]) -> Any:
        messages = await super().messages_to_openai(input)
        for part in (part for message in messages for part in parts_of(message)):
            if clip := part.get("input_audio"):
                clip["data"] = f"data:;base64,{clip['data']}"
        return messages
