"""What the two realtime services have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
import soxr
from inspect_ai.model import GenerateConfig, ModelUsage
from inspect_ai.tool import ToolChoice

from alme_tasks.audio.decode import SAMPLE_RATE
from alme_tasks.providers.chat_format import Json, samples_of, text_of


@dataclass(frozen=True)
class Turn:
    """All that one connection is told, in OpenAI's chat format."""

    messages: list[Json]
    tools: list[Json]
    tool_choice: ToolChoice
    config: GenerateConfig

    @property
    def instructions(self) -> str:
        return "\n\n".join(text_of(each) for each in self.messages if each["role"] == "system")

    @property
    def conversation(self) -> list[Json]:
        return [each for each in self.messages if each["role"] != "system"]


@dataclass
class Reply:
    """What the model answered on one connection."""

    model: str
    session: Json
    """The settings that were sent, for the log."""
    text: str = ""
    tool_calls: list[Json] = field(default_factory=list)
    finish_reason: str | None = None
    """`length` or `content_filter`, where it did not simply finish."""
    usage: ModelUsage | None = None
    audio_input_tokens: int | None = None
    audio_output_tokens: int | None = None
    seconds: float | None = None
    """From the end of the user's turn to the end of the reply."""


class Service(ABC):
    """One vendor's protocol."""

    key_variables: ClassVar[tuple[str, ...]]
    url_variable: ClassVar[str]
    usual_output: ClassVar[str]
    """`text` or `audio`."""

    def __init__(self, model: str, base_url: str | None, key: str, output: str) -> None:
        self.model, self.output = model, output

    @abstractmethod
    async def reply(self, turn: Turn) -> Reply:
        """Connect, send the turn, read the reply and hang up."""


def pcm16(part: Json, rate: int) -> bytes:
    """An `input_audio` part as mono 16-bit samples with no header."""
    samples = samples_of(part)
    if rate != SAMPLE_RATE:
        samples = soxr.resample(samples, SAMPLE_RATE, rate)
    # Resampling can overshoot full scale. The clip is then turned down, and not clipped.
    headroom = max(1.0, float(np.abs(samples).max()))
    return bytes(np.minimum(np.rint(samples * (32768 / headroom)), 32767).astype("<i2").tobytes())
