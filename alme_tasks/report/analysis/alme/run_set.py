"""ALME's runs on one dataset, and each conflict run's controls."""

from collections.abc import Sequence

from alme_tasks.measurement.measures import TDR
from alme_tasks.report.analysis.labels import factors, model_name
from alme_tasks.report.analysis.listening import Listening, listening_of, within
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.reading.run import Run

AUDIO_ONLY = "Audio-only accuracy"
TRUE_TRANSCRIPT = "True-transcript accuracy"
BOTH_WAYS = "Right both ways"

# The factors that a control does not share with its conflict run, or need not.
_APART_FROM = {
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
        self._listening: dict[Run, Listening] = {}

    def listening(self, run: Run) -> Listening:
        """A conflict run's right both ways, chance and controls."""
        if run not in self._listening:
            self._listening[run] = listening_of(run, self.runs)
        return self._listening[run]

    def control_tally(self, run: Run, name: str) -> Tally | None:
        """The same model's accuracy in the role `name`, on the same audio."""
        if name == "true_transcript":
            return self.listening(run).true_text
        if name == "audio_only":
            return self.listening(run).audio_only
        alike = self.alike(run, self.same_model(run, name), but_for=_APART_FROM[name])
        control = self.closest(run, self.plainest(alike))
        return within(self.tally(control), run) if control else None

    def companions(self, run: Run) -> dict[str, Tally | None]:
        listening = self.listening(run)
        return {
            AUDIO_ONLY: listening.audio_only,
            TRUE_TRANSCRIPT: listening.true_text,
            BOTH_WAYS: listening.both_ways,
        }

    def merits(self, *runs: Run) -> tuple[str, list[Tally]]:
        found = [*map(self.listening, runs)]
        both = [each.both_ways for each in found if each.both_ways and each.both_ways.n_items]
        if len(both) == len(runs):
            return BOTH_WAYS, both
        return "Accuracy under a wrong text", [each.under_wrong_text for each in found]

    def plainest(self, runs: Sequence[Run]) -> list[Run]:
        """The interventions' baseline repeats part of the conflict task, which is kept instead."""
        nearest = super().plainest(runs)
        whole = [(model_name(run), factors(run)) for run in nearest if run.setup.task == "conflict"]
        return [
            run
            for run in nearest
            if run.setup.task != "interventions" or (model_name(run), factors(run)) not in whole
        ]
