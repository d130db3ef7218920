"""The runs on one set of triplets, in any language."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from alme_tasks.measurement.families import TRIPLETS
from alme_tasks.measurement.measures import CONTRASTIVE_INSTABILITY, TRIPLET_ACCURACY
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis.labels import factors
from alme_tasks.report.analysis.run_set import Contrast, RunSet
from alme_tasks.report.analysis.tally import Tally, counts_of
from alme_tasks.report.analysis.wording import plain_name
from alme_tasks.report.reading.run import Run
from alme_tasks.scorers.triplet_metrics import f1
from alme_tasks.stats.derived import combined
from alme_tasks.stats.intervals import Rate

ACCURACY = TRIPLET_ACCURACY.title
LEFT_OUT = "Left out of CI"


class TripletRunSet(RunSet):
    measure = CONTRASTIVE_INSTABILITY.label
    (headline_role,) = TRIPLETS.tasks
    items = "triplets"
    charted = (ACCURACY,)
    caveat = (
        "CI leaves out triplets with no correct statement, so a model that gets hard ones wholly "
        "wrong, or refuses them, lowers its CI. Triplet accuracy counts them all."
    )

    def __init__(self, runs: Sequence[Run], base: str | None = None) -> None:
        super().__init__(runs, base)
        self._companions = {run: _companions(self.tally(run)) for run in runs}

    def companions(self, run: Run) -> dict[str, Tally]:
        return self._companions[run]

    def merits(self, *runs: Run) -> tuple[str, list[Tally]]:
        return ACCURACY, [self.companions(run)[ACCURACY] for run in runs]

    def plainest(self, runs: Sequence[Run]) -> list[Run]:
        """In each modality, because a written run has no noise even where every spoken one has."""
        kept: set[Run] = set()
        for modality in {run.setup.modality for run in runs}:
            kept.update(super().plainest([run for run in runs if run.setup.modality == modality]))
        return [run for run in runs if run in kept]

    def alike(
        self, run: Run, candidates: Iterable[Run], *, but_for: Collection[str] = ()
    ) -> list[Run]:
        """Only a translation may have other statements."""
        return [
            each
            for each in super().alike(run, candidates, but_for=but_for)
            if "language" in but_for or each.setup.dataset_hash == run.setup.dataset_hash
        ]

    def modality_pairs(self, modality: str, *references: str) -> list[Contrast]:
        """Each main run in `modality`, against the same in each of the other modalities."""
        return _found(
            (self.in_modality(run, reference), run)
            for run in self.main
            if run.setup.modality == modality
            for reference in references
        )

    def language_pairs(self) -> list[Contrast]:
        others = (run for run in self.main if run.languages != ("EN",))
        return _found((self.reference(run, "language", plain_name("EN")), run) for run in others)

    def pairs_in(self, factor: str) -> list[Contrast]:
        """Runs against the same with the default for `factor`, or else with its first value."""
        pairs = []
        for run in self.departing_in(factor):
            alike = self.alike(run, self.same_model(run, self.headline_role), but_for=[factor])
            first = min(factors(each)[factor] for each in (run, *alike))
            if first != factors(run)[factor]:
                pairs.append((self.reference(run, factor, first), run))
        return _found(pairs)

    def in_modality(self, run: Run, modality: str) -> Run | None:
        """The same model's run in that modality. Text is the reference for any voice and noise."""
        apart = ("modality", "voice", "noise") if modality == "text" else ("modality",)
        alike = self.alike(run, self.same_model(run, self.headline_role), but_for=apart)
        return self.closest(run, (each for each in alike if each.setup.modality == modality))

    def _departures(self, run: Run) -> int:
        """Every language, modality and voice belongs to the paper's grid."""
        return sum(bool(factors(run)[name]) for name in ("framing", "noise"))


def _found(pairs: Iterable[tuple[Run | None, Run]]) -> list[Contrast]:
    return [Contrast(reference, run) for reference, run in pairs if reference]


def _companions(tally: Tally) -> dict[str, Tally]:
    left_out = tally.counting(tally["outcome"] == Outcome.ALL_WRONG)
    return {ACCURACY: tally.under(TRIPLET_ACCURACY), LEFT_OUT: left_out}


def statement_rates(tally: Tally) -> dict[str, Rate]:
    """The log's `q_plus`, `q_minus`, `f1` and `cfhr`, with intervals over triplets."""
    accepted = tally.counting(tally["true_accepted"])
    rejected = tally.counting(tally["false_rejected"], 2)
    both = combined(np.vectorize(f1), *counts_of([accepted, rejected]), tally.seed)
    hallucinated = tally["true_accepted"] * (tally["outcome"] != Outcome.FULLY_CORRECT)
    return {
        "Q+": accepted.rate,
        "Q−": rejected.rate,
        "F1": accepted.as_rate(both),
        "CFHR": tally.counting(hallucinated, tally["true_accepted"]).rate,
    }
