"""The adapters for other servers of OpenAI's chat completions."""

import re
from collections.abc import Mapping
from typing import Any

from inspect_ai.model import GenerateConfig, ModelName, get_model

from alme_tasks.common.errors import InputError
from alme_tasks.providers.adapters.base import Adapter, Inputs
from alme_tasks.providers.adapters.registry import adapter
from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.inspect_internals.access import override_hooks
from alme_tasks.providers.inspect_internals.models import is_openai_compatible

_DASHSCOPE = re.compile("dashscope|aliyuncs", re.IGNORECASE)
# How DashScope refuses a request that is not streamed, and a clip that is not a data URL.
_DASHSCOPE_REFUSAL = re.compile(
    "only supports? stream|provided URL does not appear to be valid", re.IGNORECASE
)


@adapter("openai-api")
class OpenAICompatibleAdapter(Adapter):
    """Sends standard fields only, and asks a model that can speak for text."""

    is_remote = True

    @classmethod
    def check_unopened(cls, name: ModelName, args: Mapping[str, Any], inputs: Inputs) -> None:
        """Only an opened model says which API it uses. Opening one of these sends nothing."""
        cls.check_name(name, inputs)
        if name.api == "openai-api" and "/" not in name.name:
            raise InputError(f"{name} names no service. Write openai-api/SERVICE/NAME.")
        if name.name.startswith("bedrock/"):  # It would look for credentials.
            return
        chosen = {key: args[key] for key in args.keys() & {"responses_api", "background"}}
        nowhere = "http://127.0.0.1:0"
        model = get_model(str(name), base_url=nowhere, api_key="unused", memoize=False, **chosen)
        cls(model).check(audio=inputs.audio, images=inputs.images, tools=inputs.tools)

    def prepare(self) -> None:
        super().prepare()
        address = f"{self.model.name} {self.model.api.base_url}"
        is_known = _DASHSCOPE.search(address) and "omni" in self.model.name.lower()
        if (is_known or "dashscope" in self.learned) and is_openai_compatible(self.model):
            from alme_tasks.providers.inspect_internals.dashscope import StreamedDataUrls

            override_hooks(self.model.api, StreamedDataUrls)

    def extra_body(self, config: GenerateConfig, inputs: Inputs) -> dict[str, Any]:
        name = self.model.name.lower()
        return {"modalities": ["text"]} if "audio" in name or "omni" in name else {}

    def recover(self, failure: RequestFailedError) -> bool:
        """Know DashScope behind a gateway by its words."""
        if is_dashscope := bool(_DASHSCOPE_REFUSAL.search(failure.detail)):
            self.learned.add("dashscope")
        return is_dashscope


@adapter("openrouter")
class OpenRouterAdapter(OpenAICompatibleAdapter):
    """OpenRouter turns its upstreams' stop reasons into the standard ones."""

    has_standard_stop_reasons = True


@adapter("ollama")
class OllamaAdapter(Adapter):
    """Not remote, because its first request loads the model."""

    def departures(self, inputs: Inputs) -> dict[str, str]:
        split = "Ollama gives the model a clip and its text as two user turns, not one."
        return {"clip_in_own_turn": split} if inputs.audio else {}
