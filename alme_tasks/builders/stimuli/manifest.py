"""Read a manifest: a table whose rows are clips, or segments of recordings, with their texts."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from alme_tasks.audio.decode import WHOLE
from alme_tasks.builders.calls.manifest_segments import SegmentReader
from alme_tasks.builders.calls.source import NOT_THE_CALLER
from alme_tasks.builders.flips.flip import VALUE_TYPES
from alme_tasks.builders.funnel import Dropped, Funnel
from alme_tasks.builders.stimuli.corpus import ASR_COLUMNS, Corpus, GivenValue, Utterance
from alme_tasks.builders.stimuli.given_values import GIVEN_COLUMNS, given_values
from alme_tasks.builders.stimuli.recipe import StimuliRecipe
from alme_tasks.common.errors import InputError, summarise
from alme_tasks.common.languages import language_code
from alme_tasks.datasets.embedded import media_path
from alme_tasks.datasets.own_columns import is_row_field
from alme_tasks.datasets.records import field_name, read_records
from alme_tasks.datasets.rows import known_speaker
from alme_tasks.datasets.validation import refuse_rows

TEXT_COLUMNS = ("transcript", "transcription", "sentence", "text", "ref_text")
AUDIO_COLUMNS = ("audio_path", "audio", "audio_filepath", "path", "file", "file_name", "filename")
SPEAKER_COLUMNS = ("speaker_id", "speaker", "client_id")
LANGUAGE_COLUMNS = ("language", "locale", "lang")
MANGLED = re.compile(r"[\ufffd\ud800-\udfff]")
NOT_UTF8 = "the text is not UTF-8"

_ROLE_COLUMNS = ("speaker", "speaker_label", "role")
"""Under `--speaker`, these hold a label such as `caller`, which names no one person."""
_VALUE_HEADERS = (("said_value",), ("slot", "value"), ("slots",))
_HEAD_BYTES = 10_000
_SEGMENT_CURE = (
    "Times are in seconds, and channels count from 0. Rename a column that does not say where "
    "in the file the text is spoken."
)


def manifest_corpora(source: Path, recipe: StimuliRecipe, funnel: Funnel) -> list[Corpus]:
    """Every row is read now, and every segment is checked against its recording."""
    root = recipe.audio_root or source.parent
    rows = _Rows(source, recipe, funnel, SegmentReader(root, recipe.channel))
    by_language: defaultdict[str, list[Utterance]] = defaultdict(list)
    for language, said in rows.read():
        by_language[language].append(said)
    refuse_rows(source, rows.problems, _SEGMENT_CURE)
    if funnel.read and not by_language:
        labels = summarise(sorted(rows.labels)) or "none"
        raise funnel.nothing_left(
            f"Its labels for --speaker are: {labels}."
            if recipe.speaker
            else "Check the columns. Sentences without clips go in a .txt file."
        )
    notes = tuple(rows.notes())
    return [
        Corpus("manifest", language, root, partial(by_language.pop, language), notes)
        for language in sorted(by_language)
    ]


def header_names(table: Path) -> set[str]:
    """The cells of the line that names a text and a clip. A title or a row may name a text too."""
    with table.open(encoding="utf-8-sig", errors="replace") as file:
        lines = file.read(_HEAD_BYTES).splitlines()
    rows = ({field_name(cell) for cell in re.split(r'[,\t;|"]', line)} for line in lines)
    with_text = (names for names in rows if names.intersection(TEXT_COLUMNS))
    return max(with_text, key=lambda names: not names.isdisjoint(AUDIO_COLUMNS), default=set())


class _Rows:
    def __init__(
        self, source: Path, recipe: StimuliRecipe, funnel: Funnel, segments: SegmentReader
    ) -> None:
        self._source, self._recipe, self._funnel, self._segments = source, recipe, funnel, segments
        self.problems: list[str] = []
        self.labels: set[str] = set()
        self._by_recording = self._has_drawn_values = False

    def read(self) -> Iterator[tuple[str, Utterance]]:
        source, funnel = self._source, self._funnel
        languages = [language_code(typed) for typed in self._recipe.languages]
        names = header_names(source)
        wants_values = not set(self._recipe.flip_types).isdisjoint(VALUE_TYPES)
        header = [next((name for name in TEXT_COLUMNS if name in names), TEXT_COLUMNS[0])]
        for where, fields, problem in read_records(source, header, *_VALUE_HEADERS):
            funnel.read += 1
            cells = _cells(fields)
            text, clip = _first(cells, TEXT_COLUMNS), _first(cells, AUDIO_COLUMNS)
            language = language_code(_first(cells, LANGUAGE_COLUMNS))
            values = given_values(fields, cells) if wants_values or not text else []
            if problem or not ((text or values) and clip):
                lacking = (
                    AUDIO_COLUMNS if text or values else (*TEXT_COLUMNS, "said_value", "slots")
                )
                detail = problem or f"has nothing under any of {', '.join(lacking)}"
                funnel.drop(where, Dropped("reading", "the row is incomplete", detail))
            elif MANGLED.search(text):
                funnel.drop(where, Dropped("reading", NOT_UTF8))
            elif not language and len(languages) != 1:
                raise InputError(
                    f"{source}, {where}: has no language. Add a column named language, or name "
                    "one for every row, such as --languages en."
                )
            elif language and languages and language not in languages:
                funnel.count("reading", f"in another language ({language.lower()})")
            else:
                try:
                    said = self._utterance(text, clip, fields, cells)
                except InputError as error:
                    if error.code == "recording_too_long":
                        raise
                    self.problems.append(f"{where}: {error}")
                    continue
                if said:
                    funnel.read += len(values[1:])
                    for each in self._by_value(said, values) if values else [said]:
                        yield language or languages[0], each
                else:
                    funnel.count("reading", NOT_THE_CALLER)

    def _by_value(self, said: Utterance, values: Sequence[GivenValue]) -> Iterator[Utterance]:
        """One clip may give several stimuli, which are then no independent trials."""
        self._by_recording |= not said.speaker
        self._has_drawn_values |= not all(value.written for value in values)
        columns = tuple(
            each for each in said.columns if each[0].removeprefix("manifest_") not in GIVEN_COLUMNS
        )
        said = said._replace(speaker=said.speaker or said.clip, columns=columns)
        return (said._replace(text=said.text or value.said, given=value) for value in values)

    def notes(self) -> Iterator[str]:
        if self._by_recording:
            yield "Where a row names no person, its recording counts as one speaker."
        if self._has_drawn_values:
            yield (
                "Where a row has no text_value, it is another value of the slot, or a mistake made "
                "by rule. If two values can mean the same, give text_value."
            )
        if mixed := self._segments.mixed:
            yield (
                f"In {mixed:,} row(s), channel is not a number, so the recording's channels are "
                "mixed. Number it from 0 to take one."
            )

    def _utterance(
        self, text: str, clip: str, fields: Mapping[str, object], cells: Mapping[str, str]
    ) -> Utterance | None:
        """None unless it is the caller's."""
        wanted, channel = self._recipe.speaker, self._recipe.channel
        people: Sequence[str] = SPEAKER_COLUMNS
        if wanted:
            self.labels.add(label := _first(cells, (*_ROLE_COLUMNS, *SPEAKER_COLUMNS)))
            if label.casefold() != wanted.casefold():
                return None
            people = tuple(name for name in people if name not in _ROLE_COLUMNS)
        clip = str(PurePosixPath(clip.replace("\\", "/")))  # ./a.wav is a.wav
        segment, used = self._segments.read(clip, cells)
        if channel is not None and self._segments.channel_of(cells) not in (None, channel):
            return None
        speaker = known_speaker(_first(cells, people)) or ""
        if not speaker and (wanted or segment != WHOLE):
            speaker, self._by_recording = clip, True
        for names in (TEXT_COLUMNS, AUDIO_COLUMNS, LANGUAGE_COLUMNS, people):
            used.add(next((name for name in names if name in cells), ""))
        columns = tuple(_other_columns(fields, used))
        text, recognised = " ".join(text.splitlines()), _first(cells, ASR_COLUMNS)
        return Utterance(text, clip, speaker, segment, columns=columns, recognised=recognised)


def _other_columns(
    fields: Mapping[str, object], used: Collection[str]
) -> Iterator[tuple[str, str]]:
    """One whose name means something in a built row, such as `source`, gets a prefix."""
    for name, value in fields.items():
        if name and name not in used and value not in (None, "") and not isinstance(value, bytes):
            kept = f"manifest_{name}" if is_row_field(name) else name
            yield kept, json.dumps(value, default=_as_text)


def _as_text(value: object) -> str | None:
    return None if isinstance(value, bytes) else str(value)


def _cells(fields: Mapping[str, object]) -> dict[str, str]:
    """The filled cells as text, with embedded audio as a file's path."""
    cells = {n: media_path(cell) if n in AUDIO_COLUMNS else cell for n, cell in fields.items()}
    return {
        name: text
        for name, cell in cells.items()
        if isinstance(cell, str | int | float) and cell == cell and (text := str(cell).strip())
    }


def _first(cells: Mapping[str, str], names: Sequence[str]) -> str:
    return next((cells[name] for name in names if name in cells), "")
