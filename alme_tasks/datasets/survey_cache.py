"""What was found out about good clips, so that a large set is surveyed once.

The key is the hash of a clip's bytes, which each process reads for itself. So a changed clip is
never taken for the old one, whatever its name, size and times.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from alme_tasks.audio.decode import DECODER_VERSION
from alme_tasks.audio.survey import Survey
from alme_tasks.common.paths import cache_dir, written_whole
from alme_tasks.common.seeding import digest

MANY_CLIPS = 500
"""Fewer take under a second to survey, so they are remembered by this process alone."""


class SurveyCache:
    """On disk, each pass over new clips adds one file, so that processes need no lock."""

    def __init__(self) -> None:
        self._known: dict[str, Survey] = {}
        self._unsaved: dict[str, Survey] = {}
        self._read: set[Path] = set()

    def get(self, clip_hash: str) -> Survey | None:
        return self._known.get(clip_hash)

    def add(self, clip_hash: str, survey: Survey) -> None:
        if clip_hash not in self._known:
            self._known[clip_hash] = self._unsaved[clip_hash] = survey

    @contextmanager
    def on_disk(self, clips: int) -> Iterator[None]:
        """Load before a pass over many clips, and save after it, even if it is interrupted."""
        folder = cache_dir("clips", f"v{DECODER_VERSION}")
        if clips >= MANY_CLIPS:
            self._load(folder)
        try:
            yield
        finally:
            if len(self._unsaved) >= MANY_CLIPS:
                self._save(folder)

    def _load(self, folder: Path) -> None:
        for file in set(folder.glob("*.json")) - self._read:
            with suppress(OSError, ValueError):  # a power cut can leave an empty file
                saved = json.loads(file.read_bytes())
                self._known |= {clip_hash: Survey(*each) for clip_hash, each in saved.items()}
            self._read.add(file)

    def _save(self, folder: Path) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        file = folder / f"{digest(sorted(unsaved))[:32]}.json"
        with suppress(OSError), written_whole(file) as scratch:  # a run needs no writable cache
            scratch.write_text(json.dumps(unsaved), encoding="utf-8")
        self._read.add(file)
