"""The adapter for Gemini."""

from collections.abc import Sequence

from inspect_ai.model import ChatMessage, GenerateConfig
from inspect_ai.tool import ToolInfo

from alme_tasks.providers.adapters.base import Adapter, system_turns_moved
from alme_tasks.providers.adapters.registry import adapter
from alme_tasks.providers.inspect_internals.access import override_hooks
from alme_tasks.providers.written_tools import strictness_lost


@adapter("google")
class GoogleAdapter(Adapter):
    """Sends clips inside the request, and sets no token limit."""

    has_standard_stop_reasons = True
    is_remote = True

    def prepare(self) -> None:
        from alme_tasks.providers.inspect_internals.gemini import InlineAudio

        override_hooks(self.model.api, InlineAudio)

    def prepare_written_tools(self) -> None:
        from alme_tasks.providers.inspect_internals.gemini_tools import WrittenGeminiTools

        override_hooks(self.model.api, WrittenGeminiTools)

    def changes_to_tools(self, tools: Sequence[ToolInfo]) -> list[str]:
        return strictness_lost(tools)

    def changes_to_turns(self, messages: Sequence[ChatMessage]) -> list[str]:
        return [*super().changes_to_turns(messages), *system_turns_moved(messages)]

    def default_config(self) -> GenerateConfig:
        # Thinking counts against a cap, which then gives empty replies.
        return GenerateConfig()
