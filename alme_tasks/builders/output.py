"""Write a built set's folder atomically."""

import json
import os
import shutil
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from alme_tasks.builders.card import CARD_FILE, Card, read_card
from alme_tasks.common.errors import InputError, summarise
from alme_tasks.common.progress import progress_bar

DROPPED_FILE = "dropped.jsonl"
_README = "README.md"
_FILE_MANAGERS_OWN = {".DS_Store", "Thumbs.db"}

Rows = Iterable[Mapping[str, object]]


@dataclass(frozen=True)
class Output:
    """The folder that a set is written to."""

    folder: Path
    overwrite: bool = False

    def check(self, *sources: Path) -> None:
        """Refuse now what `write` could not do, before anything is paid for."""
        folder = self.folder.resolve()
        if inside := [source for source in sources if source.resolve().is_relative_to(folder)]:
            raise InputError(f"--output {self.folder} holds {inside[0]}. Name another folder.")
        nearest = next(path for path in folder.parents if path.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise InputError(f"Cannot write in {nearest}. Name another folder with --output.")
        if folder.is_file():
            raise InputError(f"--output {self.folder} is a file. Name a new folder.")
        if Path.cwd().is_relative_to(folder) or os.path.ismount(folder):
            raise InputError(
                f"--output {self.folder} is the working folder or a mount point, so it cannot be "
                "replaced whole. Name a new folder inside it."
            )
        present = {path.name for path in folder.glob("*")} - _FILE_MANAGERS_OWN
        card = read_card(folder)
        if foreign := sorted(present - set(card.files if card else ())):
            raise InputError(
                f"{self.folder} holds what no build wrote ({summarise(foreign)}), so it is never "
                "replaced. Name a new folder, or move those out."
            )
        if present and not self.overwrite:
            raise InputError(f"{self.folder} exists. Name a new folder, or add --overwrite.")

    def write(
        self,
        card: Card,
        tables: Mapping[str, Rows],
        media: Mapping[str, Path],
        dropped: Sequence[Mapping[str, object]],
    ) -> None:
        """Write a set beside its folder, and then move it into place.

        Args:
            card: The set's card.
            tables: Rows by the name of their JSONL file.
            media: The files to copy, by their path in the set.
            dropped: The items to list in `dropped.jsonl`.
        """
        folder = self.folder.resolve()
        scratch = folder.with_name(f".{folder.name}.{uuid.uuid4().hex}")
        new, old = scratch / "new", scratch / "old"
        new.mkdir(parents=True)
        try:
            _fill(new, card, {**tables, DROPPED_FILE: dropped}, media)
            self.check()  # A long build gives time for something to be put there.
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
            shutil.rmtree(scratch)


def _fill(folder: Path, card: Card, tables: Mapping[str, Rows], media: Mapping[str, Path]) -> None:
    bar = progress_bar()
    bar.disable = not media
    with bar:
        for name, source in bar.track(media.items(), description="Copying"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)
    for name, rows in tables.items():
        # A file's name that is not UTF-8 holds lone surrogates, which become JSON's escapes.
        with (folder / name).open("w", encoding="utf-8", errors="backslashreplace") as file:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    files = sorted([CARD_FILE, _README, *(path.name for path in folder.iterdir())])
    card = card.model_copy(update={"files": files})
    (folder / CARD_FILE).write_text(card.model_dump_json(indent=2) + "\n", encoding="utf-8")
    (folder / _README).write_text(card.markdown(), encoding="utf-8")
