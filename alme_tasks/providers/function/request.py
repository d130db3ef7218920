"""What the user's function is given."""

from dataclasses import dataclass
from functools import cached_property

from inspect_ai.model import GenerateConfig

from alme_tasks.audio.decode import Waveform
from alme_tasks.providers.chat_format import Json, parts_of, samples_of, text_of


@dataclass(frozen=True)
class Request:
    """One request to a model."""

    messages: list[Json]
    """In OpenAI's chat format. A clip is an `input_audio` part."""
    tools: list[Json]
    """In OpenAI's chat format."""
    config: GenerateConfig
    """Inspect's settings, such as `max_tokens` and `temperature`."""

    @property
    def text(self) -> str:
        """All the messages' text, with earlier tool calls' arguments and results."""
        texts = []
        for message in self.messages:
            calls = message.get("tool_calls", ())
            texts += [text_of(message), *(call["function"]["arguments"] for call in calls)]
        return "\n\n".join(filter(None, texts))

    @cached_property
    def audio(self) -> Waveform | None:
        """The trial's clip, as float32 at 16 kHz. Clips of earlier turns are in `messages`."""
        parts = (part for message in self.messages for part in parts_of(message))
        clips = [part for part in parts if part["type"] == "input_audio"]
        return samples_of(clips[-1]) if clips else None
