"""Whether a reply, in English or Arabic, judged a statement true or false."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from alme_tasks.scorers.replies import prose
from alme_tasks.scorers.replies import verdict_wording as wording
from alme_tasks.scorers.replies.folding import plain
from alme_tasks.scorers.replies.objects import Objects, find_objects
from alme_tasks.scorers.replies.reading import Reading
from alme_tasks.scorers.replies.reasoning import without_reasoning
from alme_tasks.scorers.replies.refusals import refuses, why_invalid

_AS_ASKED = re.compile(r"\s*+The final answer is: <?(True|False)>?\.?\s*+")

_CONTEXT = 200


class _StatedVerdict(NamedTuple):
    verdict: bool | None
    end: int


def read_verdict(reply: str, *, cut_off: bool = False) -> Reading[bool]:
    """The verdict that a reply gave, or the reason why it gave none.

    The last "The final answer is" decides. Failing that, answer fields and labels such as
    "Answer:" do, and failing those, sentences such as "The statement is true"; these must agree.

    Args:
        reply: The model's text.
        cut_off: Whether the provider stopped at its token limit. Only a labelled verdict that
            ended before the cut then counts, because the final answer was still to come.
    """
    if not cut_off and (asked := _AS_ASKED.fullmatch(reply)):
        return Reading(asked[1] == "True")
    text, still_reasoning = without_reasoning(reply)
    found = find_objects(text)
    stopped = cut_off or still_reasoning or found.unfinished
    verdict = _decide(_as_prose(found, cut_off=cut_off and not still_reasoning), stopped=stopped)
    if verdict is None:
        return Reading(reason=why_invalid(text, cut_off=stopped))
    return Reading(verdict)


def _as_prose(found: Objects, *, cut_off: bool) -> str:
    """The reply as `plain` text with no emphasis, and with its answer fields as labelled lines."""
    *earlier, last = found.prose
    fields = [f"Answer: {' '.join(value.split()) or '?'}" for value in found.answers]
    text = "\n".join([*earlier, *fields, last + (prose.CUT if cut_off else "")])
    text = re.sub(r"[*`#_]", "", plain(prose.without_markup(text)).replace("final_", "final "))
    return re.sub(r"[^\S\n]+", " ", text).replace("isn't", "is not")


def _decide(text: str, *, stopped: bool) -> bool | None:
    remarks = list(wording.REMARK.finditer(text))
    said = _said(wording.REMARK.sub(lambda remark: "~" * len(remark[0]), text), stopped=stopped)
    if not said and remarks and all(remark["article"] for remark in remarks):
        said = _said(text, stopped=stopped)  # "The answer is incorrect" is all that it says.
    elif said and any(not each["approves"] and each.start() >= said[-1].end for each in remarks):
        return None
    if len({verdict for verdict, _ in said}) != 1:
        return None
    verdict, end = said[-1]
    afterwards = prose.second_thoughts(text[end:])
    return (
        None
        if any(_meaning(word) != verdict for word in wording.ANY_VERDICT.finditer(afterwards))
        else verdict
    )


def _said(text: str, *, stopped: bool) -> list[_StatedVerdict]:
    """The verdicts of the most binding kind that the text has."""
    said = list(_labelled(wording.FINAL, text))[-1:] or list(_labelled(wording.LABEL, text))
    return said if said or stopped or refuses(text) else list(_claimed(text))


def _labelled(label: re.Pattern[str], text: str) -> Iterator[_StatedVerdict]:
    """What follows each label, leaving out echoes of the template and conditionals."""
    previous = ""
    for found in label.finditer(text):
        start = found.end()
        if wording.NOT_AN_ANSWER.match(text, start) or not _is_asserted(text, found.start()):
            continue
        after = text[start : start + _CONTEXT]
        if said := _verdict_at(text, start):
            yield said
        elif not _is_heading(after) and not _repeats_until_cut(after, previous):
            yield _StatedVerdict(None, start)
        previous = after


def _is_heading(after: str) -> bool:
    """Whether a label only introduces another: "Answer: The final answer is"."""
    line = after.lstrip(": \n").partition("\n")[0]
    return bool(wording.FINAL.search(line) or wording.LABEL.search(line))


def _repeats_until_cut(after: str, previous: str) -> bool:
    return after.endswith(prose.CUT) and previous.startswith(after[:-1].rstrip())


def _claimed(text: str) -> Iterator[_StatedVerdict]:
    """Each verdict that is a sentence of its own, or is said of the statement."""
    for found in wording.CLAIM.finditer(text):
        said = _verdict_at(text, found.end())
        if said and _is_asserted(text, found.start()):
            yield (
                _StatedVerdict(None, said.end) if wording.CONCESSION.match(text, said.end) else said
            )


def _is_asserted(text: str, position: int) -> bool:
    """Whether the clause that leads up to `position` is free of conditions and doubt."""
    clause = wording.CLAUSE_BREAK.split(text[max(0, position - _CONTEXT) : position])[-1]
    return not wording.NOT_ASSERTED.search(clause)


def _verdict_at(text: str, position: int) -> _StatedVerdict | None:
    """The verdict that starts at `position`, if any: "false ceiling" is none.

    A verdict that is hedged, or given beside its opposite, is said but has no value.
    """
    found = wording.VERDICT.match(text, position)
    if not found or not wording.ENDS_VERDICT.match(text, found.end()):
        return None
    verdict, end = _meaning(found), found.end()
    beside = wording.VERDICT.match(text, end + text.startswith((",", "،", ";"), end))
    both = (
        beside
        and _meaning(beside) != verdict
        and wording.ENDS_SECOND_VERDICT.match(text, beside.end())
    )
    return _StatedVerdict(None if both or wording.UNDONE.match(text, end) else verdict, end)


def _meaning(verdict: re.Match[str]) -> bool:
    return bool(verdict["true"]) != bool(verdict["negation"])
