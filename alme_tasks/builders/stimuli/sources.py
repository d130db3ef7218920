"""Read utterances from Common Voice, a manifest or a file of sentences, by language."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from alme_tasks.builders.flips import read_sentences
from alme_tasks.builders.funnel import Dropped, Funnel
from alme_tasks.builders.stimuli.recipe import StimuliRecipe
from alme_tasks.common.errors import InputError
from alme_tasks.common.languages import LANGUAGES, language_code
from alme_tasks.datasets.common_voice import TABLE, read_table
from alme_tasks.datasets.embedded import media_path
from alme_tasks.datasets.records import check_row_count, field_name, read_records
from alme_tasks.datasets.rows import known_speaker

TEXT_COLUMNS = ("transcript", "transcription", "sentence", "text", "ref_text")
AUDIO_COLUMNS = ("audio_path", "audio", "audio_filepath", "path", "file", "file_name", "filename")
SPEAKER_COLUMNS = ("speaker_id", "speaker", "client_id")
LANGUAGE_COLUMNS = ("language", "locale", "lang")

_COMMON_VOICE_COLUMNS = ("client_id", "path", "sentence", "up_votes", "down_votes")
_HEAD_BYTES = 10_000
_COUNT = re.compile(r"\d+(?:\.0*)?")  # pandas writes 2.0
_MANGLED = re.compile(r"[\ufffd\ud800-\udfff]")
_NOT_UTF8 = "the text is not UTF-8"


class Utterance(NamedTuple):
    text: str
    clip: str = ""
    """As the source names it. A bare sentence has none."""
    speaker: str = ""

    @property
    def name(self) -> str:
        return self.clip or self.text


@dataclass(frozen=True)
class Corpus:
    """The utterances of one language. They are read when needed, so one corpus is in memory."""

    kind: Literal["Common Voice", "manifest", "sentences"]
    language: str
    root: Path
    """The folder that clips are relative to."""
    read: Callable[[], Iterable[Utterance]]


def open_corpora(recipe: StimuliRecipe, funnel: Funnel) -> list[Corpus]:
    """Tell what kind of source this is, and find its languages."""
    source, languages = recipe.source, [language_code(typed) for typed in recipe.languages]
    if source.is_dir() or _is_common_voice_table(source):
        return list(_locales(recipe, funnel))
    if not source.exists():
        raise InputError(
            f"{source} does not exist. Name a Common Voice folder, a manifest or a .txt file."
        )
    if source.suffix.lower() == ".txt":
        if len(languages) != 1:
            raise InputError(f"Say which one language {source} is in, such as --languages en.")
        return [Corpus("sentences", languages[0], source.parent, partial(_bare, source, funnel))]
    by_language = _manifest(source, languages, funnel)
    if funnel.read and not by_language:
        raise funnel.nothing_left("Check the columns. Sentences without clips go in a .txt file.")
    root = recipe.audio_root or source.parent
    return [
        Corpus("manifest", language, root, partial(by_language.pop, language))
        for language in sorted(by_language)
    ]


def _locales(recipe: StimuliRecipe, funnel: Funnel) -> Iterator[Corpus]:
    tables = _tables(recipe.source, recipe.languages)
    if recipe.audio_root and len(tables) > 1:
        raise InputError("--audio-root is one language's folder of clips. Set --languages to it.")
    for language, table in tables.items():
        next(read_table(table, _COMMON_VOICE_COLUMNS), None)  # Refuses it before any request.
        root = recipe.audio_root or table.parent / "clips"
        yield Corpus("Common Voice", language, root, partial(_common_voice, table, recipe, funnel))


def _header_names(table: Path) -> set[str]:
    """The cells of the line that names a text and a clip. A title or a row may name a text too."""
    with table.open(encoding="utf-8-sig", errors="replace") as file:
        lines = file.read(_HEAD_BYTES).splitlines()
    rows = ({field_name(cell) for cell in re.split(r'[,\t;|"]', line)} for line in lines)
    with_text = (names for names in rows if names.intersection(TEXT_COLUMNS))
    return max(with_text, key=lambda names: not names.isdisjoint(AUDIO_COLUMNS), default=set())


def _is_common_voice_table(source: Path) -> bool:
    return (
        source.suffix.lower() == ".tsv"
        and source.is_file()
        and (source.name == TABLE or _header_names(source) >= set(_COMMON_VOICE_COLUMNS))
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
    if not found:
        raise InputError(
            f"{source} has no {TABLE}, so it is not a Common Voice folder. For recordings of your "
            "own, name a manifest: a table with the columns audio_path and transcript."
        )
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
        elif _MANGLED.search(text):
            funnel.drop(f"{table}, row {number}", Dropped("reading", _NOT_UTF8))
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


def _manifest(source: Path, languages: Sequence[str], funnel: Funnel) -> dict[str, list[Utterance]]:
    by_language: defaultdict[str, list[Utterance]] = defaultdict(list)
    names = _header_names(source)
    header = [next((name for name in TEXT_COLUMNS if name in names), TEXT_COLUMNS[0])]
    for where, fields, problem in read_records(source, header):
        funnel.read += 1
        text, clip = _first(fields, TEXT_COLUMNS), _first(fields, AUDIO_COLUMNS)
        language = language_code(_first(fields, LANGUAGE_COLUMNS))
        if problem or not (text and clip):
            lacking = AUDIO_COLUMNS if text else TEXT_COLUMNS
            detail = problem or f"has nothing under any of {', '.join(lacking)}"
            funnel.drop(where, Dropped("reading", "the row is incomplete", detail))
        elif _MANGLED.search(text):
            funnel.drop(where, Dropped("reading", _NOT_UTF8))
        elif not language and len(languages) != 1:
            raise InputError(
                f"{source}, {where}: has no language. Add a column named language, or name one "
                "for every row, such as --languages en."
            )
        elif language and languages and language not in languages:
            funnel.count("reading", f"in another language ({language.lower()})")
        else:
            speaker = known_speaker(_first(fields, SPEAKER_COLUMNS)) or ""
            clip = str(PurePosixPath(clip.replace("\\", "/")))  # ./a.wav is a.wav
            said = Utterance(" ".join(text.splitlines()), clip, speaker)
            by_language[language or languages[0]].append(said)
    return by_language


def _first(fields: Mapping[str, object], names: Sequence[str]) -> str:
    cells = (media_path(fields.get(name)) for name in names)
    texts = (str(cell).strip() for cell in cells if isinstance(cell, str | int | float))
    return next(filter(None, texts), "")
