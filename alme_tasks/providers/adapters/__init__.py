"""One adapter for each provider. Importing an adapter's module registers it."""

from alme_tasks.providers.adapters import (
    asr,
    function,
    google,
    listener,
    openai,
    realtime,
    unsupported,
    vllm,
)
from alme_tasks.providers.adapters.base import Adapter, Inputs
from alme_tasks.providers.adapters.registry import adapter, adapter_class, adapter_for

__all__ = [
    "Adapter",
    "Inputs",
    "adapter",
    "adapter_class",
    "adapter_for",
    "asr",
    "function",
    "google",
    "listener",
    "openai",
    "realtime",
    "unsupported",
    "vllm",
]
