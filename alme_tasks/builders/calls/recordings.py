"""Find recordings, and the transcript of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from os import walk
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import regex

from alme_tasks.audio.decode import AUDIO_SUFFIXES
from alme_tasks.builders.calls.transcripts import TRANSCRIPT_SUFFIXES
from alme_tasks.builders.card import CARD_FILE
from alme_tasks.common.errors import InputError, summarise
from alme_tasks.common.progress import notice

_LANGUAGE_SUFFIX = regex.compile(r"\.[a-z]{2}(?:[-_][a-z]{2,4})?$")


class Call(NamedTuple):
    recording: Path
    transcripts: Sequence[Path]
    """The files that may be its transcript, the most exact first."""


def find_calls(source: Path) -> list[Call]:
    """Those of a folder and its subfolders, or that of one recording or one transcript."""
    if source.is_dir():
        return [call for files in _files_by_folder(source) for call in _paired(files)]
    files = sorted({source, *_visible(source.parent)})
    if source.suffix.lower() in AUDIO_SUFFIXES:
        return _paired(files, [source])
    calls = _paired(files)
    own = [call.recording for call in calls if source in call.transcripts]
    if not own and len(calls) == 1 and not calls[0].transcripts:
        own = [calls[0].recording]
        notice(f"Taking {source.name} as the transcript of {own[0].name}, the one recording there.")
    if not own:
        raise InputError(
            f"{source} has no recording of the same name beside it, such as {source.stem}.wav.",
            code="no_recording",
        )
    return [Call(own[0], [source])]


def _files_by_folder(top: Path) -> Iterator[list[Path]]:
    for folder, subfolders, names in walk(top):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        if CARD_FILE in names and Path(folder) != top:  # a set that was built from these
            subfolders.clear()
        else:
            yield sorted(_visible(Path(folder)))


def _visible(folder: Path) -> Iterator[Path]:
    return (path for path in folder.iterdir() if not path.name.startswith(".") and path.is_file())


def _paired(files: Sequence[Path], only: Sequence[Path] = ()) -> list[Call]:
    """The transcript of `a.wav` is `a.srt` or `a.wav.srt`, or else such as `a.en.srt`."""
    recordings = [file for file in files if file.suffix.lower() in AUDIO_SUFFIXES]
    taken = {_key(name) for each in recordings for name in (each.name, each.stem)}
    exact, with_language = defaultdict(list), defaultdict(list)
    for suffix in TRANSCRIPT_SUFFIXES:
        for file in files:
            if file.suffix.lower() == suffix:
                exact[_key(file.stem)].append(file)
                if _key(file.stem) not in taken:  # a.de.srt may be of a.de.wav
                    with_language[_LANGUAGE_SUFFIX.sub("", _key(file.stem))].append(file)

    def transcripts(recording: Path) -> list[Path]:
        if found := exact[_key(recording.name)] + exact[_key(recording.stem)]:
            # Two ids may differ only in their letter case.
            return [f for f in found if f.stem in (recording.name, recording.stem)] or found
        found = with_language[_key(recording.stem)]
        if len({file.stem for file in found}) > 1:
            raise InputError(
                f"{recording} has transcripts in several languages: "
                f"{summarise([file.name for file in found])}. Keep the one that is spoken.",
                code="several_transcripts",
            )
        return found

    calls = [Call(f, transcripts(f)) for f in only or recordings]
    # One call in two formats is one call.
    return list({(*call.transcripts,) or call.recording: call for call in calls}.values())


def _key(name: str) -> str:
    return normalize("NFC", name).casefold()
