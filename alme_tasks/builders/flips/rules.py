"""Flip rules, which match words and give their replacements."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from alme_tasks.builders.flips.digits import nearby_number
from alme_tasks.builders.flips.guards import Guard
from alme_tasks.builders.flips.lexicon import Lexicon, Swap
from alme_tasks.builders.flips.patterns import Patterns
from alme_tasks.builders.flips.schema import RuleSpec
from alme_tasks.builders.flips.view import View
from alme_tasks.common.errors import InputError

_PLACEHOLDER = re.compile(r"\$(\d)(?::([a-z_]+))?")
_NEARBY = "nearby"

# The text of a match and of each element, and whether its capital is only the sentence's.
Rewrite = Callable[[list[str], bool], list[str]]


class Edit(NamedTuple):
    """What may replace the tokens from a given one up to `stop`."""

    stop: int
    substitutes: list[str]


class MatchRule:
    """Rewrites whatever a pattern matches, by a template or by a table of endings."""

    def __init__(self, spec: RuleSpec, lexicon: Lexicon, patterns: Patterns) -> None:
        self._guard = Guard(spec, patterns)
        self._target = patterns.captured(spec.match)
        self._opening = patterns.opening(spec.match)
        groups = self._target.groups
        self._rewrite = _template(spec, lexicon, groups) if spec.to else _endings(spec, lexicon)

    def may_start(self, line: str) -> bool:
        """Whether `edit` is worth calling at a token that has this line in the view."""
        return self._opening.match(line) is not None

    def edit(self, view: View, first: int) -> Edit | None:
        """The edit that starts at token `first`, if there is one and its guard allows it."""
        found = view.match(self._target, first)
        if not found or not found[0] or not self._guard.allows_start(view, first):
            return None
        stop = view.index(found.end())
        if not self._guard.allows_end(view, stop):
            return None
        texts = [view.source(view.index(start), view.index(end)) for start, end in found.regs]
        return Edit(stop, self._rewrite(texts, not view.has_inner_capital(first)))


class SwapRule:
    """Replaces the longest phrase that a table lists.

    Args:
        agreement: For each form of a paradigm, what shows that the next word has that form.
    """

    def __init__(
        self,
        spec: RuleSpec,
        lexicon: Lexicon,
        patterns: Patterns,
        agreement: Sequence[re.Pattern[str]],
    ) -> None:
        self._guard = Guard(spec, patterns)
        self._target = patterns.beside([spec.match] if spec.match else [])
        self._fold = lexicon.fold
        self._agreement = agreement
        self._table = lexicon.table(spec.swap)
        self._openings = {key[:size] for key in self._table for size in range(1, len(key) + 1)}

    def may_start(self, line: str) -> bool:
        """Whether `edit` is worth calling at a token that has this line in the view."""
        return line[: line.index("\t")] in self._openings

    def edit(self, view: View, first: int) -> Edit | None:
        """The edit that starts at token `first`, if there is one and its guard allows it."""
        if not view.match(self._target, first) or not self._guard.allows_start(view, first):
            return None
        stop, swaps = self._longest_phrase(view, first)
        if not swaps or not self._guard.allows_end(view, stop):
            return None
        # In "five minutes, just five minutes", one change would make the two disagree.
        if stop < len(view.tokens) and view.text.count(view.source(first, stop + 1)) > 1:
            return None
        # A word that the sentence has elsewhere would make it repeat or contradict itself.
        agreeing = self._agreeing(swaps, view, first)
        # Beside "june", a capital would mark "January" as the false choice.
        if view.source(first, stop).islower() and not any(old.islower() for old, *_ in swaps):
            agreeing = [new.lower() for new in agreeing]
        return Edit(stop, [new for new in agreeing if not self._is_in(view, self._fold(new))])

    def _is_in(self, view: View, phrase: str) -> bool:
        is_one_word = phrase.isalpha()
        return f"\n{phrase}\t" in view.tagged if is_one_word else phrase in self._fold(view.text)

    def _longest_phrase(self, view: View, first: int) -> tuple[int, list[Swap]]:
        longest: tuple[int, list[Swap]] = first, []
        for stop in range(first + 1, len(view.tokens) + 1):
            phrase = " ".join(self._fold(view.source(first, stop)).split())
            if phrase not in self._openings:
                break
            if phrase in self._table:
                longest = stop, self._table[phrase]
        return longest

    def _agreeing(self, swaps: list[Swap], view: View, first: int) -> list[str]:
        """The substitutes of the word's one reading; none if it could be either of two."""
        by_slot: dict[int, list[str]] = {}
        for spelled, slot, substitute in swaps:
            # A capital in mid-sentence that the table does not have marks a name.
            if spelled[0].isupper() or not view.has_inner_capital(first):
                by_slot.setdefault(slot, []).append(substitute)
        readings = {tuple(substitutes) for substitutes in by_slot.values()}
        if len(readings) > 1:
            readings = {
                tuple(by_slot[slot])
                for slot, cue in enumerate(self._agreement)
                if slot in by_slot and view.match_backwards(cue, first)
            }
        return list(readings.pop()) if len(readings) == 1 else []


Rule = MatchRule | SwapRule


def _template(spec: RuleSpec, lexicon: Lexicon, groups: int) -> Rewrite:
    for number, form in _PLACEHOLDER.findall(spec.to):
        if int(number) > groups or (form and form not in {*lexicon.form_names, _NEARBY}):
            raise InputError(f"{spec.to!r} asks for an element or a form that does not exist")

    def rewrite(texts: list[str], may_lose_capital: bool) -> list[str]:
        # Split leaves literal text, then each placeholder's number, its form and more text.
        literal, *rest = _PLACEHOLDER.split(spec.to)
        result = literal
        for number, form, following in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            text = texts[int(number)]
            if form:
                other = nearby_number(text) if form == _NEARBY else lexicon.other_form(text, form)
                if other is None:
                    return []
                text = other
            elif may_lose_capital and result.strip() and texts[0].startswith(text):
                text = text[:1].lower() + text[1:]  # It no longer opens the sentence.
            if result.endswith(("' ", "’ ")):
                result = result.rstrip()  # An elided word leans on the next.
            result += text + following
        return [" ".join(result.split())]

    return rewrite


def _endings(spec: RuleSpec, lexicon: Lexicon) -> Rewrite:
    table = lexicon.table(spec.endings)

    def rewrite(texts: list[str], _: bool) -> list[str]:
        text = texts[0]
        for cut in range(len(text)):
            if swaps := table.get(lexicon.fold(text[cut:])):
                return [text[:cut] + substitute for _, _, substitute in swaps]
        return []

    return rewrite
