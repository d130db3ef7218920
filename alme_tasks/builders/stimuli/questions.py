"""Write a flip's question, check it, and have it reviewed."""

from dataclasses import dataclass

from alme_tasks.builders.flips import Flip
from alme_tasks.builders.funnel import Dropped
from alme_tasks.builders.model_client import ModelClient, language_name, prompt
from alme_tasks.builders.stimuli.checks import GAP, Draft, fault, gap_draft
from alme_tasks.builders.wording import Line, Phrase
from alme_tasks.common.seeding import draw
from alme_tasks.datasets.validation import RowModel
from alme_tasks.prompts.templates import bundled, fill
from alme_tasks.scorers.replies.folding import matcher


class _Written(RowModel):
    question: Line
    answer_a: Phrase
    answer_b: Phrase


class _Reviewed(RowModel):
    answer_a: str | None
    answer_b: str | None
    meanings_differ: bool
    both_natural: bool
    neutral: bool


@dataclass(frozen=True)
class QuestionWriter:
    """Writes and checks questions. With no writer model, they are gaps to fill."""

    writer: ModelClient | None
    reviewer: ModelClient | None

    async def question(self, flip: Flip, language: str) -> Draft:
        """A question that has passed every check. Raises `Dropped` otherwise."""
        draft = await _write(self.writer, flip, language) if self.writer else _gap(flip, language)
        if problem := fault(draft, flip):
            raise Dropped("checks", problem, _shown(draft, flip))
        if self.reviewer and (problem := await _review(self.reviewer, draft, flip)):
            raise Dropped("review", problem, _shown(draft, flip))
        return draft


def _gap(flip: Flip, language: str) -> Draft:
    wordings, gap = bundled("builders")["gap"], gap_draft(flip)
    if flip.slot and not any(map(str.isalnum, flip.before + flip.after)):
        return gap._replace(text=f"{flip.slot}: {GAP}")  # There is no sentence to complete.
    return gap._replace(text=fill(wordings.get(language, wordings["EN"]), {"sentence": gap.text}))


async def _write(writer: ModelClient, flip: Flip, language: str) -> Draft:
    request = prompt("question", _sentences(flip), language=language_name(language))
    reply = await writer.ask("question", request, _Written)
    return Draft(reply.question, *_hidden_order(flip, reply.answer_a, reply.answer_b))


async def _review(reviewer: ModelClient, draft: Draft, flip: Flip) -> str | None:
    """The reviewer answers the question from each sentence, and is not told what is expected."""
    answers = (draft.ref_answer, draft.conflict_answer)
    item = {**_sentences(flip), "question": draft.text, "choices": sorted(answers)}
    reply = await reviewer.ask("review", prompt("review", item), _Reviewed)
    given = _hidden_order(flip, reply.answer_a or "", reply.answer_b or "")
    told_apart = tuple(map(matcher(answers), given)) == answers
    findings = {
        "the two texts mean the same": reply.meanings_differ,
        "a text is not natural": reply.both_natural,
        "the question does not tell the texts apart": told_apart,
        "the question is not neutral": reply.neutral,
    }
    return next((problem for problem, passed in findings.items() if not passed), None)


def _sentences(flip: Flip) -> dict[str, str]:
    first, second = _hidden_order(flip, flip.ref_text, flip.conflict_text)
    return {"sentence_a": first, "sentence_b": second}


def _hidden_order(flip: Flip, one: str, other: str) -> tuple[str, str]:
    """Swaps for half of all flips, so that no model knows which text was spoken. Self-inverse."""
    return (other, one) if draw(0, "hide", flip.ref_text, flip.conflict_text) % 2 else (one, other)


def _shown(draft: Draft, flip: Flip) -> str:
    change = f"{flip.before}[{flip.ref_span} | {flip.conflict_span}]{flip.after}"
    return f"{change} Q: {draft.text} [{draft.ref_answer} | {draft.conflict_answer}]"
