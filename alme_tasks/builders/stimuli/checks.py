"""Rule-based checks of a question, whether a model or a template wrote it."""

from typing import NamedTuple

from alme_tasks.builders.flips import Flip
from alme_tasks.builders.wording import folded, places

GAP = "___"
LONGEST_QUESTION = 1_200


class Draft(NamedTuple):
    """A question whose choices have no order yet."""

    text: str
    ref_answer: str
    conflict_answer: str


def gap_draft(flip: Flip) -> Draft:
    """The sentence with a gap where it was changed."""
    return Draft(flip.before + GAP + flip.after, flip.ref_span, flip.conflict_span)


def has_clean_gap(flip: Flip) -> bool:
    """Whether a question can be asked: "the old man and the old/young woman" allows none."""
    return fault(gap_draft(flip), flip) is None


def fault(draft: Draft, flip: Flip) -> str | None:
    """What is wrong with a question about a flip, if anything."""
    if folded(draft.ref_answer) == folded(draft.conflict_answer):
        return "the choices are the same"
    if len(draft.text) > LONGEST_QUESTION:
        return "the question is too long"
    if not (
        _is_tied(draft.ref_answer, flip.ref_text, draft.conflict_answer, flip.conflict_text)
        and _is_tied(draft.conflict_answer, flip.conflict_text, draft.ref_answer, flip.ref_text)
    ):
        return "a choice is not tied to its own text"
    pairs = ((draft.ref_answer, draft.conflict_answer), (flip.ref_span, flip.conflict_span))
    if any(_names_one(draft.text, *pair) for pair in pairs):
        return "the question gives an answer away"
    return None


def _is_tied(choice: str, text: str, other_choice: str, other_text: str) -> bool:
    """Whether a choice is its own text's words, and could not stand for the other text.

    "is" stands in "is not" too. That will do where the choices differ exactly as the texts do.
    """
    found = places(choice, text)
    if not found or not places(choice, other_text):
        return bool(found)
    ours = folded(text)
    return bool(places(choice, other_choice)) and any(
        ours[: at.start] + folded(other_choice) + ours[at.stop :] == folded(other_text)
        for at in found
    )


def _names_one(question: str, one: str, other: str) -> bool:
    """Whether a question holds one of two phrases and not the other."""
    shorter, longer = sorted((one, other), key=len)
    short, long = len(places(shorter, question)), len(places(longer, question))
    if places(shorter, longer):  # "is" is no clue by itself, but "is not" by itself is one.
        return 0 < long >= short
    return bool(short) != bool(long)
