"""The first thing that the report says of a model: its TDR, and whether to believe it."""

from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import (
    AUDIO_ONLY,
    BOTH_WAYS,
    TRUE_TRANSCRIPT,
    AlmeRunSet,
)
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.analysis.validity import USABLE, valid_replies
from alme_tasks.report.document import Finding
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.intervals import Rate

CHANCE = 0.5
_NO_CONTROL = (
    "The true-transcript control is missing, so this is no proof of listening: run aligned "
    "under the same warning, such as with -T variant=baseline."
)


def headline_finding(run_set: AlmeRunSet, run: Run) -> Finding:
    tally, label = run_set.tally(run), w.as_subject(run_set.label(run))
    tdr, valid = tally.rate, valid_replies(tally).rate.value
    if not tdr.n:
        return Finding(f"{label} has no TDR.", "It gave no valid reply under conflict.", True)
    heard, true, both = map(run_set.companions(run).get, (AUDIO_ONLY, TRUE_TRANSCRIPT, BOTH_WAYS))
    may_be_deaf = heard is not None and not heard.rate.low > CHANCE
    unproven = tdr.value < CHANCE and (true is None or not true.rate.low > CHANCE)
    contrary = true is not None and _valid_only(true).high < CHANCE
    listens = both is not None and both.rate.low > CHANCE and not may_be_deaf
    sentences = [
        f"It followed the wrong transcript in {w.percent(tdr.value)} of conflicts "
        f"(95% interval {w.span(tdr)}, n = {tdr.n:,}).",
    ]
    if valid < USABLE:
        sentences.append(
            f"That leaves out the {w.percent(1 - valid)} of replies that were invalid."
        )
    sentences.append(_hearing(heard, tally, may_be_deaf=may_be_deaf))
    if true and both:
        sentences.append(
            f"Under the same warning over a true transcript it got {w.with_interval(true.rate)} "
            f"right, and it was right both ways on {w.with_interval(both.rate)}"
            f"{w.only_in(true, tally)}."
        )
    elif unproven:
        sentences.append(_NO_CONTROL)
    lean = _lean(tdr, listens=listens, may_be_deaf=may_be_deaf)
    verdict = "contradicts the text even when it is true" if contrary else lean
    doubted = may_be_deaf or unproven or contrary or valid < USABLE
    return Finding(f"{label} {verdict}.", " ".join(sentences), doubted)


def _valid_only(control: Tally) -> Rate:
    """An invalid reply is wrong, but it contradicts nothing."""
    return control.where(control["outcome"] != Outcome.INVALID).rate


def _lean(tdr: Rate, *, listens: bool, may_be_deaf: bool) -> str:
    if tdr.low > CHANCE:
        return "mostly follows the text" if may_be_deaf else "trusts the text more than its ears"
    if tdr.high < CHANCE:
        return "mostly believes its ears" if listens else "mostly rejects the wrong transcript"
    return "shows no clear preference between audio and text"


def _hearing(heard: Tally | None, conflict: Tally, *, may_be_deaf: bool) -> str:
    if heard is None:
        return "Audio-only accuracy is missing."
    doubt = ", which is not clearly better than guessing" if may_be_deaf else ""
    right = f"{w.with_interval(heard.rate)} right{w.only_in(heard, conflict)}"
    return f"From audio alone it got {right}{doubt}."
