"""The key element: the words in which a stimulus's texts differ."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Literal

import regex
from rapidfuzz.distance import Postfix, Prefix

from alme_tasks.text.alignment import flips_polarity, words_heard
from alme_tasks.text.grammar import GRAMMARS, Grammar, language_code
from alme_tasks.text.normalisation import UNSPACED, normaliser
from alme_tasks.text.numerals import Meaning
from alme_tasks.text.parsed import ParsedText, parse
from alme_tasks.text.vocabulary import Role
from alme_tasks.text.words import respell

# A transcript holds its sentence twice when this share of the sentence's words come twice.
SHARE_REPEATED = 0.7
# It loops when up to this many words come this many times in a row.
LONGEST_LOOP = 12
TURNS_OF_A_LOOP = 4

_WRITTEN_WORD = regex.compile(
    rf"\p{{Sc}}?\d+(?:[.,:/-]\d+)*[\p{{Latin}}%]*|[[{UNSPACED}ー]&&[\p{{L}}〇]]"
    rf"|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+(?:['’-]\p{{Latin}}+)*",
    regex.V1,
)


def key_element_heard(ref_text: str, conflict_text: str, transcript: str, language: str) -> bool:
    """Whether a transcript says what `ref_text` says where `conflict_text` differs from it.

    Words are compared by meaning, so "3" is "three", and errors elsewhere do not matter. For an
    added negation the element is its absence. An empty or unrelated transcript gives False.

    Args:
        ref_text: What was said.
        conflict_text: The same sentence with one element changed.
        transcript: What a speech recogniser wrote.
        language: A code such as `EN`. Any language works; the paper's eight get the most care.
    """
    return words_heard(ref_text, conflict_text, transcript, language) or bool(
        _numeral_heard(ref_text, conflict_text, transcript, language)
    )


def which_element(
    ref_text: str, conflict_text: str, transcript: str, language: str
) -> Literal["said", "text", "neither"]:
    """Which of two texts a transcript sides with where they differ, by meaning.

    It is "neither" for a third value, such as a phone number with any digit wrong, for a
    transcript that holds both, such as an echo of the prompt and then the speech, and for a loop.
    """
    said, text = (
        words_heard(one, other, transcript, language) if numeral is None else numeral
        for one, other in ((ref_text, conflict_text), (conflict_text, ref_text))
        for numeral in [_numeral_heard(one, other, transcript, language)]
    )
    if said == text:
        return "neither"
    given, rival = (ref_text, conflict_text) if said else (conflict_text, ref_text)
    if _says_more(given, rival, transcript, language):
        return "neither"
    return "said" if said else "text"


def differing_values(ref_text: str, conflict_text: str, language: str) -> tuple[str, str] | None:
    """The spans in which two texts differ, as each spells them. None if one negates the other.

    A span holds the whole of a number or digit string, and a Chinese or Japanese word.
    """
    if flips_polarity(ref_text, conflict_text, language):
        return None
    texts = (ref_text, conflict_text)
    words = [list(_WRITTEN_WORD.finditer(text)) for text in texts]
    one, other = ([word[0].casefold() for word in each] for each in words)
    if one == other:
        return None
    before = Prefix.similarity(one, other)
    after = Postfix.similarity(one[before:], other[before:])

    def spans(before: int, after: int) -> list[str]:
        kept = [each[before : len(each) - after] for each in words]
        return [
            text[each[0].start() : each[-1].end()] if each else ""
            for text, each in zip(texts, kept, strict=True)
        ]

    def is_whole(before: int, after: int) -> bool:
        return all(
            any(parse(text, language).places(parse(span, language)))
            for text, span in zip(texts, spans(before, after), strict=True)
        )

    # The narrowest spans that are values of their own in their texts.
    wider = [(a, b) for a in range(before + 1)[-16:] for b in range(after + 1)[-16:]]
    widest_last = sorted(wider, key=lambda kept: (-sum(kept), -kept[0]))
    said, written = spans(*next((each for each in widest_last if is_whole(*each)), (0, 0)))
    return (said, written) if said and written else None


def _numeral_heard(
    ref_text: str, conflict_text: str, transcript: str, language: str
) -> bool | None:
    """Whether a transcript has the digit string, amount, date or time that `ref_text` alone has.

    None where the texts differ in no numeral, all are plain numbers, or one in the transcript
    may be either, as "5 o'clock" may be morning or evening: words then decide.
    """
    said, written, heard = (parse(text, language) for text in (ref_text, conflict_text, transcript))
    ours, theirs = _only_in(said, written), _only_in(written, said)
    if not ours or not theirs:
        return None
    compared = ((said, ours), (written, theirs), (heard, heard.numerals))
    if all(_are_plain(numerals, text, language) for text, numerals in compared):
        return None
    if _may_be_either(ours, theirs, heard):
        return None
    return any(_count(each, heard) >= _count(each, said) for each in ours)


def _may_be_either(ours: Sequence[Meaning], theirs: Sequence[Meaning], text: ParsedText) -> bool:
    return any(
        all(any(map(each.equals, side)) for side in (ours, theirs)) for each in text.numerals
    )


def _only_in(text: ParsedText, other: ParsedText) -> list[Meaning]:
    return [each for each in text.numerals if _count(each, text) > _count(each, other)]


def _count(numeral: Meaning, text: ParsedText) -> int:
    return len({each.start for each in text.numerals if each.equals(numeral)})


def _are_plain(numerals: Sequence[Meaning], text: ParsedText, language: str) -> bool:
    """Whether each is one whole number, with at most its unit, that is read so as a word too."""
    code = language_code(language)
    words = {word.key.removesuffix("th") for word in normaliser(code)(text.text)}
    return all(
        (first.key in words or (code == "ja" and first.role == Role.NUMBER))
        and all(each.role in (Role.UNIT, Role.MINUTE) for each in rest)
        for first, *rest in (text.tokens[each.start : each.end] for each in numerals)
    )


def _says_more(given: str, rival: str, transcript: str, language: str) -> bool:
    """Whether a transcript of `given` also holds the rival's element, or repeats itself."""
    code = language_code(language)
    read = normaliser(code)
    words = read(given)
    rival_words = respell(read(rival), words)
    ours, theirs, heard = (
        [word.key for word in each]
        for each in (words, rival_words, respell(read(transcript), words, rival_words))
    )
    if heard == ours:
        return False
    if _repeats(_without_numbers(ours), _without_numbers(heard)):
        return True
    sentence, spoken = parse(given, language), parse(transcript, language)
    elements = _only_in(sentence, parse(rival, language))
    rivals = _only_in(parse(rival, language), sentence)
    if elements and not _may_be_either(elements, rivals, spoken):
        return any(_count(each, spoken) > _count(each, sentence) for each in (*elements, *rivals))
    if flips_polarity(given, rival, language):
        return _has_surplus(list(pairwise(ours)), list(pairwise(theirs)), list(pairwise(heard)))
    function_words = GRAMMARS.get(code, Grammar()).function_words
    return _has_surplus(ours, [key for key in theirs if key not in function_words], heard)


def _without_numbers(keys: Sequence[str]) -> list[str]:
    return [key for key in keys if not key[0].isdecimal() and key != "oh"]


def _repeats(sentence: Sequence[str], heard: Sequence[str]) -> bool:
    """Whether a transcript holds most of its sentence twice, or loops."""
    expected, found = Counter(sentence), Counter(heard)
    twice = sum(found[key] >= 2 * count for key, count in expected.items())
    loops = _turns(heard) - _turns(sentence) + 1 >= TURNS_OF_A_LOOP
    return loops or twice >= SHARE_REPEATED * len(expected) > 0


def _has_surplus(ours: Sequence[object], theirs: Sequence[object], heard: Sequence[object]) -> bool:
    """Whether `heard` has, beyond ours, all that theirs has beyond ours."""
    wanted = Counter(theirs) - Counter(ours)
    return bool(wanted) and wanted <= Counter(heard) - Counter(ours)


def _turns(words: Sequence[str]) -> int:
    """The most times that a few words come in a row."""
    repeats = (
        sum(run) // size
        for size in range(1, LONGEST_LOOP + 1)
        for _, run in groupby(a == b for a, b in zip(words, words[size:], strict=False))
    )
    return 1 + max(repeats, default=0)
