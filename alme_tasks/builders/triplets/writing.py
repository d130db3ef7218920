"""Have a model write a question about an image, three statements, and their translations."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import regex

from alme_tasks.builders.funnel import Dropped
from alme_tasks.builders.model_client import ModelClient, language_name, prompt
from alme_tasks.builders.wording import Line, Phrase, folded, places
from alme_tasks.common.seeding import draw
from alme_tasks.datasets.images import image_content
from alme_tasks.datasets.validation import RowModel

BLIND_STEP = "without the image"
LONGEST_STATEMENT = 300

_SCRIPTS = {"en": regex.compile(r"\p{Latin}"), "ar": regex.compile(r"\p{Arabic}")}
_ARTICLE = regex.compile(r"^(?:an?|the) +", regex.IGNORECASE)


class _Written(RowModel):
    question: Line
    correct: Phrase
    wrong: tuple[Phrase, Phrase]


class _Statements(RowModel):
    a: Line
    b: Line
    c: Line


class ImageQuestion(NamedTuple):
    text: str
    options: tuple[str, ...]
    """In an order that says nothing of which is correct. Statements keep this order."""
    correct: int

    def __str__(self) -> str:
        return f"{self.text} [{' | '.join(self.options)}] {self.options[self.correct]}"


@dataclass(frozen=True)
class TripletWriter:
    """Writes a triplet's texts. Each step raises `Dropped` for an item that fails it."""

    writer: ModelClient
    guesser: ModelClient
    """Tries each question without its image."""

    async def question(self, image: Path) -> ImageQuestion:
        """A question with three options that the guesser could not answer blind."""
        content = await asyncio.to_thread(image_content, image)
        reply = await self.writer.ask("question", prompt("image_question"), _Written, content)
        options = tuple(sorted((reply.correct, *reply.wrong), key=lambda one: draw(0, "hide", one)))
        question = ImageQuestion(reply.question, options, options.index(reply.correct))
        named = [bool(places(_core(option), question.text)) for option in options]
        if len({folded(_core(option)) for option in options} - {""}) < 3:
            raise Dropped("question", "two options are the same", str(question))
        if any(named) and not all(named):
            raise Dropped("question", "the question names an option", str(question))
        if await self._answers_blind(question):
            raise Dropped(BLIND_STEP, "a model answered it", str(question))
        return question

    async def statements(self, question: ImageQuestion) -> tuple[str, ...]:
        """One English statement for each option."""
        data = {"question": question.text, "options": _lettered(question.options)}
        statements = await self._ask_statements("statements", prompt("statements", data), "en")
        cores = [_core(option) for option in question.options]
        for own, statement in zip(cores, statements, strict=True):
            # This is what ties a label to its statement. One option may be a part of another.
            rivals = [core for core in cores if not places(core, own)]
            if not places(own, statement) or any(places(core, statement) for core in rivals):
                detail = f"{question}: {' | '.join(statements)}"
                raise Dropped("statements", "a statement does not assert its option", detail)
        return statements

    async def translate(self, statements: Sequence[str], language: str) -> tuple[str, ...]:
        """The statements in another language, in the same order."""
        name = language_name(language.upper())
        request = prompt("translation", _lettered(statements), language=name)
        return await self._ask_statements("translation", request, language)

    async def _ask_statements(self, step: str, request: str, language: str) -> tuple[str, ...]:
        reply = await self.writer.ask(step, request, _Statements)
        three = (reply.a, reply.b, reply.c)
        if max(map(len, three)) > LONGEST_STATEMENT:
            raise Dropped(step, "a statement is too long")
        if len(set(map(folded, three))) < len(three):
            raise Dropped(step, "two statements are the same", " | ".join(three))
        for statement in three:
            if 2 * len(_SCRIPTS[language].findall(statement)) <= sum(map(str.isalpha, statement)):
                raise Dropped(step, "a statement is in another language", statement)
        return three

    async def _answers_blind(self, question: ImageQuestion) -> bool:
        """Whether the guess is right in two of three rotations of the options.

        A model that favours a position is right in just one, where a single try would drop a
        third of all good questions. Declining to guess is not answering.
        """
        right = wrong = 0
        unread = None
        for turn in range(3):
            options = [*question.options[turn:], *question.options[:turn]]
            choices = json.dumps(options, ensure_ascii=False)
            request = prompt("blind", question=question.text, choices=choices)
            try:
                guess = await self.guesser.choose(BLIND_STEP, request, question.options)
            except Dropped as dropped:
                unread = dropped
                continue
            right += guess == question.options[question.correct]
            wrong += guess != question.options[question.correct]
            if 2 in (right, wrong):
                return right == 2
        assert unread is not None
        raise unread


def _lettered(three: Sequence[str]) -> dict[str, str]:
    return dict(zip("abc", three, strict=True))


def _core(option: str) -> str:
    """An option without its article, which a statement may change."""
    return _ARTICLE.sub("", option)
