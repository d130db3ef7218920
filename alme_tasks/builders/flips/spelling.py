"""Fitting new words into a sentence: its capitals, its apostrophes, and a/an or elision."""

import regex

from alme_tasks.builders.flips.schema import JoinSpec
from alme_tasks.common.errors import InputError

_WORD_AND_NEXT = regex.compile(r"(?<![\w-])(\p{L}+['’]|\p{L}+(?=\s))\s*(?=(\w+))")


def spelled_like(new: str, sentence: str, *, capital: bool) -> str:
    """`new` with the sentence's apostrophes, and in one letter case if the sentence is."""
    if "’" in sentence:
        new = new.replace("'", "’")
    if sentence.isupper():
        return new.upper()
    if sentence.islower():
        return new.lower()
    return new[:1].upper() + new[1:] if capital else new


class Joins:
    """Words whose form follows the sound that the next word starts with."""

    def __init__(self, spec: JoinSpec) -> None:
        self._sounds = [regex.compile(sound, regex.IGNORECASE) for sound in spec.sounds]
        self._rows: dict[str, list[list[str]]] = {}
        for entry in " ".join(spec.forms).split():
            row = entry.split("|")
            if len(row) != len(self._sounds) + 1:
                raise InputError(f"the join {entry!r} needs a plain form, then one for each sound")
            for form in row:
                self._rows.setdefault(form, []).append(row)

    def mend(self, text: str, sentence: str) -> str | None:
        """`text` with each such word in the form that its follower asks for.

        Pairs that `sentence` already has are left alone. None when the form cannot be known,
        as with l', which may be le or la.
        """
        for pair in reversed(list(_WORD_AND_NEXT.finditer(text))):
            written, following = pair.groups()
            word = written.lower().replace("’", "'")
            if word not in self._rows or _has_pair(sentence, written, following):
                continue
            sound = next((n for n, s in enumerate(self._sounds, 1) if s.match(following)), 0)
            forms = {row[sound] for row in self._rows[word]}
            if word in forms:
                continue
            if len(forms) > 1:
                return None
            form = forms.pop()
            spaced = form if form.endswith("'") else f"{form} "
            joined = spelled_like(spaced, sentence, capital=written[0].isupper())
            text = text[: pair.start()] + joined + text[pair.end() :]
        return text


def _has_pair(sentence: str, word: str, following: str) -> bool:
    return (word.lower(), following.lower()) in _WORD_AND_NEXT.findall(sentence.lower())
