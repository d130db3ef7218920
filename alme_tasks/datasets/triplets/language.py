"""Select a set's rows by language, and check the language that they are written in."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from alme_tasks.common.errors import CodedWarning, InputError, summarise
from alme_tasks.common.languages import language_code
from alme_tasks.datasets.records import Record
from alme_tasks.datasets.triplets.layouts import is_blank
from alme_tasks.datasets.triplets.rows import Triplet

LANGUAGES = ("en", "ar")
DEFAULT_LANGUAGE = "en"

_OTHER_NAMES = {"english": "en", "eng": "en", "arabic": "ar", "ara": "ar", "arb": "ar", "msa": "ar"}
_LETTERS = {"en": re.compile("[A-Za-z]"), "ar": re.compile("[\u0621-\u064a\ufb50-\ufefc]")}


def records_in(records: Iterable[Record], language: str, others: Counter[str]) -> Iterator[Record]:
    """The records that name `language`, or none at all. The rest are counted in `others`."""
    for record in records:
        typed = record.fields.get("language")
        named = language if is_blank(typed) else language_code(str(typed)).lower()
        if (named := _OTHER_NAMES.get(named, named)) == language:
            yield record
        else:
            others[named] += 1


def left_out_warnings(others: Counter[str], asked: str | None) -> list[CodedWarning]:
    """A warning about rows left out for their language, unless the user chose to leave them."""
    unasked = {name: count for name, count in others.items() if not asked or name not in LANGUAGES}
    if not unasked:
        return []
    return [
        CodedWarning(
            "other_languages_left_out",
            f"{sum(unasked.values()):,} row(s) are left out for their language "
            f"({summarise([repr(name) for name in sorted(unasked)])}). A run takes one of: "
            f"{', '.join(LANGUAGES)}, chosen with -T language=.",
        )
    ]


def language_of(
    name: str, rows: Sequence[Triplet], asked: str | None
) -> tuple[str, list[CodedWarning]]:
    """The language that the rows are written in, which must be any `asked` for, and warnings."""
    scripts = [_script(row) for row in rows]
    language = max((asked or DEFAULT_LANGUAGE, *LANGUAGES), key=scripts.count)
    if asked and language != asked:
        raise InputError(
            f"language={asked}, but the statements of {name} are in {language}, and nothing is "
            f"translated. Use -T language={language}, or another file."
        )
    strays = [
        row.id for row, script in zip(rows, scripts, strict=True) if script not in (language, None)
    ]
    if not strays:
        return language, []
    return language, [
        CodedWarning(
            "mixed_languages",
            f"{len(strays):,} triplet(s), such as {strays[0]}, are not in {language} and count "
            "as if they were. Give rows a language, so that a run takes only its own.",
        )
    ]


def _script(row: Triplet) -> str | None:
    text = "".join(row.statements)
    counts = {language: len(letters.findall(text)) for language, letters in _LETTERS.items()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None
