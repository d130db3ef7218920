"""The adapter for `asr`."""

from collections.abc import Mapping
from typing import Any, cast

from inspect_ai.model import GenerateConfig, Model, ModelName

from alme_tasks.audio.transcription import transcriber
from alme_tasks.common.errors import InputError
from alme_tasks.measurement.setup import Setup
from alme_tasks.prompts.alme import REWORDINGS
from alme_tasks.providers.adapters.base import Adapter, Inputs
from alme_tasks.providers.adapters.registry import adapter
from alme_tasks.providers.asr import ONLY_TRANSCRIBES, AsrAPI
from alme_tasks.providers.failures import FailureKind

_SERVER = "--model-base-url or ALME_ASR_BASE_URL, which usually ends in /v1"
_CURES = {
    "unreachable": f"Start it, or correct {_SERVER}.",
    "no_such_model": f"Correct the model's name, or {_SERVER}.",
    "bad_key": "Correct ALME_ASR_API_KEY for a server of your own, or else OPENAI_API_KEY.",
}


@adapter("asr")
class AsrAdapter(Adapter):
    """A recogniser takes a clip and a text, and nothing else."""

    images = "refuses"
    takes_tools = False

    @classmethod
    def check_name(cls, name: ModelName, inputs: Inputs) -> None:
        if inputs.images or inputs.tools or not inputs.audio:
            raise InputError(f"{name} {ONLY_TRANSCRIBES}", code="only_transcribes")

    @classmethod
    def check_unopened(cls, name: ModelName, args: Mapping[str, Any], inputs: Inputs) -> None:
        cls.check_name(name, inputs)
        transcriber(name.name)

    @property
    def is_remote(self) -> bool:
        return cast(AsrAPI, self.model.api).is_remote

    def default_config(self) -> GenerateConfig:
        return GenerateConfig()  # Local Whisper's cap follows the clip's length.

    def cure(self, kind: FailureKind, detail: str, inputs: Inputs) -> str:
        return _CURES.get(kind, "")

    def release(self) -> None:
        cast(AsrAPI, self.model.api).transcriber.release()


def is_recogniser(model: Model | str) -> bool:
    """Whether the model gets a bare text as its prompt, in place of a conversation."""
    return str(model).partition("/")[0] == "asr"


def check_recogniser(model: Model | str, setup: Setup) -> None:
    """Refuse a recogniser any task but `transcribe`, and any wording, which it would not get."""
    if not is_recogniser(model):
        return
    if setup.task != "transcribe":
        raise InputError(f"{model} {ONLY_TRANSCRIBES}", code="only_transcribes")
    is_reworded = setup.prompt_source == "user" or setup.framing in REWORDINGS
    if is_reworded or setup.channel not in (None, "transcript"):
        raise InputError(
            f"{model} gets the bare text as its prompt. Drop channel and prompts, which are for "
            "models that take messages.",
            code="bare_prompt",
        )
