"""A word as it is compared: by what it means, whichever way it is spelled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

LONGEST_COMPOUND = 4


@dataclass(frozen=True, slots=True)
class Word:
    """A word, a whole number or, in a script without spaces, a character.

    Attributes:
        key: Its normal spelling. A number's is its digits, and an ordinal's ends in `th`.
        sound: Its letters as they are spoken, to compare words that are split differently.
        forms: Its key, stems and readings. Two words that share one mean the same.
    """

    key: str
    sound: str
    forms: frozenset[str]

    @property
    def is_number(self) -> bool:
        return self.key[0].isdecimal()


def plain(spelling: str) -> Word:
    """A word that matches only its own spelling."""
    return Word(spelling, spelling, frozenset({spelling}))


def respell(words: Sequence[Word], *models: Sequence[Word]) -> list[Word]:
    """`words`, split and spelled as in the model texts wherever they mean the same.

    A word that a model spells exactly stays itself. Otherwise the earlier model wins.
    """
    known = [word for model in reversed(models) for word in reversed(model)]
    by_key = {word.key: word for word in known}
    by_form = {form: word for word in known for form in word.forms}
    by_joined = {word.sound: word for word in known} | by_key
    compounds: dict[str, Sequence[Word]] | None = None
    result: list[Word] = []
    at = 0
    while at < len(words):
        word, used = words[at], 1
        if word.key in by_key:
            result.append(by_key[word.key])
        elif parts := [(size, text) for size, text in _joins(words, at) if text in by_joined]:
            used, text = parts[-1]
            result.append(by_joined[text])
        elif shared := word.forms & by_form.keys():
            result.append(next(each for each in reversed(known) if each.forms & shared))
        else:
            compounds = _compounds(models) if compounds is None else compounds
            result.extend(compounds.get(word.key) or compounds.get(word.sound) or [word])
        at += used
    return result


def _compounds(models: Sequence[Sequence[Word]]) -> dict[str, Sequence[Word]]:
    return {
        text: model[at : at + size]
        for model in reversed(models)
        for at in range(len(model))
        for size, text in _joins(model, at)
    }


def _joins(words: Sequence[Word], at: int) -> Iterator[tuple[int, str]]:
    """Runs of two or more words from `at`, written as one: by key, and by sound."""
    keys, sounds = words[at].key, words[at].sound
    for size, word in enumerate(words[at + 1 : at + LONGEST_COMPOUND], start=2):
        keys, sounds = keys + word.key, sounds + word.sound
        yield size, keys
        yield size, sounds
