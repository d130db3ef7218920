"""Refuse a provider that cannot carry what a trial sends."""

from collections.abc import Mapping
from typing import Any

from inspect_ai.model import Model, ModelName

from alme_tasks.common.errors import InputError
from alme_tasks.providers.adapters import Inputs, adapter_class, adapter_for
from alme_tasks.providers.adapters.base import PROVIDER_CURE
from alme_tasks.providers.inspect_internals.models import is_registered


def check_provider(model: Model, *, audio: bool, images: bool = False, tools: bool = False) -> None:
    """Raise if the model's provider is known not to deliver a request with these inputs.

    Raises:
        InputError: With the code `drops_media`, `refuses_media`, `needs_audio` or `refuses_tools`.
    """
    adapter_for(model).check(audio=audio, images=images, tools=tools)


def check_unopened(name: str, model_args: Mapping[str, Any], inputs: Inputs) -> None:
    """The same for a model's name, with no key, and before any weights load."""
    provider, _, model = name.partition("/")
    if not (model and is_registered(provider)):
        words = f"{name} is not recognized as PROVIDER/NAME. {PROVIDER_CURE}"
        raise InputError(words, code="no_provider")
    adapter_class(provider).check_unopened(ModelName(name), model_args, inputs)
