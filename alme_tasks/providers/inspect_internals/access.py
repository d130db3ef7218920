"""Reach into Inspect, and raise where it is not as expected."""

import sys
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from inspect_ai.model import ModelAPI

from alme_tasks.common.errors import AlmeError


class InspectChangedError(AlmeError, RuntimeError):
    """The installed Inspect lacks something private that this package relies on."""

    code = "inspect_changed"

    def __init__(self, missing: str) -> None:
        super().__init__(
            f"inspect-ai {version('inspect-ai')} has no {missing}, which alme-tasks relies on. "
            "Upgrade alme-tasks, or install the inspect-ai that its constraints.txt names."
        )


def required(owner: object, name: str) -> Any:
    """An attribute of one of Inspect's modules, classes or objects."""
    if not hasattr(owner, name):
        raise InspectChangedError(f"{getattr(owner, '__name__', type(owner).__name__)}.{name}")
    return getattr(owner, name)


def is_provider(api: ModelAPI, module: str, name: str) -> bool:
    """`isinstance` for one of Inspect's provider classes, without importing that provider's SDK."""
    path = f"inspect_ai.model._providers.{module}"
    if path in sys.modules:
        return isinstance(api, required(sys.modules[path], name))
    if find_spec(path) is None:
        raise InspectChangedError(path)
    return False


def override_hooks(api: ModelAPI, subclass: type[ModelAPI]) -> None:
    """Give a provider the methods of `subclass`, which must all override Inspect's own.

    Inspect builds the provider and takes no class for it, so the instance changes class.
    """
    if isinstance(api, subclass):
        return
    for name in vars(subclass):
        if not name.startswith("_"):
            required(type(api), name)
    api.__class__ = _combined(subclass, api.__class__)


@cache
def _combined(subclass: type, original: type) -> type:
    # Inspect tells providers apart by the name and module of their class.
    return type(original.__name__, (subclass, original), {"__module__": original.__module__})
