"""Where triplets come from: the demo, the two official releases, or the user's own data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from alme_tasks.common.errors import InputError, one_of
from alme_tasks.common.paths import user_path
from alme_tasks.datasets.hub import hub_folder, hub_records, is_hub_dataset
from alme_tasks.datasets.records import FORMATS, Record, read_records
from alme_tasks.datasets.stimuli import DatasetKind
from alme_tasks.datasets.triplets import aynvqa
from alme_tasks.datasets.triplets.language import LANGUAGES

DEMO_FOLDER = Path(__file__).resolve().parent.parent / "demo" / "mena"
M2CQA_REPOSITORY = "QCRI/M2CQA-S"
M2CQA_LICENCE = (
    "M2CQA-S is QCRI's spoken release. alme-tasks has not verified its licence: read it at "
    f"https://huggingface.co/datasets/{M2CQA_REPOSITORY} before you use or share the data."
)
_TABLE_COLUMNS = ("id", "image")


@dataclass(frozen=True)
class Source:
    name: str
    kind: DatasetKind
    origin: str
    """The file or Hub id that holds the rows."""
    records: Iterable[Record]
    root: Path
    """The folder that relative paths start from."""
    licence: str | None = None


def triplets_file(language: str) -> str:
    """In a folder that holds a set in several languages, as the demo and a built set do."""
    return f"triplets_{language}.jsonl"


def open_source(dataset: str, language: str) -> Source:
    """The source that `dataset` names, with an optional `:split` unless it is a file."""
    name, _, split = dataset.rpartition(":") if ":" in dataset else (dataset, "", "")
    release = name.lower().replace("_", "-")
    if release in aynvqa.NAMES:
        return _aynvqa(None, split, language)
    if (user_path(name) / aynvqa.FOLDER).is_dir():
        return _aynvqa(user_path(name), split, language)
    if release in ("m2cqa-s", M2CQA_REPOSITORY.lower()):
        suffix = f":{split}" if split else ""
        source = _hub(M2CQA_REPOSITORY + suffix)
        return replace(source, name=f"m2cqa-s{suffix}", kind="official", licence=M2CQA_LICENCE)
    if dataset.lower() == "demo":
        return _file(DEMO_FOLDER / triplets_file(language))
    if files := _language_files(user_path(name)):
        if split:
            raise InputError(f"{name} has no splits. Leave out split.")
        # With none in this language, the other's rows tell the caller so.
        return _file(files.get(language) or next(iter(files.values())))
    if split and (release == "demo" or user_path(name).is_file()):
        raise InputError(f"{name} has no splits. Leave out split.")
    if is_hub_dataset(dataset):
        return _hub(dataset)
    if not user_path(dataset).is_file():
        raise InputError(
            f"dataset={dataset!r} is not valid: {user_path(dataset)} does not exist. Use demo, "
            f"aynvqa, m2cqa-s, a Hugging Face dataset, or a file ({', '.join(FORMATS)})."
        )
    return _file(user_path(dataset))


def holds_triplets(dataset: str) -> bool:
    """Whether `dataset` is plainly triplets: a release, a built set, or a file with images."""
    if _language_files(user_path(dataset)):
        return True
    if not user_path(dataset).is_file():
        return dataset.partition(":")[0].lower() in ("aynvqa", "m2cqa-s")
    try:
        first = next(read_records(user_path(dataset), _TABLE_COLUMNS), None)
    except InputError:
        return False
    return first is not None and "image" in first.fields and "ref_text" not in first.fields


def _language_files(folder: Path) -> dict[str, Path]:
    files = {language: folder / triplets_file(language) for language in LANGUAGES}
    return {language: file for language, file in files.items() if file.is_file()}


def _file(file: Path) -> Source:
    source = Source(file.name, "user", str(file), read_records(file, _TABLE_COLUMNS), file.parent)
    if file.resolve().parent == DEMO_FOLDER:
        return replace(source, name="demo", kind="demo")
    if file.parent.name == aynvqa.FOLDER and not (file.parent / "images").exists():
        return replace(source, root=file.parent.parent, licence=aynvqa.LICENCE)
    return source


def _hub(dataset: str) -> Source:
    folder = hub_folder(dataset)
    name = Path(dataset).name if folder else dataset
    return Source(name, "user", dataset, hub_records(dataset), folder or user_path(""))


def _aynvqa(local_copy: Path | None, split: str, language: str) -> Source:
    split = one_of("split", split or aynvqa.DEFAULT_SPLIT, aynvqa.SPLITS)
    rows = aynvqa.rows_file(split, language)
    root = local_copy or aynvqa.fetch(rows)
    return replace(
        _file(root / rows),
        name=f"aynvqa:{split}",
        # Nothing shows that a copy is still the release.
        kind="user" if local_copy else "official",
        root=root,
        licence=aynvqa.LICENCE,
    )
