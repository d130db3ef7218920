"""Load a set of stimuli: the demo, the official release, or the user's own."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from alme_tasks.common.errors import CodedWarning, InputError, summarise
from alme_tasks.common.languages import language_code
from alme_tasks.common.paths import user_path
from alme_tasks.datasets.audio_folder import metadata_file
from alme_tasks.datasets.clips import Source
from alme_tasks.datasets.embedded import array_path, media_path
from alme_tasks.datasets.hub import hub_folder, hub_records, is_hub_dataset
from alme_tasks.datasets.official import is_official, official_file, official_stimuli
from alme_tasks.datasets.own_columns import own_columns
from alme_tasks.datasets.records import FORMATS, Record, field_name, read_records
from alme_tasks.datasets.rows import STIMULUS_COLUMNS, Stimulus
from alme_tasks.datasets.segments import SEGMENT_FIELDS, unread_columns
from alme_tasks.datasets.validation import Validated, validate_rows
from alme_tasks.datasets.value_rows import VALUE_COLUMNS, ValueStimulus

STIMULI_FILE = "stimuli.jsonl"
DEMO_STIMULI = Path(__file__).parent / "demo" / "alme" / STIMULI_FILE
AGENT_DEMO_STIMULI = Path(__file__).parent / "demo" / "agent" / STIMULI_FILE

DatasetKind = Literal["demo", "official", "user"]


@dataclass(frozen=True)
class StimulusSet:
    name: str
    kind: DatasetKind
    source: str
    """The file or Hub id that the rows came from."""
    content_hash: str
    """A hash of all the rows before any filter, whatever their order, format or clips' paths."""
    rows: Sequence[Stimulus]
    places: dict[str, str]
    """Where each row stands in the source, by id."""
    audio_root: Path | None
    warnings: Sequence[CodedWarning] = ()
    unread: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """By `places`, the columns that look like a segment and are not read, such as `start`."""
    own_columns: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By `places`, the user's other columns. No hash covers them, as no model sees them."""

    def clip_path(self, row: Stimulus) -> Path | None:
        """Where the row's recording should be, if it names one and there is a root."""
        if row.audio_path is None or self.audio_root is None:
            return None
        return self.audio_root / row.audio_path

    def clip_source(self, row: Stimulus) -> Source | None:
        """`clip_path`, with the part of that recording that is the row's clip."""
        return (path, row.segment) if (path := self.clip_path(row)) else None

    @property
    def where_clips_are_sought(self) -> str:
        """A sentence for a message about missing clips, which says where they were sought."""
        variable = os.environ.get("ALME_CV_ROOT")
        by_variable = variable and user_path(variable) == self.audio_root
        origin = ", which is ALME_CV_ROOT" if by_variable else ""
        return f"Clips are looked for under {self.audio_root}{origin}; audio_root changes that."

    def select(self, languages: Sequence[str], flip_types: Sequence[str]) -> "StimulusSet":
        """The rows in any of `languages` and any of `flip_types`. An empty filter keeps all."""
        keep_languages = self._known("languages", map(language_code, languages), _language)
        keep_flips = self._known("flip_types", map(field_name, flip_types), _flip_type)
        rows = [
            row
            for row in self.rows
            if row.language in keep_languages and row.question.flip_type in keep_flips
        ]
        if not rows:
            raise InputError(f"{self.name} has no stimuli of those flip types in those languages.")
        return replace(self, rows=rows)

    def _known(self, name: str, asked: Iterable[str], of: Callable[[Stimulus], str]) -> set[str]:
        present, wanted = {of(row) for row in self.rows}, set(asked)
        if absent := wanted - present:
            raise InputError(
                f"{name}: {self.name} has no {', '.join(sorted(absent))}. "
                f"Use any of: {', '.join(sorted(present))}."
            )
        return wanted or present


def load_stimuli(
    dataset: str | None = None, audio_root: str | None = None, *, values: bool = False
) -> StimulusSet:
    """Read and check every row. Clips are not touched.

    Args:
        dataset: `demo`, `alme`, a file, a folder with `stimuli.jsonl` or a Hugging Face dataset.
            Omitted, it is `alme` when an audio root is set, else `demo`.
        audio_root: The folder that `audio_path` is relative to. Omitted, it is `ALME_CV_ROOT`,
            else the dataset's own folder.
        values: Read each row as a `ValueStimulus`, which needs no question.
    """
    model = ValueStimulus if values else Stimulus
    chosen_root = audio_root or os.environ.get("ALME_CV_ROOT")
    root = user_path(chosen_root) if chosen_root else None
    dataset = dataset or ("alme" if root else "demo")
    if dataset.lower() == "demo":
        return _from_file(DEMO_STIMULI, None, model)
    if root and not root.is_dir():
        origin = "audio_root" if audio_root else "ALME_CV_ROOT"
        raise InputError(f"{origin} is {root}, which is not a folder.")
    if dataset.lower() == "alme":
        return replace(_from_file(official_stimuli(), root, model), audio_root=root)
    if (built := user_path(dataset) / STIMULI_FILE).is_file():
        return _from_file(built, root, model)
    if is_hub_dataset(dataset):
        folder = hub_folder(dataset)
        name = Path(dataset).name if folder else dataset
        if metadata := metadata_file(dataset):
            return replace(_from_file(metadata, root, model), name=name)
        return _checked(
            name, "user", dataset, hub_records(dataset), root or folder or user_path(""), model
        )
    file = user_path(dataset)
    if not file.is_file():
        raise InputError(
            f"dataset={dataset!r} is not valid: {file} does not exist. Use demo, alme, "
            f"a Hugging Face dataset, or a file ({', '.join(FORMATS)})."
        )
    return _from_file(file, root, model)


