"""Tell what kind of source a build has, and read Common Voice and files of sentences."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from alme_tasks.audio.decode import AUDIO_SUFFIXES
from alme_tasks.audio.transcription import Transcriber
from alme_tasks.builders.calls.recordings import find_calls
from alme_tasks.builders.calls.source import call_corpora
from alme_tasks.builders.calls.transcripts import TRANSCRIPT_SUFFIXES, read_transcript
from alme_tasks.builders.flips import read_sentences
from alme_tasks.builders.funnel import Dropped, Funnel
from alme_tasks.builders.stimuli.corpus import Corpus, Utterance
from alme_tasks.builders.stimuli.given_values import GIVEN_COLUMNS
from alme_tasks.builders.stimuli.manifest import (
    AUDIO_COLUMNS,
    MANGLED,
    NOT_UTF8,
    TEXT_COLUMNS,
    header_names,
    manifest_corpora,
)
from alme_tasks.builders.stimuli.recipe import StimuliRecipe
from alme_tasks.common.errors import InputError
from alme_tasks.common.languages import LANGUAGES, language_code
from alme_tasks.datasets.common_voice import TABLE, read_table
from alme_tasks.datasets.records import (
    FORMATS,
    MAX_ROW_SIZE,
    check_row_count,
    field_name,
    is_clip_name,
)

_COMMON_VOICE_COLUMNS = ("client_id", "path", "sentence", "up_votes", "down_votes")
_COUNT = re.compile(r"\d+(?:\.0*)?")  # pandas writes 2.0
_JSON_KEY = re.compile(r'"([^"\n]{1,300})"\s{0,20}:')
_CELL = re.compile(r'[^,\t;|"\n]+')
_HEADER_CHARACTERS = 10_000
_MANIFEST_NAMES = ("manifest", "metadata", "labels")


def open_corpora(recipe: StimuliRecipe, funnel: Funnel, asr: Transcriber | None) -> list[Corpus]:
    """Tell what kind of source this is, and find its languages."""
    source, languages = recipe.source, [language_code(typed) for typed in recipe.languages]
    if not source.exists():
        raise InputError(
            f"{source} does not exist. Name a recording, a folder, a manifest or a .txt file."
        )
    if _is_common_voice(source):
        _refuse_options("Common Voice", channel=recipe.channel, speaker=recipe.speaker)
        return list(_locales(recipe, funnel))
    if source.is_file() and source.suffix.lower() == ".txt":
        _refuse_options("sentences", channel=recipe.channel, speaker=recipe.speaker, asr=recipe.asr)
        if len(languages) != 1:
            raise InputError(f"Say which one language {source} is in, such as --languages en.")
        return [Corpus("sentences", languages[0], source.parent, partial(_bare, source, funnel))]
    if manifest := _manifest_of(source):
        return manifest_corpora(manifest, recipe, funnel)
    _refuse_options("calls", audio_root=recipe.audio_root)
    if source.is_file() and source.suffix.lower() in TRANSCRIPT_SUFFIXES:
        read_transcript(source)  # A file that is none is refused as such, and not for its audio.
    if not (calls := find_calls(source)):
        raise InputError(
            f"{source} holds no recording, no manifest and no {TABLE} of Common Voice's. Name a "
            "folder of calls, or a table with the columns audio_path and transcript.",
            code="no_recording",
        )
    return call_corpora(calls, recipe, asr, funnel)


def _refuse_options(kind: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value is not None]:
        raise InputError(f"--{given[0].replace('_', '-')} is not for {kind}. Leave it out.")


def _manifest_of(source: Path) -> Path | None:
    """The source itself, or a folder's own manifest. None for calls."""
    if source.is_dir():
        names = (f"{name}{suffix}" for name in _MANIFEST_NAMES for suffix in FORMATS)
        files = (source / name for name in names if (source / name).is_file())
        return next(filter(_says_what_clips_hold, files), None)
    suffix = source.suffix.lower()
    if suffix == ".json":
        head = _head(source)
        keys = _JSON_KEY.findall(head)
        return source if not head.startswith("{") or _names_clips(keys) else None
    return None if suffix in AUDIO_SUFFIXES or suffix in TRANSCRIPT_SUFFIXES else source


