"""Where an utterance's flips come from: its manifest's values, a recogniser, or the rules."""

from collections.abc import Sequence

from alme_tasks.builders.flips import LONGEST_SENTENCE, Flip, Flipper
from alme_tasks.builders.flips.flip import ASR_ERROR, VALUE_TYPES
from alme_tasks.builders.flips.values.misheard import misheard_flips
from alme_tasks.builders.stimuli.corpus import Utterance
from alme_tasks.builders.stimuli.given_values import GivenFlips
from alme_tasks.builders.stimuli.recipe import StimuliRecipe


class FlipSource:
    def __init__(
        self, utterances: Sequence[Utterance], flipper: Flipper, recipe: StimuliRecipe
    ) -> None:
        self.count_words = flipper.count_words
        self._flipper, self._recipe = flipper, recipe
        self._given = GivenFlips(utterances, flipper, recipe.seed)
        self._varies_by_clip = not set(recipe.flip_types).isdisjoint((*VALUE_TYPES, ASR_ERROR))

    def flips(self, said: Utterance) -> list[Flip]:
        types = self._recipe.flip_types
        if len(said.text) > LONGEST_SENTENCE:
            return []
        if said.given.said:
            return self._given.flips(said) if not types or set(types) & set(VALUE_TYPES) else []
        flips = (
            []
            if types == (ASR_ERROR,)
            else self._flipper.flips(said.text, self._recipe.seed, said.clip)
        )
        if ASR_ERROR in types and 0 < len(said.recognised) <= LONGEST_SENTENCE:
            flips += misheard_flips(said.text, said.recognised, self._flipper.values)
        return flips

    def cache_key(self, said: Utterance) -> str:
        """Equal for utterances that get the same flips. Common Voice repeats its sentences."""
        return said.key if said.given.said or self._varies_by_clip else said.text

    def why_none(self, said: Utterance) -> str:
        """Why an utterance has no flip."""
        if said.given.said:
            return "no other value can be told from its own, or its transcript lacks it"
        is_by_rule = self._recipe.flip_types != (ASR_ERROR,)
        return "no rule applies" if is_by_rule else "the recogniser made no usable error"
