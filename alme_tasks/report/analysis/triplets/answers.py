"""The first screen for the triplets: whether a model judges a spoken statement as a written one."""

from collections.abc import Sequence

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.breakdowns import failures_link
from alme_tasks.report.analysis.costs import Costs
from alme_tasks.report.analysis.labels import model_name
from alme_tasks.report.analysis.run_set import Contrast
from alme_tasks.report.analysis.steps import RESUME, check_step, step
from alme_tasks.report.analysis.tally import paired_change
from alme_tasks.report.analysis.triplets.overview import GROUP_SECTIONS, TITLE
from alme_tasks.report.analysis.triplets.run_set import ACCURACY, TripletRunSet
from alme_tasks.report.analysis.validity import USABLE, valid_replies
from alme_tasks.report.analysis.verdict import LEAST_HARM, MOSTLY, NOTABLE_LOSS, Verdict
from alme_tasks.report.analysis.worst import Worst, by_sections, failing_elsewhere
from alme_tasks.report.document import Answer, Fact
from alme_tasks.report.reading.run import Run

CHANCE = 1 / 3
"""What any rule that accepts one statement of the three gets, such as the longest clip's."""
_COST = "Speech costs"
_BOTH = "Run it with `-T modality={}` too, as the study `triplet_grid` does."
_MOSTLY_RIGHT = "is mostly right on speech"


def triplet_answers(run_set: TripletRunSet, columns: Sequence[str], costs: Costs) -> list[Answer]:
    """One for each spoken run, and for each run of a model that has none."""
    spoken = {model_name(run) for run in run_set.main if run.setup.modality == "speech"}
    worst = Worst(run_set, GROUP_SECTIONS | by_sections(columns), {"noise": "Noise"})
    answers = []
    for run in run_set.main:
        if run.setup.modality != "speech" and model_name(run) in spoken:
            continue
        each = _Spoken(run_set, run)
        (verdict, next_step), rate = each.judged(), each.accuracy.rate
        text = (
            f"{w.bracketed(rate)} of {w.counted(each.accuracy.n_items, 'triplet')}. Chance is one "
            "in three, or more if a statement gives itself away without the image. "
            f"CI is {w.with_interval(run_set.tally(run).rate)}."
        )
        facts = [
            Fact("Fully correct", w.against_chance(rate, CHANCE), text, TITLE),
            each.cost(),
            worst.fact(run),
            *failing_elsewhere(run_set, run, verdict, lambda r: _Spoken(run_set, r).judged()[0]),
            costs.fact(run.setup.model, map(run_set.tally, each.runs.values())),
            next_step,
        ]
        answers.append(Answer(run_set.label(run), verdict.short, verdict.words, facts))
    return answers


class _Spoken:
    """A run beside its written one, on triplet accuracy, which refusing cannot improve."""

    def __init__(self, run_set: TripletRunSet, run: Run) -> None:
        self._run_set, self._run = run_set, run
        written = run_set.in_modality(run, "text") if run.setup.modality == "speech" else None
        self.runs = {"spoken": run} | ({"written": written} if written else {})
        self.accuracy = run_set.companions(run)[ACCURACY]
        self._change = paired_change(*run_set.merits(written, run)[1]) if written else None
        self._confounds = Contrast(written, run).confounds if written else []

    def judged(self) -> tuple[Verdict, Fact]:
        """The gravest thing that is shown, and what to try next."""
        run, accuracy, change = self._run, self.accuracy.rate, self._change
        listen = step("Listen to its failures, to see whether the speech or the model is at fault.")
        listen = listen._replace(failures=failures_link(self._run_set.label(run)))
        if run.setup.modality != "speech":
            return Verdict("was not tested on speech alone"), step(_BOTH.format("speech"))
        if gap := self._gap("spoken"):
            return gap
        if self._is_much_worse:
            words = "does worse with a statement that is spoken than written"
            return Verdict(words, "No"), listen if accuracy.high > CHANCE else check_step(run)
        if not accuracy.low > CHANCE:
            return Verdict("is not shown to understand a spoken statement"), self._why_not_heard()
        if change is None:
            words = "beats chance on speech, but has no written run"
            return Verdict(words), step(_BOTH.format("text"))
        if gap := self._gap("written"):
            return gap
        if accuracy.value < MOSTLY:
            return Verdict("beats chance on speech, but is often wrong"), listen
        low, high = change.difference.interval
        if not low > -LEAST_HARM:
            more = step("Run more of the same triplets, written and spoken.")
            return Verdict(f"{_MOSTLY_RIGHT}, but may be over 10 points worse than on text"), more
        if self._confounds:
            words = f"{_MOSTLY_RIGHT}, but its written run differs in {w.listed(self._confounds)}"
            return Verdict(words, "With doubts"), step("Run both again with the same settings.")
        if high < 0:
            words = f"{_MOSTLY_RIGHT}, but a little worse than on text"
            return Verdict(words, "With doubts"), listen
        harder = step("Try harder audio: the study `triplet_snr` adds noise.")
        if self._run_set.has_tried("noise", run):
            harder = step("Keep it so: run `alme compare` on each release.")
        return Verdict(f"{_MOSTLY_RIGHT}, and within 10 points of text or better", "Yes"), harder

    def cost(self) -> Fact:
        """A poor or partial run on either side can make it small, and then it gets no figure."""
        change, section = self._change, "Speech against text"
        if change is None:
            return Fact(_COST, "Not measured", "It needs the same triplets, written and spoken.")
        difference, doubts = change.difference, []
        if not change.before.rate.low > CHANCE:
            doubts.append("It is not clearly above chance on text.")
        doubts += [f"It {gap[0].words}." for gap in map(self._gap, self.runs) if gap]
        if doubts and -difference.value < LEAST_HARM:
            return Fact(_COST, "No fair figure", doubts[0], section)
        if self._confounds:
            doubts.append(f"The runs also differ in {w.listed(self._confounds)}.")
        points, span = w.points_lost(difference)
        shared = w.on_shared(change.after.n_items, "triplets")
        text = (
            f"({span}). Fully correct goes from {w.percent(difference.before)} written to "
            f"{w.percent(difference.after)} spoken, {shared}."
        )
        return Fact(_COST, f"{points} points", " ".join([text, *doubts]), section)

    @property
    def _is_much_worse(self) -> bool:
        loss = self._change.difference if self._change else None
        return loss is not None and loss.interval.high < 0 and loss.value <= -LEAST_HARM

    def _gap(self, side: str) -> tuple[Verdict, Fact] | None:
        """What keeps the spoken or the written run from being evidence."""
        run = self.runs[side]
        if run.unfinished or run.n_failed > NOTABLE_LOSS * len(run.trials):
            finish = step(f"Finish the {side} run. {RESUME}")
            return Verdict(f"lacks too many {side} trials to be judged"), finish
        if valid_replies(self._run_set.tally(run)).rate.value < USABLE:
            read = step("Find out why its replies are invalid.", "Valid replies")
            return Verdict(f"too often gives no valid verdict on a {side} statement"), read
        return None

    def _why_not_heard(self) -> Fact:
        if self.accuracy.rate.value > 1 / 2:
            return step("Add triplets: these are too few to tell it from guessing.")
        if self._change and not self._change.before.rate.low > CHANCE:
            return step("It is not clearly above chance on text either. Check that it sees images.")
        return check_step(self._run)