def _says_what_clips_hold(table: Path) -> bool:
    """Not so a table that only has details of the calls beside it, such as their dates."""
    if table.suffix == ".parquet":
        return True
    head = _head(table)
    names = _JSON_KEY.findall(head) or _CELL.findall(head[:_HEADER_CHARACTERS])
    spoken = {*TEXT_COLUMNS, *GIVEN_COLUMNS}
    return _names_clips(names) and not spoken.isdisjoint(map(field_name, names))


def _names_clips(names: Sequence[str]) -> bool:
    return any(field_name(name) in AUDIO_COLUMNS or is_clip_name(name) for name in names)


def _head(file: Path) -> str:
    with file.open(encoding="utf-8-sig", errors="replace") as text:
        return text.read(MAX_ROW_SIZE).lstrip()


def _locales(recipe: StimuliRecipe, funnel: Funnel) -> Iterator[Corpus]:
    tables = _tables(recipe.source, recipe.languages)
    if recipe.audio_root and len(tables) > 1:
        raise InputError("--audio-root is one language's folder of clips. Set --languages to it.")
    for language, table in tables.items():
        next(read_table(table, _COMMON_VOICE_COLUMNS), None)  # Refuses it before any request.
        root = recipe.audio_root or table.parent / "clips"
        yield Corpus("Common Voice", language, root, partial(_common_voice, table, recipe, funnel))


def _is_common_voice(source: Path) -> bool:
    if source.is_dir():
        return any(any(source.glob(f"{under}{TABLE}")) for under in ("", "*/", "*/*/"))
    return source.suffix.lower() == ".tsv" and (
        source.name == TABLE or header_names(source) >= set(_COMMON_VOICE_COLUMNS)
    )


def _tables(source: Path, typed: Sequence[str]) -> dict[str, Path]:
    """Each language's table: in one locale's folder, a release's, or the folder above that."""
    own = source if source.is_file() else source / TABLE
    if own.is_file():
        named = language_code(own.resolve().parent.name)
        asked = [language_code(language) for language in typed] or [named]
        if len(asked) > 1 or (named in LANGUAGES and asked != [named]):
            raise InputError(f"{own} is one language's table. Leave out --languages.")
        return {asked[0]: own}
    found = sorted(source.glob(f"*/{TABLE}")) or sorted(source.glob(f"*/*/{TABLE}"))
    locales = [table.parent.name for table in found]
    if len(set(locales)) < len(locales):
        raise InputError(f"{source} holds more than one release. Name one release's folder.")
    by_locale = {_locale(table.parent.name): table for table in found}
    wanted = [_locale(language) for language in typed]
    wanted = [name if name in by_locale else _locale(language_code(name)) for name in wanted]
    wanted = wanted or [name for name in map(_locale, LANGUAGES) if name in by_locale]
    if not wanted or not by_locale.keys() >= set(wanted):
        raise InputError(f"Set --languages to some of those in {source}: {', '.join(locales)}.")
    tables = {language_code(name): by_locale[name] for name in wanted}
    if len(tables) < len(set(wanted)):
        raise InputError("--languages names two regions of one language. Build a set for each.")
    return tables


def _locale(name: str) -> str:
    """Chinese is the mainland's, as in the paper, unless another region is named."""
    locale = name.strip().lower().replace("_", "-")
    return "zh-cn" if locale == "zh" else locale


def _common_voice(table: Path, recipe: StimuliRecipe, funnel: Funnel) -> Iterator[Utterance]:
    passed = 0
    for number, (speaker, clip, text, up, down) in read_table(table, _COMMON_VOICE_COLUMNS):
        funnel.read += 1
        if not (clip and text and _COUNT.fullmatch(up) and _COUNT.fullmatch(down)):
            funnel.drop(f"{table}, row {number}", Dropped("reading", "the row is incomplete"))
        elif MANGLED.search(text):
            funnel.drop(f"{table}, row {number}", Dropped("reading", NOT_UTF8))
        elif float(up) < recipe.min_up_votes:
            funnel.count("votes", f"under {recipe.min_up_votes} up-votes")
        elif float(down) > recipe.max_down_votes:
            funnel.count("votes", f"over {recipe.max_down_votes} down-votes")
        else:
            passed += 1
            check_row_count(table, passed)
            yield Utterance(text, clip, sys.intern(speaker))


def _bare(source: Path, funnel: Funnel) -> Iterator[Utterance]:
    for sentence in read_sentences(source):
        funnel.read += 1
        yield Utterance(sentence)
