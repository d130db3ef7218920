"""Whether one piece of text holds another, as whole words in scripts that have spaces."""

from typing import Annotated

import regex
from pydantic import AfterValidator

from alme_tasks.datasets.validation import Text
from alme_tasks.text.folding import fold_case_and_spacing

_SPACED_LETTER = regex.compile(r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]]", regex.V1)
_AROUND = regex.compile(r"^[[\s\p{P}]--[\-%#]]+|[[\s\p{P}]--[%#]]+$", regex.V1)

Line = Annotated[Text, AfterValidator(lambda text: " ".join(text.split()))]
"""A model's text as a row will hold it: on one line, so that it cannot add to a trial's prompt."""
Phrase = Annotated[Line, AfterValidator(lambda text: _AROUND.sub("", text))]
"""The same, without quotation marks and stops around it."""


def folded(text: str) -> str:
    """Text without what does not change its words: case, width, spacing, style of apostrophe."""
    return fold_case_and_spacing(text).replace("’", "'")


def places(phrase: str, text: str) -> list[range]:
    """Where `phrase` stands in `text`, as characters of `folded(text)`."""
    phrase, text = folded(phrase), folded(text)
    found = []
    start = text.find(phrase) if phrase else -1
    while start >= 0:
        end = start + len(phrase)
        if not _splits_a_word(text, start) and not _splits_a_word(text, end):
            found.append(range(start, end))
        start = text.find(phrase, start + 1)
    return found


def _splits_a_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and all(map(_SPACED_LETTER.match, text[at - 1 : at + 1]))
