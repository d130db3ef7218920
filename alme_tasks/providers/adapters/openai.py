"""The adapter for OpenAI."""

import re
from typing import Any

from inspect_ai.model import GenerateConfig, ModelName

from alme_tasks.common.errors import InputError
from alme_tasks.providers.adapters.base import TEXT_MODEL_CURE, Inputs, no_images_error
from alme_tasks.providers.adapters.openai_compatible import OpenAICompatibleAdapter
from alme_tasks.providers.adapters.registry import adapter

_GPT_AUDIO = re.compile(r"(?:azure/)?gpt-(?:4o-(?:mini-)?)?audio", re.IGNORECASE)


@adapter("openai")
class OpenAIAdapter(OpenAICompatibleAdapter):
    """The `gpt-audio` models need audio in every request, and take no images."""

    has_standard_stop_reasons = True

    @classmethod
    def check_name(cls, name: ModelName, inputs: Inputs) -> None:
        super().check_name(name, inputs)
        if not _GPT_AUDIO.match(name.name):
            return
        if inputs.images:
            raise no_images_error(name)
        if not inputs.audio:
            raise InputError(f"{name} cannot run this task. {TEXT_MODEL_CURE}", code="needs_audio")

    def extra_body(self, config: GenerateConfig, inputs: Inputs) -> dict[str, Any]:
        if not config.batch:
            return super().extra_body(config, inputs)
        # Inspect would write it in the batch file under its own name. Text is the API's default.
        if config.extra_body:
            raise InputError("OpenAI rejects extra_body under --batch. Drop one of them.")
        return {}
