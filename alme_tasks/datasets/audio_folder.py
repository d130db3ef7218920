"""Hugging Face's AudioFolder layout: clips beside a table whose `file_name` column names them.

The `datasets` library needs torchcodec to read it, so the table is read as any other file.
"""

from pathlib import Path

from alme_tasks.datasets.hub import chosen_split, dataset_parts, hub_folder

_NAMES = ("metadata.jsonl", "metadata.csv", "metadata.parquet")


def metadata_file(dataset: str) -> Path | None:
    """The table of the split that `dataset` asks for, if it is a folder in this layout."""
    if (folder := hub_folder(dataset)) is None:
        return None
    base = folder / (dataset_parts(dataset)[1] or "")
    patterns = (f"{under}{name}" for under in ("", "*/", "data/*/") for name in _NAMES)
    tables = {
        "train" if file.parent in (base, base / "data") else file.parent.name: file
        for pattern in patterns
        for file in sorted(base.glob(pattern))
    }
    return tables[chosen_split(dataset, tables)] if tables else None
