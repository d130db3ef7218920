"""Create the transcriber that the `asr` parameter names."""

from alme_tasks.audio.transcription.base import Transcriber
from alme_tasks.audio.transcription.endpoint import Endpoint
from alme_tasks.audio.transcription.whisper import SIZES, Whisper
from alme_tasks.common.errors import InputError, one_of

DEFAULT_ASR = "whisper/large-v3"


def transcriber(asr: str | None = None) -> Transcriber:
    """The speech recogniser that `asr` names. No model is loaded and no request is sent yet.

    Args:
        asr: `whisper/<size>` for local Whisper, `hf/<Hub id or folder>` for another Whisper
            checkpoint, or `openai/<model>` for an OpenAI-compatible transcription endpoint.
            None means `whisper/large-v3`.
    """
    kind, _, model = (DEFAULT_ASR if asr is None else str(asr)).strip().partition("/")
    match kind.casefold():
        case "whisper" if model:
            size = one_of("The Whisper size", model, SIZES)
            return Whisper(f"whisper/{size}", f"openai/whisper-{size}")
        case "hf" if model:
            return Whisper(f"hf/{model}", model)
        case "openai" if model:
            return Endpoint(f"openai/{model}", model)
    raise InputError(
        f"asr={asr!r} is not valid. Use whisper/<size> ({', '.join(SIZES)}), "
        "hf/<Hub id or folder of a Whisper checkpoint>, or openai/<model> for an endpoint."
    )
