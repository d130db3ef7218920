"""The longest clip that a model can take. Past it, a server cuts the clip, or its engine dies."""

import base64
import io
import json
import math
import os
import re
import wave
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from inspect_ai.model import ChatMessage

from alme_tasks.common.errors import InputError, summarise

OVERRIDE = "ALME_MAX_CLIP_SECONDS"
# By a name or a `model_type`, without its punctuation. Each is the length at which the model's
# feature extractor in transformers cuts a clip.
_WINDOWS = {"qwen2audio": 30.0, "gemma3n": 30.0, "gemma4": 30.0, "qwen25omni": 300.0}
_WHISPER = 30.0
"""It reads a longer clip in pieces, and the text need not be the prompt of each."""
_SHORTEST = min(_WHISPER, *_WINDOWS.values())
_HEADER_CHARACTERS = 1024


def window_seconds(model: str) -> float:
    """The user's limit, or else the known one, or else infinity."""
    return _override() or _known_window(model)


def long_clips(clips: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Of rows' ids and their clips' seconds, those that some model cannot take."""
    shortest = _override() or _SHORTEST
    return {row: seconds for row, seconds in clips if seconds > shortest}


def check_clips(model: str, clips: Mapping[str, float]) -> None:
    """Refuse rows whose clips are past the model's window.

    Raises:
        InputError: With the code `clip_too_long`.
    """
    window = window_seconds(model)
    if over := [f"{row} ({s:.2f} s)" for row, s in sorted(clips.items()) if s > window]:
        raise InputError(
            f"{model} takes clips of up to {window:g} s. A longer one is cut short, or stops the "
            f"server for all its users. Too long: {summarise(over)}. Shorten each with audio_start "
            f"and audio_end, or drop its row. To send them anyway, set {OVERRIDE}="
            f"{math.ceil(max(clips.values()))}.",
            code="clip_too_long",
        )


def check_request(model: str, messages: Sequence[ChatMessage]) -> None:
    """The same for a request, since synthetic speech has no length until it is made."""
    if window_seconds(model) < math.inf:
        parts = (part for message in messages for part in message.content_list)
        for clip in (part.audio for part in parts if part.type == "audio"):
            check_clips(model, {"this trial's": _wav_seconds(clip)})


def _override() -> float | None:
    typed = os.environ.get(OVERRIDE, "").strip()
    if not typed:
        return None
    with suppress(ValueError):
        if float(typed) > 0:
            return float(typed)
    raise InputError(f"{OVERRIDE} must be a number of seconds, such as 60.", code="bad_setting")


@cache
def _known_window(model: str) -> float:
    provider, _, name = model.partition("/")
    if provider == "asr":
        return _WHISPER if "whisper" in name.lower() else math.inf
    if provider == "python":  # whose name is a file's
        return math.inf
    base = Path(name.partition(":")[0])
    kind = base.name
    with suppress(OSError, KeyError, TypeError, ValueError):
        kind = str(json.loads((base / "config.json").read_bytes())["model_type"])
    plain = re.sub(r"[^a-z0-9]", "", kind.lower())
    return next((seconds for word, seconds in _WINDOWS.items() if word in plain), math.inf)


def _wav_seconds(uri: str) -> float:
    """From the header alone. 0 for another format, which only a user's own solver sends."""
    start = uri.find(",") + 1
    with suppress(EOFError, ValueError, wave.Error):
        header = base64.b64decode(uri[start : start + _HEADER_CHARACTERS])
        with wave.open(io.BytesIO(header)) as clip:
            return float(clip.getnframes() / clip.getframerate())
    return 0.0
