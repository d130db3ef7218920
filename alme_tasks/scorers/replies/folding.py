"""Match an answer to a choice across differences of spelling."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence

DOUBLE_QUOTES = '"“”„‟＂«»「」『』'
SINGLE_QUOTES = "'‘’‚＇`"
QUOTES = DOUBLE_QUOTES + SINGLE_QUOTES

# Soft hyphen, zero-width and direction marks, variation selectors and the Arabic tatweel.
INVISIBLE = re.compile(
    "[\xad\u061c\u0640\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)

_ESCAPES = re.compile(r"""(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+|\\'""")
_TYPOGRAPHY = str.maketrans(
    "’‘ʼ´“”‐‑–−٫٬" + "٠١٢٣٤٥٦٧٨٩" + "۰۱۲۳۴۵۶۷۸۹", "''''\"\"----.," + "0123456789" * 2
)
_LEADING = QUOTES + " *_¡"
_TRAILING = QUOTES + " *_.,;:!。、،؛"
_BRACKETS = {"<>", "()", "[]", "{}", "【】", "《》", "〈〉", "‹›"}
_CJK = "\u3040-\u30ff\u3400-\u9fff"
_CJK_SPACE = re.compile(f"(?<=[{_CJK}]) | (?=[{_CJK}])")
_WORD_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
# A letter and the marks that Arabic may leave out: vowel signs, and hamza or madda on an alef.
_LETTER = re.compile("(.)((?:(?<=ا)[\u064b-\u0655]++|[\u064b-\u0652\u0670])*)", re.DOTALL)
_MARKS = re.compile("[\u0300-\u036f\u064b-\u065f\u0670]")
# Three digits after the mark may be thousands: "1.000".
_DECIMAL = re.compile(r"-?\d+[.,](?!\d{3}$)\d+")
_CHUNK = 64


def unescape(text: str) -> str:
    """`text` with its JSON escapes decoded. Any other backslash stays."""
    return _ESCAPES.sub(lambda run: "'" if run[0] == "\\'" else json.loads(f'"{run[0]}"'), text)


def _canonical(text: str) -> str:
    visible = INVISIBLE.sub("", unescape(text))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def _compatible(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))


def _unwrapped(text: str) -> str:
    """Without what surrounds an answer. "-5", ".5", "<5" and "five?" keep their signs."""
    while True:
        text = text.lstrip(_LEADING).rstrip(_TRAILING)
        if text[:1] + text[-1:] not in _BRACKETS:
            return text
        text = text[1:-1]


def _respelt(text: str) -> str:
    return _CJK_SPACE.sub("", _WORD_HYPHEN.sub(" ", text.casefold()))


def _without_trailing_zeros(text: str) -> str:
    decimal = _DECIMAL.fullmatch(text)
    return text.rstrip("0").rstrip(".,") if decimal else text


# Each fold adds to those before it. `lower` comes before `casefold`, which merges ß with ss.
_FOLDS: tuple[Callable[[str], str], ...] = (
    _canonical,
    _compatible,
    _unwrapped,
    str.lower,
    _respelt,
    _without_trailing_zeros,
)


def _letters(text: str) -> list[tuple[str, set[str]]]:
    # Tanween is written on a final alef or on the letter before it.
    decomposed = unicodedata.normalize("NFD", text.replace("اً", "ًا"))
    return [(letter, set(marks)) for letter, marks in _LETTER.findall(decomposed)]


def _same_but_for_omitted_marks(one: str, other: str) -> bool:
    """Arabic marks may be left out, but two different marks on a letter make two words."""
    ours, theirs = _letters(one), _letters(other)
    return len(ours) == len(theirs) and all(
        letter == twin and (marks <= twin_marks or twin_marks <= marks)
        for (letter, marks), (twin, twin_marks) in zip(ours, theirs, strict=True)
    )


def matcher(choices: Sequence[str]) -> Callable[[str], str | None]:
    """A function from an answer to the one choice that it spells, or None.

    The strictest fold that matches anything decides, and it must match only one choice. So
    choices that differ only in case or in marks stay apart.
    """
    levels = [list(choices)]
    for fold in _FOLDS:
        levels.append([fold(choice) for choice in levels[-1]])
    # Room for doubled escapes and wrappers. Unicode normalisation is quadratic on long input.
    longest = 14 * max(map(len, choices), default=0) + 100

    def match(answer: str) -> str | None:
        if answer in choices:
            return answer
        answer = answer.strip()
        if len(answer) > longest:
            return None
        for fold, level in zip(_FOLDS, levels[1:], strict=True):
            answer = fold(answer)
            if not answer:
                return None
            if answer in level:
                return choices[level.index(answer)] if level.count(answer) == 1 else None
        if not any("\u0600" <= character <= "\u06ff" for character in answer):
            return None
        found = [
            choice
            for choice, folded in zip(choices, levels[-1], strict=True)
            if _same_but_for_omitted_marks(answer, folded)
        ]
        return found[0] if len(found) == 1 else None

    return match


def _unmarked(text: str) -> str:
    # In chunks, because normalising a long run of combining marks is quadratic.
    chunks = (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))
    return _MARKS.sub("", "".join(unicodedata.normalize("NFKD", chunk) for chunk in chunks))


def plain(text: str) -> str:
    """`text` for finding set phrases in: lower case, with no accents or Arabic marks."""
    return INVISIBLE.sub("", _unmarked(text)).casefold().replace("’", "'")


def phrases(pattern: str) -> re.Pattern[str]:
    """Compile a pattern, written in ordinary lower-case spelling, for use on `plain` text."""
    return re.compile(_unmarked(pattern), re.MULTILINE)
