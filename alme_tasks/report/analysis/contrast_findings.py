"""A comparison of two runs, in words. A lower headline is doubted until its companions hold."""

import math
from collections.abc import Iterator

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.run_set import Contrast, RunSet
from alme_tasks.report.analysis.tally import Change, Tally, paired_change
from alme_tasks.report.analysis.validity import valid_replies
from alme_tasks.report.document import Finding
from alme_tasks.stats.clustered import Difference
from alme_tasks.stats.corrections import ALPHA


def contrast_finding(run_set: RunSet, contrast: Contrast, change: Change, p: float) -> Finding:
    """`p` is the clustered test's, corrected for its family."""
    fall = -change.difference.value
    beside = list(_companions(run_set, contrast, change, is_shown=p < ALPHA))
    sentences = [_verdict(run_set.measure, change.difference, p), *(each for each, _ in beside)]
    loss = max((lost for _, lost in beside), default=0) if fall > 0 and p < ALPHA else 0
    if doubted := loss > 0 and loss > run_set.minor_loss * fall:
        sentences.append(f"So the lower {run_set.measure} is not evidence of an improvement.")
    elif loss:
        sentences.append(f"The loss is too small to explain the lower {run_set.measure}.")
    if change.after.n_items:
        sentences.append(f"This is {w.on_shared(change.after.n_items, run_set.items)}.")
    if contrast.confounds:
        sentences.append(f"The runs also differ in {w.listed(contrast.confounds)}.")
    lead = f"{run_set.label(contrast.run)}, against {run_set.brief_label(*contrast)}."
    return Finding(lead, " ".join(sentences), doubted or bool(contrast.confounds))


def _verdict(measure: str, difference: Difference, p: float) -> str:
    if math.isnan(difference.value):
        return f"They cannot be compared, because {measure} is undefined for one or both."
    if math.isnan(p):
        return f"{measure} is {_rates(difference)}, with too few clusters to test the difference."
    if p >= ALPHA:
        return w.not_shown(f"difference in {measure}", difference, p)
    return f"{measure} is {_against(difference)} ({w.change_phrase(difference)})."


def _companions(
    run_set: RunSet, contrast: Contrast, change: Change, *, is_shown: bool
) -> Iterator[tuple[str, float]]:
    """Sentences on what could explain the change, each with how much it seems to have lost."""
    is_lower = change.difference.value < 0
    theirs, own = map(run_set.companions, contrast)
    for name in run_set.charted:
        before, after = theirs[name], own[name]
        if is_lower or (is_shown and before and after and not before.same_run(after)):
            sentence, loss = _beside(before, after, change.after)
            yield f"{name} is {sentence}.", loss
    if is_lower:
        valid = paired_change(valid_replies(change.before), valid_replies(change.after)).difference
        if valid.p < ALPHA and valid.value < 0:
            yield f"The share of valid replies is {_against(valid)}.", -valid.value


def _beside(before: Tally | None, after: Tally | None, compared: Tally) -> tuple[str, float]:
    """A companion on the stimuli that were compared. One that is missing may have lost anything."""
    shown = after and after.restricted_to(compared)
    if shown is None or not shown.rate.n:
        return "missing", math.inf
    alone = w.with_interval(shown.rate) + w.only_in(shown, compared)
    if before and before.same_run(shown):
        return alone, 0
    change = paired_change(before, shown) if before else None
    if change is None or math.isnan(change.difference.value):
        return f"{alone}, and missing for the reference", math.inf
    difference, where = change.difference, w.only_in(change.after, compared)
    if difference.p < ALPHA:
        return _against(difference) + where, max(0, -difference.value)
    sentence = f"{_rates(difference)} ({w.change_phrase(difference)}){where}"
    if difference.value < 0 and w.too_few_to_tell(difference):
        return f"{sentence}, with too few clusters to rule out a loss", -difference.value
    return sentence, 0


def _against(difference: Difference) -> str:
    return f"{'lower' if difference.value < 0 else 'higher'}, {_rates(difference)}"


def _rates(difference: Difference) -> str:
    return f"{w.percent(difference.after)} against {w.percent(difference.before)}"
