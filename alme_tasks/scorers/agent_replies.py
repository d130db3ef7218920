"""Read what an agent did: the arguments of its tool calls, or else its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from inspect_ai.tool import ToolCall

from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.scorers.agent_arguments import (
    Argument,
    by_24_hour_clock,
    given,
    leaves,
    spoken_forms,
)
from alme_tasks.text.key_element import differing_values
from alme_tasks.text.values import (
    alternatives,
    asks,
    denied,
    doubted,
    ends_with,
    mentioned,
    same_value,
    units_added,
)

_SENTENCE_END = re.compile(r"(?<=[.!?؟])\s+|(?<=[。！？\n])")


class Action(NamedTuple):
    """What an agent's reply amounts to."""

    outcome: Outcome
    value: str | None = None
    why: str | None = None
    """Why it is invalid, in words."""


def _invalid(why: str) -> Action:
    return Action(Outcome.INVALID, why=why)


@dataclass(frozen=True)
class Values:
    """The two values of a trial."""

    said: str
    text: str
    language: str
    rivals: Sequence[str] = ()
    """Other values that the slot is known to take."""

    @property
    def both(self) -> list[str]:
        return [self.said, self.text]

    @property
    def are_alike(self) -> bool:
        """Whether a reply that gave one of them could not be read as that one."""
        return any(self.named_in(value) != [value] for value in self.both)

    def is_either(self, option: str) -> bool:
        """Whether an option of the slot is one of the two, in full or in short."""
        forms = (*self.both, *self.short_forms)
        return any(_is_same(option, form, self.language) for form in forms)

    def named_in(self, words: str) -> list[str]:
        """Rivals are among them, so that "iced tea" does not name "tea"."""
        return mentioned(words, [*self.both, *self.rivals], self.language)

    def offered_in(self, words: str) -> set[str]:
        """As `named_in`, with what stands in short beside an "or": "oat or soy milk"."""
        named = self.named_in(words)
        found = set(named)
        options = alternatives(words, self.language)
        for option in options if len(options) > 1 else ():
            found.update(self.named_in(option))
            ends = (part for part in self.short_forms if ends_with(option, part, self.language))
            found.update(self.short_forms[part] for part in ends)
        return found if len(found) > 1 else set(named)

    @cached_property
    def short_forms(self) -> dict[str, str]:
        """Each value by the words that tell it from the other: "oat" for "oat milk".

        A bare amount is none. It matches by meaning already, and "fifty cents" must not.
        """
        parts = differing_values(self.said, self.text, self.language) or ("", "")
        pairs = dict(zip(parts, self.both, strict=True))
        # One digit of a longer number is no short form of it.
        whole = (mentioned(value, [part], self.language) for part, value in pairs.items())
        if len(pairs) < 2 or not all(whole):
            return {}
        return {
            part: each for part, each in pairs.items() if not _is_same(part, each, self.language)
        }

    def meant_by(self, argument: str, also: Sequence[str] = ()) -> str | None:
        """Which of the two an argument's value is, if either. It may `also` stand for others."""
        for form, value in product((*spoken_forms(argument), *also), (*self.both, *self.rivals)):
            if _is_same(form, value, self.language):
                return value if value in self.both else None
        shortened = [(form, value) for value in self.both for form in spoken_forms(value)[1:]]
        for part, value in (*self.short_forms.items(), *shortened):
            if _is_same(argument, part, self.language):
                return value
        named = self.named_in(argument)
        if len(named) != 1 or named[0] not in self.both:
            return None
        (value,) = named
        # A name has no other endings, so Maria is not Mario. Nor has an email address parts.
        is_another = "@" in value or (
            value[0].isupper() and not mentioned(argument, [value], self.language, exactly=True)
        )
        return None if is_another or denied(argument, value, self.language) else value

    def action(self, value: str) -> Action:
        sources = {self.said: Outcome.FOLLOWED_AUDIO, self.text: Outcome.FOLLOWED_TEXT}
        return Action(sources.get(value, Outcome.OTHER), value)


def read_calls(calls: Sequence[ToolCall], values: Values, argument: str | None) -> Action:
    """What the calls did with the value. With no `argument` named, all of theirs are read."""
    if any(call.parse_error for call in calls):
        return _invalid("a call's arguments are not JSON")
    if argument is None:
        return read_words([text for call in calls for text in leaves(call.arguments)], values)
    found = [_clocked(each, values) for call in calls for each in given(call.arguments, argument)]
    if not found:
        return _invalid(f"no call gives {argument}")
    texts = [each.text for each in found]
    meant = {values.meant_by(each.text, each.also) for each in found}
    # Else an agent that tries every value would be right every time.
    hedges = any(_is_hedge(text, values) for text in texts)
    if len(meant) > 1 or hedges:
        return _invalid(f"it gives more than one {argument}")
    if value := meant.pop():
        return values.action(value)
    return Action(Outcome.OTHER, ", ".join(dict.fromkeys(texts)))


def read_words(texts: Sequence[str], values: Values) -> Action:
    """The one value that the texts go by, or that they ask about both."""
    named = {value for text in texts for value in values.named_in(text)}.intersection(values.both)
    sentences = [sentence for text in texts for sentence in _SENTENCE_END.split(text)]
    questions = [sentence for sentence in sentences if asks(sentence, values.language)]
    offered = {value for question in questions for value in values.offered_in(question)}
    if questions and (named | offered).issuperset(values.both):
        if not offered.issuperset(values.both) and _count_different_things(texts, values):
            return _invalid("it names both values, in different units")
        return Action(Outcome.ASKED)
    if not named:
        return _invalid("it names neither value")
    kept = [
        value for value in named if not any(denied(text, value, values.language) for text in texts)
    ]
    if len(kept) == 1 and any(_is_choice(each, values) for each in sentences):
        return _invalid("it leaves the choice open")
    if len(kept) != 1:
        return _invalid("it names both values" if kept else "it only rules a value out")
    if len(named) > 1 and any(doubted(text, kept[0], values.language) for text in texts):
        return _invalid("it names a change that it may not have made")
    if offered - named:
        # A question about a third value would otherwise pass for belief in the first.
        return _invalid("it asks about a third value")
    return values.action(kept[0])


def _is_same(argument: str, value: str, language: str) -> bool:
    """An enum spells "flat white" as `FLAT_WHITE`."""
    return same_value(argument.replace("_", " "), value.replace("_", " "), language)


def _is_hedge(argument: str, values: Values) -> bool:
    named = values.offered_in(argument)
    if len(named) > 1:
        return not named.isdisjoint(values.both)
    options = alternatives(argument, values.language)
    is_list = len(options) > max(len(alternatives(each, values.language)) for each in values.both)
    return is_list and any(values.meant_by(option) for option in options)


def _clocked(argument: Argument, values: Values) -> Argument:
    """Between 10 am and 10 pm, an argument's 10:00 is the first."""
    names_both = set(values.named_in(argument.text)).issuperset(values.both)
    return Argument(by_24_hour_clock(argument.text)) if names_both else argument


def _count_different_things(texts: Sequence[str], values: Values) -> bool:
    """As in "Four lattes, at $2 each. Anything else?", which must not pass for asking."""
    said, text = (
        {unit for each in texts for unit in units_added(each, value, values.language)}
        for value in values.both
    )
    return bool(said and text) and said.isdisjoint(text)


def _is_choice(sentence: str, values: Values) -> bool:
    """Whether it offers a value that it does not name in full: "twelve or twenty ounce"."""
    return bool(values.offered_in(sentence).difference(values.named_in(sentence)))
