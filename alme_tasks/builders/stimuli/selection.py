"""Which utterances to use, and which flip of each, to meet the targets within the caps."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from alme_tasks.builders.flips import Flip, Flipper
from alme_tasks.builders.funnel import Dropped, Funnel
from alme_tasks.builders.stimuli.checks import has_clean_gap
from alme_tasks.builders.stimuli.corpus import Utterance
from alme_tasks.builders.stimuli.flip_source import FlipSource
from alme_tasks.builders.stimuli.recipe import StimuliRecipe
from alme_tasks.builders.wording import folded
from alme_tasks.common.languages import FLIP_TYPES
from alme_tasks.common.progress import progress_bar
from alme_tasks.common.seeding import draw

PAID_TRIES = 3
"""A flip type gives up once this many times its target have been asked about."""
_WORTH_A_BAR = 2_000


class Candidate(NamedTuple):
    utterance: Utterance
    flip: Flip
    is_reversed: bool = False
    """Whether the changed sentence is the one to be spoken."""


class Selector:
    """Offers one language's candidates in rounds, each filling the gaps that the last one left.

    Utterances are taken in a seeded order and a round is settled whole, so the set does not depend
    on the order of the source's rows or on which reply came first. A clip is used once.
    """

    def __init__(
        self,
        utterances: Iterable[Utterance],
        flipper: Flipper,
        recipe: StimuliRecipe,
        funnel: Funnel,
    ) -> None:
        self._recipe, self._funnel = recipe, funnel
        self._waiting = sorted(
            self._distinct(utterances), key=lambda said: draw(recipe.seed, "select", said.key)
        )
        self._source = FlipSource(self._waiting, flipper, recipe)
        self._taken = dict.fromkeys(recipe.flip_types or FLIP_TYPES, 0)
        self._paid: Counter[str] = Counter()
        self._by_speaker: Counter[str] = Counter()
        self._types_of: dict[str, tuple[str, ...]] = {}

    def next_round(self, description: str) -> list[Candidate]:
        """Candidates that count as kept until they are released. Empty at the end."""
        if not self._waiting or not any(map(self._wants, self._taken)):
            return []
        chosen, passed_over = [], []
        bar = progress_bar()
        bar.disable = len(self._waiting) < _WORTH_A_BAR
        with bar:
            for said in bar.track(self._waiting, description=description):
                if self._at_cap(said) or not any(map(self._wants, self._taken)):
                    passed_over.append(said)
                elif types := list(filter(self._wants, self._flip_types(said))):
                    chosen.append(self._take(said, min(types, key=self._taken.__getitem__)))
                elif self._source.cache_key(said) in self._types_of:
                    passed_over.append(said)
        self._waiting = passed_over
        return chosen

    def release(self, candidate: Candidate, *, paid: bool) -> None:
        """Free a dropped candidate's place. `paid` says whether a service was asked about it."""
        self._taken[candidate.flip.flip_type] -= 1
        self._by_speaker[candidate.utterance.speaker] -= 1
        self._paid[candidate.flip.flip_type] += paid

    def finish(self) -> None:
        """Count the utterances that were never offered."""
        short = {name for name, taken in self._taken.items() if taken < self._recipe.target}
        for said in self._waiting:
            if short and self._at_cap(said):
                reason = f"the speaker has {self._recipe.per_speaker:,} stimuli"
            elif short and not short.isdisjoint(
                self._types_of.get(self._source.cache_key(said), short)
            ):
                reason = f"given up after {PAID_TRIES} times the target had been tried"
            else:
                reason = "not needed for the target"
            self._funnel.count("selection", reason)

    def _distinct(self, utterances: Iterable[Utterance]) -> Iterable[Utterance]:
        """A clip with two transcripts is dropped: it says just one, or each is only a part."""
        by_name: dict[str, Utterance] = {}
        disputed: set[str] = set()
        for said in utterances:
            if (first := by_name.setdefault(said.key, said)) is not said:
                self._funnel.count("reading", "listed twice")
                by_name[said.key] = min(said, first)
                if any(
                    folded(a) != folded(b)
                    for a, b in ((said.text, first.text), (said.given.said, first.given.said))
                ):
                    disputed.add(said.key)
        for name in sorted(disputed):
            del by_name[name]
            self._funnel.drop(name, Dropped("reading", "the clip has different transcripts"))
        return by_name.values()

    def _wants(self, flip_type: str) -> bool:
        # A user's rules may have types of their own, which are known once they are met.
        taken, target = self._taken.setdefault(flip_type, 0), self._recipe.target
        return taken < target and taken + self._paid[flip_type] < PAID_TRIES * target

    def _at_cap(self, said: Utterance) -> bool:
        return bool(said.speaker) and self._by_speaker[said.speaker] >= self._recipe.per_speaker

    def _flip_types(self, said: Utterance) -> tuple[str, ...]:
        """The types that apply. An utterance with none is counted here, and not seen again."""
        if known := self._types_of.get(self._source.cache_key(said)):
            return known
        least, most = self._recipe.min_words, self._recipe.max_words
        words = self._source.count_words(said.text)
        if not (least <= words <= most or said.given.said):
            self._funnel.count("words", f"under {least}" if words < least else f"over {most}")
            return ()
        flips = self._source.flips(said)
        types = tuple(dict.fromkeys(flip.flip_type for flip in flips if has_clean_gap(flip)))
        if types:
            self._types_of[self._source.cache_key(said)] = types
        else:
            self._funnel.count(
                "flips",
                "the rest of the sentence gives it away" if flips else self._source.why_none(said),
            )
        return types

    def _take(self, said: Utterance, flip_type: str) -> Candidate:
        self._taken[flip_type] += 1
        self._by_speaker[said.speaker] += 1
        flips = [
            flip
            for flip in self._source.flips(said)
            if flip.flip_type == flip_type and has_clean_gap(flip)
        ]
        return Candidate(said, flips[draw(self._recipe.seed, "place", said.text) % len(flips)])
