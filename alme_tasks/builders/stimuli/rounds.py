"""Make one language's stimuli, in rounds that replace what was dropped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from alme_tasks.builders import balance
from alme_tasks.builders.deaf_rules import DeafRules
from alme_tasks.builders.funnel import Dropped, Funnel
from alme_tasks.builders.stimuli.builder import (
    STEPS_BEFORE_THE_MODEL,
    BuiltStimulus,
    StimulusBuilder,
)
from alme_tasks.builders.stimuli.corpus import Corpus
from alme_tasks.builders.stimuli.selection import Candidate, Selector
from alme_tasks.builders.worker_pool import WorkerPool


@dataclass(frozen=True)
class Rounds:
    corpus: Corpus
    selector: Selector
    builder: StimulusBuilder
    funnel: Funnel

    @cached_property
    def rules(self) -> DeafRules:
        return DeafRules(self.corpus.language)

    def run(self, pool: WorkerPool) -> list[BuiltStimulus]:
        """The stimuli, each with the deaf rules' guesses at it."""
        made = list(self._made(pool))
        items = [
            self._item(candidate, row.question.flip_type, row.question.choices)
            for candidate, (row, *_) in made
        ]
        dropped = self._surplus(items) if self.builder.recipe.balanced else set()
        return [
            one._replace(guesses=items[at].guesses)
            for at, (_, one) in enumerate(made)
            if at not in dropped
        ]

    def _made(self, pool: WorkerPool) -> Iterator[tuple[Candidate, BuiltStimulus]]:
        """Replace dropped candidates until the targets are met or the corpus is spent."""
        language, make = self.corpus.language, partial(self.builder.make, self.corpus)
        is_first = True
        while candidates := self.selector.next_round(f"{language}: choosing"):
            self.rules.learn(each.utterance.text for each in candidates)
            if self.builder.recipe.balanced:
                candidates = self._evened(candidates, may_drop=is_first)
            is_first = False
            self.builder.cutter.cut(self.corpus.root, (each.utterance for each in candidates))
            results = pool.map(candidates, make, f"{language}: making")
            for candidate, result in zip(candidates, results, strict=True):
                if isinstance(result, Dropped):
                    self.funnel.drop(candidate.utterance.name, result)
                    self.selector.release(candidate, paid=result.step not in STEPS_BEFORE_THE_MODEL)
                else:
                    yield candidate, result
        self.selector.finish()

    def _evened(self, candidates: Sequence[Candidate], *, may_drop: bool) -> list[Candidate]:
        """A voice can say either sentence. Recordings can only be left out, best before paying."""
        items = [
            self._item(each, each.flip.flip_type, (each.flip.ref_span, each.flip.conflict_span))
            for each in candidates
        ]
        if self.corpus.kind == "sentences":
            turned = balance.to_reverse(items, self.builder.recipe.seed)
            return [each._replace(is_reversed=at in turned) for at, each in enumerate(candidates)]
        dropped = self._surplus(items) if may_drop else set()
        return [each for at, each in enumerate(candidates) if at not in dropped]

    def _surplus(self, items: Sequence[balance.Item]) -> set[int]:
        dropped = balance.to_drop(items, self.builder.recipe.seed)
        self.funnel.count(balance.STEP, balance.REASON, len(dropped))
        return dropped

    def _item(self, candidate: Candidate, flip_type: str, choices: tuple[str, str]) -> balance.Item:
        said = candidate.utterance
        return balance.Item(flip_type, self.rules.guesses(*choices, said.text), choices, said.key)
