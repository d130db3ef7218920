"""Register our providers with Inspect. Each loads when a model of it is first named."""

from inspect_ai.model import ModelAPI, modelapi


@modelapi(name="asr")
def asr() -> type[ModelAPI]:
    """Register `asr/whisper/SIZE`, `asr/hf/ID` and `asr/openai/NAME`."""
    from alme_tasks.providers.asr import AsrAPI

    return AsrAPI


@modelapi(name="python")
def python() -> type[ModelAPI]:
    """Register `python/FILE.py:FUNCTION`."""
    from alme_tasks.providers.function.provider import FunctionAPI

    return FunctionAPI


@modelapi(name="listener")
def listener() -> type[ModelAPI]:
    """Register `listener/tiny`, `listener/base` and `listener/small`."""
    from alme_tasks.providers.listener.provider import ListenerAPI

    return ListenerAPI


@modelapi(name="realtime")
def realtime() -> type[ModelAPI]:
    """Register `realtime/openai/NAME` and `realtime/google/NAME`."""
    from alme_tasks.providers.realtime.provider import RealtimeAPI

    return RealtimeAPI
