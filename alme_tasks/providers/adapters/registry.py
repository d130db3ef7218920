"""Find a provider's adapter by the provider's name."""

from collections.abc import Callable
from typing import TypeVar

from inspect_ai.model import Model, ModelName

from alme_tasks.providers.adapters.base import Adapter

AdapterT = TypeVar("AdapterT", bound=type[Adapter])

_adapters: dict[str, type[Adapter]] = {}


def adapter(*providers: str) -> Callable[[AdapterT], AdapterT]:
    """Decorator which registers an adapter for providers, named as in their `@modelapi`."""

    def register(cls: AdapterT) -> AdapterT:
        _adapters.update(dict.fromkeys(providers, cls))
        return cls

    return register


def adapter_class(provider: str) -> type[Adapter]:
    """The class registered for the provider, or else the base class."""
    return _adapters.get(provider, Adapter)


def adapter_for(model: Model) -> Adapter:
    """The adapter of the model's provider, bound to the model."""
    return adapter_class(ModelName(model).api)(model)
