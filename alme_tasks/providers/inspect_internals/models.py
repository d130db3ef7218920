"""What Inspect knows about a model and does not publish."""

from inspect_ai._util.registry import registry_find
from inspect_ai.model import GenerateConfig, Model

from alme_tasks.providers.inspect_internals.access import is_provider, required


def resolved_config(model: Model, config: GenerateConfig | None) -> GenerateConfig:
    """The settings that a request would have: the model's, the task's, the eval's and `config`."""
    resolved: GenerateConfig = required(model, "_resolve_config")(config)
    return resolved


def is_openai_compatible(model: Model) -> bool:
    """Whether the provider is built on `openai-api`, as `together` and `ollama` are."""
    return is_provider(model.api, "openai_compatible", "OpenAICompatibleAPI")


def is_openai_sdk(model: Model) -> bool:
    """Whether the provider sends through OpenAI's SDK."""
    return is_provider(model.api, "openai", "OpenAIAPI") or is_openai_compatible(model)


def is_registered(provider: str) -> bool:
    """Whether `get_model` would find a provider of this name."""
    return bool(
        registry_find(
            lambda info: info.type == "modelapi" and info.name.rpartition("/")[2] == provider
        )
    )


def uses_responses_api(model: Model) -> bool:
    """Inspect chooses it for OpenAI's reasoning models, and for names that it does not know."""
    if is_provider(model.api, "vllm", "VLLMAPI"):
        return False  # It never does, and has no such attribute until its server is up.
    return is_openai_sdk(model) and bool(required(model.api, "responses_api"))


def uses_chat_completions(model: Model) -> bool:
    """Whether requests go out through OpenAI's SDK, which takes `extra_body`."""
    has_sdk = is_provider(model.api, "openai", "OpenAIAPI") or is_openai_compatible(model)
    return has_sdk and not uses_responses_api(model)


def has_lora_adapter(model: Model) -> bool:
    """Whether a `vllm` model was named as BASE:ADAPTER."""
    return bool(required(model.api, "adapter"))
