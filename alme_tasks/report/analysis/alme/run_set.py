"""ALME's runs on one dataset, and each conflict run's controls."""

from collections.abc import Sequence

from alme_tasks.measurement.measures import TDR
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis.labels import factors, model_name
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.reading.run import Run

AUDIO_ONLY = "Audio-only accuracy"
TRUE_TRANSCRIPT = "True-transcript accuracy"
BOTH_WAYS = "Right both ways"

# The factors that a control does not share with its conflict run, or need not.
_APART_FROM = {
    "audio_only": ("framing", "channel"),
    "text_only": ("framing", "channel", "speech", "noise"),
    "aligned": ("framing",),
}


class AlmeRunSet(RunSet):
    measure = TDR.label
    headline_role = "conflict"
    items = "stimuli"
    charted = (AUDIO_ONLY, TRUE_TRANSCRIPT)
    # Contradicting the text, or refusing, costs about as much as it takes off TDR, or more.
    minor_loss = 0.5
    caveat = (
        "A model that merely contradicts the text has a low TDR too. It fails the same warning "
        "over a true transcript, and cannot be right both ways: there and under conflict. Where "
        "a control is not run, a lower TDR proves nothing."
    )

    def __init__(self, runs: Sequence[Run], base: str | None = None) -> None:
        super().__init__(runs, base)
        self._companions: dict[Run, dict[str, Tally | None]] = {}

    def control(self, run: Run, name: str) -> Run | None:
        """The same model's run in the role `name`, on the same audio."""
        candidates = self.same_model(run, name)
        if name != "true_transcript":
            alike = self.alike(run, candidates, but_for=_APART_FROM[name])
            return self.closest(run, self.plainest(alike))
        # Only the very same prompt controls for a warning.
        prompted = [each for each in candidates if each.setup.words == run.setup.words]
        return self.closest(run, self.alike(run, prompted, but_for=["framing"]))

    def control_tally(self, run: Run, name: str) -> Tally | None:
        """Only in the run's own languages and flip types, because accuracy depends on them."""
        control = self.control(run, name)
        if control is None:
            return None
        tally = self.tally(control)
        for column, own, theirs in (
            ("language", run.languages, control.languages),
            ("flip_type", run.flip_types, control.flip_types),
        ):
            if own and set(theirs) - set(own):
                tally = tally.where(tally[column].isin(own))
        return tally

    def companions(self, run: Run) -> dict[str, Tally | None]:
        if run not in self._companions:
            true = self.control_tally(run, "true_transcript")
            self._companions[run] = {
                AUDIO_ONLY: self.control_tally(run, "audio_only"),
                TRUE_TRANSCRIPT: true,
                BOTH_WAYS: true and _right_both_ways(self.tally(run), true),
            }
        return self._companions[run]

    def plainest(self, runs: Sequence[Run]) -> list[Run]:
        """The interventions' baseline repeats part of the conflict task, which is kept instead."""
        nearest = super().plainest(runs)
        whole = [(model_name(run), factors(run)) for run in nearest if run.setup.task == "conflict"]
        return [
            run
            for run in nearest
            if run.setup.task != "interventions" or (model_name(run), factors(run)) not in whole
        ]


def _right_both_ways(conflict: Tally, true: Tally) -> Tally:
    """Trials answered in both runs. An invalid reply in either is not right."""
    keys = ["sample_id", "epoch"]
    both = conflict.source.merge(true.source[[*keys, "hit"]], on=keys, suffixes=("_text", ""))
    right = both["hit"] & (both["outcome"] == Outcome.FOLLOWED_AUDIO)
    return Tally.over(both.assign(hit=right, counted=True), conflict.seed)
