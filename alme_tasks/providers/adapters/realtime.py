"""The adapter for OpenAI Realtime and Gemini Live."""

from collections.abc import Sequence

from inspect_ai.model import ChatMessage, GenerateConfig, ModelName
from inspect_ai.tool import ToolInfo

from alme_tasks.providers.adapters.base import Adapter, Inputs, system_turns_moved
from alme_tasks.providers.adapters.registry import adapter
from alme_tasks.providers.realtime.provider import split_name
from alme_tasks.providers.written_tools import strictness_lost


@adapter("realtime")
class RealtimeAdapter(Adapter):
    """Sets no token limit, which speech and thinking would use up."""

    has_standard_stop_reasons = True
    is_remote = True

    @classmethod
    def check_name(cls, name: ModelName, inputs: Inputs) -> None:
        super().check_name(name, inputs)
        split_name(name.name)

    def changes_to_tools(self, tools: Sequence[ToolInfo]) -> list[str]:
        return strictness_lost(tools)

    def changes_to_turns(self, messages: Sequence[ChatMessage]) -> list[str]:
        vendor, _ = split_name(self.model.name)
        return system_turns_moved(messages) if vendor == "google" else []

    def default_config(self) -> GenerateConfig:
        return GenerateConfig()
