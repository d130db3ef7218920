"""Whether a text names, denies or asks about a value, by meaning."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import regex

from alme_tasks.text.grammar import GRAMMARS, Grammar, language_code
from alme_tasks.text.parsed import parse
from alme_tasks.text.tokens import Token, tokeniser
from alme_tasks.text.vocabulary import TURNS_ROUND, Role

_QUESTION_MARK = regex.compile(r"[?؟](?![\w%]{1,40}=)|¿")
_LONGEST_CLAUSE = 40
_UNITS = {
    **dict.fromkeys((Role.CURRENCY, Role.CENTS), "money"),
    **dict.fromkeys((Role.HOUR, Role.AM, Role.PM, Role.COLON), "clock"),
    Role.MONTH: "date",
    Role.UNIT: "measure",
    Role.MINUTE: "minutes",
}


def same_value(a: str, b: str, language: str) -> bool:
    """Whether two texts are one value, such as "$250.00" and "two hundred and fifty".

    Words must be spelled alike unless they are counted, since Mario is not Maria.
    """
    one, other = parse(a, language), parse(b, language)
    if not one.has_words or not other.has_words:
        return bool(a.strip()) and a.strip() == b.strip()
    return any(
        text.after_signs[place.end] == len(text.tokens) and (place.exact or text.numerals)
        for text, value in ((one, other), (other, one))
        for place in text.places_from(text.after_signs[0], value)
    )


def mentioned(
    text: str, values: Sequence[str], language: str, *, exactly: bool = False
) -> list[str]:
    """The values that a text names, in their given order, whether it affirms or denies them.

    Where one value contains another, the longer is the mention. A part of a word, of a number
    or of a digit string is never one. Nor, with `exactly`, is another inflection.
    """
    read = parse(text, language)
    places = {value: list(read.places(parse(value, language))) for value in values}
    every = sorted(
        {place for each in places.values() for place in each if place.exact or not exactly},
        key=lambda place: (place.start, -place.end, not place.exact),
    )
    reached = accumulate((place.end for place in every), max, initial=0)
    longest = {place for place, end in zip(every, reached, strict=False) if place.end > end}
    return [value for value in values if longest.intersection(places[value])]


def denied(text: str, value: str, language: str) -> bool:
    """Whether a text names a value to rule it out: "not five", "seven instead of five"."""
    read = parse(text, language)
    before, after = _denials(language_code(language))
    return any(
        before.search(" ".join(reversed(read.clause(place.start - 1, -1))))
        or after.match(" ".join(read.clause(place.end, 1)))
        for place in read.places(parse(value, language))
    )


def negated(text: str, value: str, language: str) -> bool:
    """Whether a negation shares a clause with a value, and so may turn it round.

    This is wider than `denied`: "er kommt heute nicht" negates "kommt", and "heute" too.
    """
    read = parse(text, language)
    grammar = GRAMMARS.get(language_code(language), Grammar())
    negations = grammar.negations | grammar.negatives
    return any(
        negations.intersection(read.clause(place.start - 1, -1) + read.clause(place.end, 1))
        for place in read.places(parse(value, language))
    )


def doubted(text: str, value: str, language: str) -> bool:
    """Whether a "not" or an "if" earlier in its clause still holds at a value.

    "I can't change it from five to seven" denies five, and yet does not go by seven.
    """
    read = parse(text, language)
    doubt = tokeniser(language_code(language)).vocabulary.doubt
    pattern = rf"(?<!\S)(?:{doubt})(?: (?!{TURNS_ROUND})\S+)*$"
    return any(
        regex.search(pattern, " ".join(reversed(read.clause(place.start - 1, -1, _LONGEST_CLAUSE))))
        for place in read.places(parse(value, language))
    )


def ends_with(text: str, value: str, language: str) -> bool:
    """Whether a value is the last thing that a text names."""
    read = parse(text, language)
    ends = (read.after_signs[place.end] for place in read.places(parse(value, language)))
    return len(read.tokens) in ends


def units_added(text: str, value: str, language: str) -> set[str]:
    """For each mention, the kind of unit that the value itself lacks, or "": "money" for $4."""
    read, wanted = parse(text, language), parse(value, language)
    if not wanted.numerals:
        return {"" for _ in read.places(wanted)}
    own = _units(wanted.tokens)
    added = (
        _units(read.tokens[place.start : place.end])
        | _units(read.tokens[place.end : place.end + 1]) & {"measure", "minutes", "date"}
        | _units(read.tokens[place.start - 1 : place.start]) & {"date"}
        for place in read.places(wanted)
    )
    # A date or a time can be written in too many ways to tell what is added.
    return {"" if own & {"clock", "date"} else min(each - own, default="") for each in added}


def _units(tokens: Sequence[Token]) -> set[str]:
    return {_UNITS[token.role] for token in tokens if token.role in _UNITS}


def alternatives(text: str, language: str) -> list[str]:
    """The parts of a text on either side of each "or". Models often reply in English."""
    either = tokeniser(language_code(language)).vocabulary.either
    parts = regex.split(rf"\b[Oo]r\b|(?i:{either})", text)  # OR is Oregon.
    return [part for each in parts if (part := each.strip(" ,.!?؟。？"))]


def asks(text: str, language: str) -> bool:
    """Whether a text holds a question."""
    split = tokeniser(language_code(language))
    folded = split.fold(text)
    return bool(_QUESTION_MARK.search(folded) or regex.search(split.vocabulary.question, folded))


@cache
def _denials(code: str) -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    vocabulary = tokeniser(code).vocabulary
    return (
        regex.compile(rf"(?<!\S)(?:{vocabulary.denial_before})$"),
        regex.compile(rf"(?:{vocabulary.denial_after})(?!\S)"),
    )