def dataset_files(dataset: str | None) -> list[Path]:
    """The files that `load_stimuli` may take a large set's rows from, whether or not they exist."""
    if not dataset or dataset.lower() == "alme":
        return [official_file()]
    named = user_path(dataset)
    return [named / STIMULI_FILE if named.is_dir() else named]


def _from_file(file: Path, root: Path | None, model: type[Stimulus]) -> StimulusSet:
    name: str = file.name
    kind: DatasetKind = "user"
    if file.resolve() in (DEMO_STIMULI.resolve(), AGENT_DEMO_STIMULI.resolve()):
        name, kind = "demo", "demo"
    elif is_official(file):
        name, kind = "alme", "official"
    records = read_records(file, STIMULUS_COLUMNS, ("stimulus_id", *VALUE_COLUMNS))
    return _checked(name, kind, str(file), records, root or file.parent, model)


def _checked(
    name: str,
    kind: DatasetKind,
    source: str,
    records: Iterable[Record],
    root: Path,
    model: type[Stimulus],
) -> StimulusSet:
    if model is Stimulus:
        records = _with_questions(source, records)
    unread: dict[str, Mapping[str, object]] = {}
    own: dict[str, Mapping[str, str]] = {}
    if kind == "user":
        records = _noting_own_columns(records, own)
    checked = validate_rows(model, _with_audio_paths(records, unread), "stimulus_id")
    warnings: list[CodedWarning] = []
    if kind == "official" and 0 < len(checked.problems) < len(checked.rows) / 100:
        # Nobody can mend a pinned file, so a few faulty rows must not bar the whole benchmark.
        warnings.append(
            CodedWarning(
                "official_rows_left_out",
                f"{len(checked.problems):,} official stimuli cannot be scored, and are left out: "
                f"{summarise(checked.problems)}.",
            )
        )
    else:
        checked.refuse_problems(source)
    if kind == "user":
        warnings += _reversal_warnings(checked)
    content_hash = _content_hash(checked.rows)
    return StimulusSet(
        name, kind, source, content_hash, checked.rows, checked.places, root, warnings, unread, own
    )


def _reversal_warnings(checked: Validated[Stimulus]) -> list[CodedWarning]:
    """Not a refusal: "It is not big" may rightly be answered with "small"."""
    ids = [row.stimulus_id for row in checked.rows if row.looks_reversed]
    if not ids:
        return []
    rows = summarise([f"{checked.places[row_id]} ({row_id})" for row_id in ids])
    return [
        CodedWarning(
            "reversed_answers",
            f"In {len(ids):,} row(s), correct_answer is in conflict_text and the other choice is "
            f"in ref_text: {rows}. It must agree with ref_text, or those trials are scored "
            "backwards.",
        )
    ]


def _with_questions(source: str, records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        filled = [name for name, value in record.fields.items() if value not in (None, "")]
        if "said_value" in filled and not any(name.startswith("question") for name in filled):
            raise InputError(
                f"{source}, {record.where}: has values but no question, and this needs one with "
                "two choices. Add them, or run the task transcribe or agent.",
                code="no_question",
            )
        yield record


def _noting_own_columns(
    records: Iterable[Record], own: dict[str, Mapping[str, str]]
) -> Iterator[Record]:
    for record in records:
        if columns := own_columns(record.fields):
            own[record.where] = columns
        yield record


def _with_audio_paths(
    records: Iterable[Record], unread: dict[str, Mapping[str, object]]
) -> Iterator[Record]:
    """Each record with its clip as `audio_path`. Its unread segment columns go in `unread`."""
    for record in records:
        if columns := unread_columns(record.fields):
            unread[record.where] = columns
        try:
            path = _audio_path(record.fields)
        except InputError as error:
            yield record._replace(problem=str(error))
        else:
            yield record._replace(fields={**record.fields, "audio": None, "audio_path": path})


def _audio_path(fields: Mapping[str, object]) -> object:
    audio = fields.get("audio") or fields.get("audio_path") or fields.get("file_name")
    if isinstance(audio, list):
        return array_path(audio, fields.get("sampling_rate") or fields.get("sample_rate"))
    if isinstance(audio, str):
        return fields.get("audio_path") or audio
    return media_path(audio)


def _content_hash(rows: Iterable[Stimulus]) -> str:
    content = hashlib.sha256()
    where_audio_is = {"audio_path", *SEGMENT_FIELDS}  # which the clips' own hashes cover
    for row in sorted(rows, key=lambda row: row.stimulus_id):
        content.update(row.model_dump_json(exclude=where_audio_is).encode())
    return content.hexdigest()


def _language(row: Stimulus) -> str:
    return row.language


def _flip_type(row: Stimulus) -> str:
    return row.question.flip_type
