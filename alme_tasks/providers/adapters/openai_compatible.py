"""The adapters for other servers of OpenAI's chat completions."""

from typing import Any

from inspect_ai.model import GenerateConfig

from alme_tasks.providers.adapters.base import Adapter, Inputs
from alme_tasks.providers.adapters.registry import adapter


@adapter("openai-api")
class OpenAICompatibleAdapter(Adapter):
    """Sends standard fields only, and asks a model that can speak for text."""

    is_remote = True

    def extra_body(self, config: GenerateConfig, inputs: Inputs) -> dict[str, Any]:
        name = self.model.name.lower()
        return {"modalities": ["text"]} if "audio" in name or "omni" in name else {}


@adapter("openrouter")
class OpenRouterAdapter(OpenAICompatibleAdapter):
    """OpenRouter turns its upstreams' stop reasons into the standard ones."""

    has_standard_stop_reasons = True
