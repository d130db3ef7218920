"""Refuse a provider that cannot carry what a trial sends."""

from inspect_ai.model import Model

from alme_tasks.providers.adapters import adapter_for


def check_provider(model: Model, *, audio: bool, images: bool = False, tools: bool = False) -> None:
    """Raise if the model's provider is known not to deliver a request with these inputs.

    Raises:
        InputError: With the code `drops_media`, `refuses_media`, `needs_audio` or `refuses_tools`.
    """
    adapter_for(model).check(audio=audio, images=images, tools=tools)
