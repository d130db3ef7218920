"""Read a Hugging Face dataset, from the Hub or from a folder."""

import re
from collections.abc import Collection, Iterator
from contextlib import chdir
from pathlib import Path
from typing import Any

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path
from alme_tasks.datasets.records import FORMATS, Record, as_record, check_row_count

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_SPLIT = re.compile(r"(?P<name>.+):(?:(?P<config>[\w.-]+)/)?(?P<split>[\w.-]+)")


def is_hub_dataset(dataset: str) -> bool:
    """Whether `dataset` is a folder or a Hub id, either with an optional `:[config/]split`."""
    name = dataset_parts(dataset)[0]
    if user_path(name).exists():
        return user_path(name).is_dir()
    return bool(_HUB_ID.fullmatch(name)) and Path(name).suffix.lower() not in FORMATS


def hub_folder(dataset: str) -> Path | None:
    """The dataset's folder, when it is local."""
    folder = user_path(dataset_parts(dataset)[0])
    return folder if folder.is_dir() else None


def hub_records(dataset: str) -> Iterator[Record]:
    """The rows of the named split, else of the only one, else of `test`.

    Audio and images stay undecoded, as a mapping of `bytes` and `path`.
    """
    # From a task's own folder, `import datasets` could find this package of the same name.
    with chdir(user_path(".")):
        import datasets

    _, config, split = dataset_parts(dataset)
    loaded = _load(datasets, dataset, config)
    splits = loaded if isinstance(loaded, datasets.DatasetDict) else {split or "": loaded}
    table = splits[chosen_split(dataset, splits)]
    check_row_count(dataset, len(table))
    rows = (row for batch in table.with_format("arrow").iter(64) for row in batch.to_pylist())
    return (as_record(number, row) for number, row in enumerate(rows, 1))


def chosen_split(dataset: str, splits: Collection[str]) -> str:
    """The split that `dataset` names, else the only one, else `test`."""
    split = dataset_parts(dataset)[2]
    if split is None:
        split = next(iter(splits)) if len(splits) == 1 else "test"
    if split not in splits:
        raise InputError(
            f"{dataset} has no split {split!r}. Name one as NAME:SPLIT, of: {', '.join(splits)}."
        )
    return split


def _load(datasets: Any, dataset: str, config: str | None) -> Any:
    folder = hub_folder(dataset)
    try:
        if folder and any((folder / name).exists() for name in ("state.json", "dataset_dict.json")):
            return datasets.load_from_disk(folder)
        return datasets.load_dataset(str(folder or dataset_parts(dataset)[0]), config)
    except Exception as error:  # the library has no common base for its errors
        cause = " ".join(str(error).split())[:300]
        raise InputError(
            f"dataset={dataset!r} is not a file, and could not be loaded as a Hugging Face "
            f"dataset ({cause})"
        ) from None


def dataset_parts(dataset: str) -> tuple[str, str | None, str | None]:
    """The name, and any config and split."""
    name = dataset.removeprefix("hf://").removeprefix("datasets/") if "://" in dataset else dataset
    found = None if user_path(name).exists() else _SPLIT.fullmatch(name)
    return (found["name"], found["config"], found["split"]) if found else (name, None, None)
