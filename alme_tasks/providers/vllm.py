"""Whether a vLLM model has a server already."""

from inspect_ai.model import Model

from alme_tasks.providers.adapters import adapter_for


def has_address(model: Model) -> bool:
    """Whether the user named a server. If not, Inspect starts one at the first request."""
    return adapter_for(model).is_remote
