"""Task parameters, checked. `-T` values arrive as YAML reads them, not as they were typed."""

import os
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from alme_tasks.assembly.condition import CONTEXTS
from alme_tasks.audio.decode import DECODER_VERSION
from alme_tasks.audio.degrade import Degradation
from alme_tasks.common.errors import InputError, one_of
from alme_tasks.datasets.validation import describe
from alme_tasks.prompts.alme import CHANNELS
from alme_tasks.scorers.replies import MATCH_RULES


def _as_typed(value: object) -> object:
    """Undo YAML: a comma made a list of a path, and `no` (also Norwegian) became False."""
    if isinstance(value, list | tuple):
        return ",".join(str(_as_typed(part)) for part in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, int | float | os.PathLike) else value


def _names(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, str(_as_typed(value) or "").split(","))))


def _number(value: object, info: ValidationInfo) -> object:
    if isinstance(value, bool):  # else `snr_db=off` would be 0 dB
        raise ValueError(f"{info.field_name} must be a number")
    return value


Typed = Annotated[str | None, BeforeValidator(_as_typed)]
Names = Annotated[tuple[str, ...], BeforeValidator(_names)]
Number = Annotated[float | None, BeforeValidator(_number)]


class Options(BaseModel, frozen=True):
    """The parameters that ALME's tasks and the triplets share."""

    dataset: Typed = None
    seed: Annotated[int, BeforeValidator(_number)] = 0
    prompts: Typed = None
    precision: Annotated[float, Field(gt=0, lt=0.5)] | None = None
    tts: Typed = None
    voice: Typed = None
    snr_db: Number = None
    noise: Typed = None
    rt60: Number = None
    line: Typed = None
    packet_loss: Number = None

    @classmethod
    def parse(cls, arguments: Mapping[str, Any]) -> Self:
        """From a task function's arguments. A bad one is an `InputError`."""
        try:
            return cls.model_validate(arguments)
        except ValidationError as error:
            raise InputError(describe(error)) from None

    @property
    def degradation(self) -> Degradation:
        return Degradation.checked(self.snr_db, self.noise, self.rt60, self.line, self.packet_loss)

    def recorded(self, *names: str) -> dict[str, Any]:
        """What every task's record takes from its options, and the options in `names`."""
        degradation = self.degradation
        return {
            **self.model_dump(include={"seed", "precision", *names}),
            **degradation.model_dump(),
            "degradation_hash": degradation.fingerprint(self.seed) or None,
            "decoder_version": DECODER_VERSION,
        }


class AlmeOptions(Options, frozen=True):
    """The parameters of ALME's six tasks. docs/tasks.md gives their meanings."""

    audio_root: Typed = None
    languages: Names = ()
    flip_types: Names = ()
    match: str = "tolerant"
    escape_choices: bool = False
    counterbalance: bool = False
    speech: str = "natural"
    trust: str = "audio"
    channel: str = "transcript"
    asr: Typed = None
    transcripts: Typed = None
    context: str = "conflict"
    max_stimuli: Annotated[int | None, Field(gt=0)] = None

    @field_validator("match", "speech", "trust", "channel", "context", mode="before")
    @classmethod
    def _listed(cls, value: object, info: ValidationInfo) -> str:
        valid = {
            "match": MATCH_RULES,
            "speech": ("natural", "tts"),
            "trust": ("audio", "text"),
            "channel": CHANNELS,
            "context": CONTEXTS,
        }
        return one_of(str(info.field_name), value, valid[str(info.field_name)])

    @model_validator(mode="after")
    def _voices_need_tts(self) -> Self:
        if self.speech != "tts" and (self.tts or self.voice):
            raise ValueError("tts and voice apply to synthetic speech: also set -T speech=tts.")
        return self
