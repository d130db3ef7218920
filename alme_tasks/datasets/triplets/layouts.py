"""The ways in which a file may hold a row's three statements, labels and clips."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from alme_tasks.audio.synthesis.core import GENDERS
from alme_tasks.datasets.validation import parse_cell

UNNAMED_VOICE = "recorded"
"""The voice of a row's own clips, when the row names none."""

_NUMBERED = re.compile(r"(statement|label|audio(?:_path|_male|_female)?)s?_?(\d|[a-d])")
_READ = re.compile(
    "id|image|statements|labels|country|category|language|voice"
    f"|audio(?:_paths?|_male|_female)?|{_NUMBERED.pattern}"
)


def triplet_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    """A row with its numbered columns gathered into lists, and its clips listed by voice."""
    fields = {name: value for name, value in row.items() if not is_blank(value)}
    numbered: dict[str, list[object]] = {}
    for name in sorted(fields):
        if found := _NUMBERED.fullmatch(name):
            whole = found[1] if found[1].startswith("audio") else f"{found[1]}s"
            numbered.setdefault(whole, []).append(fields[name])
    fields = numbered | fields
    if "label" in fields and "labels" not in fields:
        # Passing over it would make a labelled set blind.
        raise ValueError("has label, where labels must give true or false for each statement")
    return fields | {"audio": _clips_by_voice(fields)}


def unread(columns: Iterable[str]) -> list[str]:
    """The named columns that no layout has."""
    return [name for name in columns if name and not _READ.fullmatch(name)]


def is_blank(value: object) -> bool:
    """Whether a cell is empty. pandas leaves NaN in one."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or (isinstance(value, str) and not value.strip())


def listed(name: str, value: object, separators: str = "|") -> list[object]:
    """A list's items. A table's cell writes it in JSON, as pandas does, or with separators."""
    if not isinstance(value, str):
        return list(value) if isinstance(value, list | tuple) else [value]
    if not value.lstrip().startswith("["):
        return [part for part in re.split(f"[{re.escape(separators)}]", value) if part.strip()]
    return parse_cell(name, value, list, "a JSON list")


def _clips_by_voice(fields: Mapping[str, Any]) -> dict[str, object]:
    audio = fields.get("audio") or fields.get("audio_paths") or fields.get("audio_path") or {}
    if isinstance(audio, str) and audio.lstrip().startswith("{"):
        audio = parse_cell("audio", audio, dict, "a JSON object")
    if not isinstance(audio, Mapping):
        audio = {fields.get("voice", UNNAMED_VOICE): audio}
    by_voice = [*audio.items(), *((gender, fields.get(f"audio_{gender}")) for gender in GENDERS)]
    return {_voice_name(voice): clips for voice, clips in by_voice if clips}


def _voice_name(typed: object) -> str:
    name = str(typed).strip()
    return name.lower() if name.lower() in GENDERS else name
