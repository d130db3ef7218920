"""The first screen for the triplets: whether a model judges a spoken statement as a written one."""

from collections.abc import Sequence

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.breakdowns import failures_link
from alme_tasks.report.analysis.costs import Costs
from alme_tasks.report.analysis.labels import model_name
from alme_tasks.report.analysis.steps import RESUME, check_step, step
from alme_tasks.report.analysis.tally import Change, paired_change
from alme_tasks.report.analysis.triplets.overview import GROUP_SECTIONS, TITLE
from alme_tasks.report.analysis.triplets.run_set import ACCURACY, TripletRunSet
from alme_tasks.report.analysis.validity import USABLE, valid_replies
from alme_tasks.report.analysis.verdict import LEAST_HARM, MOSTLY, NOTABLE_LOSS
from alme_tasks.report.analysis.worst import Worst, by_sections
from alme_tasks.report.document import Answer, Fact
from alme_tasks.report.reading.run import Run

CHANCE = 4 / 27
"""The most triplets that guessing gets fully correct: by calling a third of statements true."""
_COST = "Speech costs"
_BOTH = "Run it with `-T modality={}` too, as the study `triplet_grid` does."


def triplet_answers(run_set: TripletRunSet, columns: Sequence[str], costs: Costs) -> list[Answer]:
    """One for each spoken run, and for each run of a model that has none."""
    spoken = {model_name(run) for run in run_set.main if run.setup.modality == "speech"}
    written = {pair.run: pair.reference for pair in run_set.modality_pairs("speech", "text")}
    worst = Worst(run_set, GROUP_SECTIONS | by_sections(columns), {"noise": "Noise"})
    answers = []
    for run in run_set.main:
        if run.setup.modality != "speech" and model_name(run) in spoken:
            continue
        runs = [written[run], run] if run in written else [run]
        *before, after = (run_set.companions(each)[ACCURACY] for each in runs)
        change = paired_change(before[0], after) if before else None
        short, verdict, next_step = _verdict(run_set, run, change)
        text = (
            f"{w.bracketed(after.rate)} of {w.counted(after.n_items, 'triplet')}. Chance is "
            f"{w.percent(CHANCE)}. CI is {w.with_interval(run_set.tally(run).rate)}."
        )
        facts = [
            Fact("Fully correct", w.against_chance(after.rate, CHANCE), text, TITLE),
            _speech_cost(change),
            worst.fact(run),
            costs.fact(run.setup.model, map(run_set.tally, runs)),
            next_step,
        ]
        answers.append(Answer(run_set.label(run), short, verdict, facts))
    return answers


def _verdict(run_set: TripletRunSet, run: Run, change: Change | None) -> tuple[str, str, Fact]:
    """It rests on triplet accuracy, which refusing or giving one verdict to all cannot earn."""
    accuracy, unshown = run_set.companions(run)[ACCURACY].rate, "Not shown"
    listen = step("Listen to its failures, to see whether the speech or the model is at fault.")
    listen = listen._replace(failures=failures_link(run_set.label(run)))
    if run.setup.modality != "speech":
        return unshown, "was not tested on speech alone", step(_BOTH.format("speech"))
    if run.unfinished or run.n_failed > NOTABLE_LOSS * len(run.trials):
        return unshown, "lacks too many trials to be judged", step(f"Finish the run. {RESUME}")
    if valid_replies(run_set.tally(run)).rate.value < USABLE:
        read = step("Find out why its replies are invalid.", "Valid replies")
        return unshown, "too often gives no valid verdict on a spoken statement", read
    if not accuracy.low > CHANCE:
        cure = check_step(run)
        if accuracy.value > 2 * CHANCE:
            cure = step("Add triplets: these are too few to tell it from guessing.")
        elif change and not change.before.rate.low > CHANCE:
            cure = step("It is no better on text, so check that it can see images.")
        return unshown, "is not shown to understand a spoken statement", cure
    if change is None:
        return unshown, "beats chance on speech, but has no written run", step(_BOTH.format("text"))
    low, high = change.difference.interval
    if high < 0 and change.difference.value <= -LEAST_HARM:
        return "No", "does worse with a statement that is spoken than written", listen
    if accuracy.value < MOSTLY:
        return unshown, "beats chance on speech, but is often wrong", listen
    if not low > -LEAST_HARM or change.before.unfinished:
        more = step("Add triplets: these leave room for a loss of over 10 points.")
        return unshown, "is mostly right on speech, but may do worse than on text", more
    if high < 0:
        return "With doubts", "is mostly right on speech, but a little worse than on text", listen
    harder = step("Try harder audio: the study `triplet_snr` adds noise.")
    if set(run_set.same_model(run, run.setup.role)) & set(run_set.departing_in("noise")):
        harder = step("Keep it so: run `alme compare` on each release.")
    return "Yes", "is mostly right on speech, and within 10 points of text or better", harder


def _speech_cost(change: Change | None) -> Fact:
    if change is None or not change.after.n_items:
        return Fact(_COST, "Not measured", "It needs the same triplets, written and spoken.")
    difference, section = change.difference, "Speech against text"
    if not change.before.rate.low > CHANCE:
        return Fact(_COST, "No fair figure", "It is not clearly above chance on text.", section)
    points, span = w.points_lost(difference)
    text = (
        f"({span}). Fully correct goes from {w.percent(difference.before)} written to "
        f"{w.percent(difference.after)} spoken, {w.on_shared(change.after.n_items, 'triplets')}."
    )
    return Fact(_COST, f"{points} points", text, section)
