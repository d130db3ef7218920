"""What the two realtime services have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
import soxr
from inspect_ai.model import GenerateConfig, ModelUsage
from inspect_ai.tool import ToolChoice

from alme_tasks.audio.decode import SAMPLE_RATE
from alme_tasks.providers.chat_format import Json, samples_of
from alme_tasks.providers.inspect_internals.attempts import keep_usage

NO_TRANSCRIPT = "the model spoke, but no transcript came"


@dataclass(frozen=True)
class Turn:
    """All that one connection is told, in OpenAI's chat format."""

    messages: list[Json]
    tools: list[Json]
    tool_choice: ToolChoice
    config: GenerateConfig

    @property
    def functions(self) -> list[Json]:
        """The tools' names, descriptions and parameters. Either service refuses other fields."""
        fields = ("name", "description", "parameters")
        written = (tool["function"] for tool in self.tools)
        return [{key: each[key] for key in fields if key in each} for each in written]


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

    @contextmanager
    def billed_if_it_fails(self) -> Iterator[None]:
        """Keep the counts that have come, should the block raise or time out."""
        try:
            yield
        except BaseException:
            keep_usage(self.usage, self.audio_input_tokens, self.audio_output_tokens)
            raise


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


def merged(ours: Json, theirs: Json) -> Json:
    """Our settings under the user's, at any depth, so that theirs leave voice detection off."""
    nested = (key for key in theirs if all(isinstance(e.get(key), dict) for e in (ours, theirs)))
    return ours | theirs | {key: merged(ours[key], theirs[key]) for key in nested}


def pcm16(part: Json, rate: int) -> bytes:
    """An `input_audio` part as mono 16-bit samples with no header."""
    samples = samples_of(part)
    if rate != SAMPLE_RATE:
        samples = soxr.resample(samples, SAMPLE_RATE, rate)
    # Resampling can overshoot full scale. The clip is then turned down, and not clipped.
    headroom = max(1.0, float(np.abs(samples).max()))
    return bytes(np.minimum(np.rint(samples * (32768 / headroom)), 32767).astype("<i2").tobytes())
