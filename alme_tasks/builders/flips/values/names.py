"""English names of people, said or spelled out."""

from functools import lru_cache

import regex
from rapidfuzz.distance import JaroWinkler

from alme_tasks.builders.flips.lexicon import Lexicon
from alme_tasks.builders.flips.schema import ValuesSpec
from alme_tasks.builders.flips.values.mistakes import Swaps, cased_like
from alme_tasks.builders.flips.values.pieces import Pieces
from alme_tasks.builders.flips.values.spots import Change, Spot, ending_with

Match = regex.Match[str]

_IS = r"(?: is|'s| was),?(?: u[hm],?)?"
_SURNAME_FOLLOWS = ending_with([r"(?:mr|mrs|ms|dr)\.?", rf"(?:last |family |maiden |sur)name{_IS}"])
_NAME_FOLLOWS = ending_with([rf"(?:my|his|her|first|full|the) name{_IS}"])
_TITLE = ending_with(["doctor|miss|mister|professor|nurse"])
_PERSON_FOLLOWS = ending_with(
    [r"this is|it's|i'm|i am|named|under|ask for|(?:spoke|speak|speaking|talk|talked) (?:to|with)"]
)
_SPELLING_FOLLOWS = regex.compile(r"\b(?:(?:sur)?name|spell(?:ed|ing|s)?|spelt)\b")
_SPELLED = regex.compile(r"(?<![\w'’])\p{L}(?:[ ,.-]{1,2}\p{L}(?![\w'’])){2,}")
_NO_NAME = regex.compile("spelt|wrong|different|uh|um|er|missing|correct|here|there|pronounced")
_SILENT = r"^[kgp](?=n)|^p(?=s)|(?<=m)[bn]$|(?<=m)p(?=[st])|g(?=n$)|(?<=ou)l(?=d)|(?<=a)l(?=[fkm])"
_SOUNDS = (
    (_SILENT, ""),
    ("ph|v|(?<=drau)gh", "f"),
    ("d?g(?=[eiy])", "j"),
    ("dt|d$", "t"),
    ("ck|q|ch(?=[rl])|c(?![eiyh])", "k"),
    ("[cz]", "s"),
    ("x", "ks"),
)
_NEAREST = 3


def sound_of(name: str) -> str:
    """A name's consonants, roughly. Names that share them may sound alike, as Jon and John do."""
    name = name.lower()
    for spelling, sound in _SOUNDS:
        name = regex.sub(spelling, sound, name)
    return regex.sub(r"(.)\1+", r"\1", regex.sub(r"[^a-z]|[aeiouyhw]|gh", "", name))


class Names:
    """Finds names by the words before them, and by the language's tables."""

    def __init__(self, spec: ValuesSpec, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._first_names = Swaps(spec.first_names, lexicon)
        self._surnames = Swaps(spec.surnames, lexicon)
        self._letters = Swaps(spec.letters, lexicon)
        self._nearest = lru_cache(10_000)(self._nearest_names)

    def spelled(self, pieces: Pieces, found: Match) -> Spot | None:
        """Letters in a row, of which one is taken for another that sounds like it."""
        first = found.start()
        if len(pieces.all[first].text) > 1 or not _SPELLING_FOLLOWS.search(pieces.before(first)):
            return None
        letters = _SPELLED.match(pieces.text, pieces.all[first].start)
        if not letters:
            return None
        stop = sum(piece.end <= letters.end() for piece in pieces.all)
        changes = [
            Change({at: new})
            for at in range(first, stop)
            for new in self._letters.of(pieces.all[at].text)
        ]
        return Spot("name", first, stop, changes)

    def said(self, pieces: Pieces, found: Match) -> Spot | None:
        at = found.start()
        word = pieces.all[at].text
        if len(word) < 3 or not regex.fullmatch(r"\p{L}+|[Oo]['’]\p{L}+", word):
            return None
        others = self._others(pieces, at)
        changes = [Change({at: cased_like(new, word)}) for new in others]
        return Spot("name", at, at + 1, changes) if changes else None

    def _others(self, pieces: Pieces, at: int) -> list[str]:
        word, before = pieces.all[at].text, pieces.before(at)
        # Recognisers write no capitals, or only those of "I" and of the first word.
        has_case = not pieces.text.isupper() and bool(regex.search(r".\p{Lu}\p{Ll}", pieces.text))
        if has_case and not word[0].isupper():
            return []
        first_names, surnames = self._first_names.of(word), self._surnames.of(word)
        is_word = _NO_NAME.fullmatch(word.lower()) or self._lexicon.classes(word.lower())
        may_be_name = has_case or not is_word
        if _SURNAME_FOLLOWS.search(before) or (has_case and _TITLE.search(before)):
            return surnames or (self._nearest(word, self._surnames) if may_be_name else [])
        if _NAME_FOLLOWS.search(before):
            listed = first_names or surnames
            return listed or (self._nearest(word, self._first_names) if may_be_name else [])
        if _PERSON_FOLLOWS.search(before):
            return first_names or (surnames if may_be_name else [])
        follows_a_name = at > 0 and (
            self._first_names.of(pieces.all[at - 1].text)
            or _NAME_FOLLOWS.search(pieces.before(at - 1))
        )
        return surnames if may_be_name and (follows_a_name or _TITLE.search(before)) else []

    @staticmethod
    def _nearest_names(name: str, listed: Swaps) -> list[str]:
        """The listed names that are spelled most like this one, and cannot sound the same."""
        others = [other for other in listed.table if sound_of(other) != sound_of(name)]
        others.sort(key=lambda other: JaroWinkler.distance(name.lower(), other))
        return others[:_NEAREST]
