"""The adapter for Gemini."""

from inspect_ai.model import GenerateConfig

from alme_tasks.providers.adapters.base import Adapter
from alme_tasks.providers.adapters.registry import adapter
from alme_tasks.providers.inspect_internals.access import override_hooks


@adapter("google")
class GoogleAdapter(Adapter):
    """Sends clips inside the request, and sets no token limit."""

    has_standard_stop_reasons = True
    is_remote = True

    def prepare(self) -> None:
        from alme_tasks.providers.inspect_internals.gemini import InlineAudio

        override_hooks(self.model.api, InlineAudio)

    def default_config(self) -> GenerateConfig:
        # Thinking counts against a cap, which then gives empty replies.
        return GenerateConfig()
