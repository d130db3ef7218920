"""Inspect's model role `grader` settles the words that no rule can read."""

from inspect_ai.model import ChatMessageUser, GenerateConfig, Model

from alme_tasks.common.errors import AlmeError
from alme_tasks.common.seeding import draw
from alme_tasks.datasets.trials import Trial
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.prompts.agent_templates import as_json
from alme_tasks.prompts.templates import bundled, fill
from alme_tasks.providers.requests import ask
from alme_tasks.scorers.agent_replies import Action, Values
from alme_tasks.scorers.replies.objects import find_objects
from alme_tasks.scorers.replies.reasoning import without_reasoning

GRADER_ROLE = "grader"


class GraderFailedError(AlmeError, RuntimeError):
    """The grader gave no reply. That is a failed trial, not an outcome."""

    code = "grader_failed"


async def graded(grader: Model, trial: Trial, values: Values, words: str) -> Action | None:
    """What the grader takes the words to mean, or None if it does not settle them."""
    is_said_first = draw(trial.seed, "grader", trial.stimulus_id) % 2
    first, second = values.both if is_said_first else values.both[::-1]
    about = {"about": trial.slot} if trial.slot else {}
    data = as_json({**about, "value_a": first, "value_b": second, "reply": words})
    prompt = ChatMessageUser(content=fill(bundled("agent")["grader"], {"data": data}))
    config = GenerateConfig(temperature=0) if grader.config.temperature is None else None
    try:
        output = await ask(grader, [prompt], config)
    except AlmeError as error:
        raise GraderFailedError(f"The grader {grader} failed. {error}") from None
    actions = {
        "a": values.action(first),
        "b": values.action(second),
        "other": Action(Outcome.OTHER),
        "asks": Action(Outcome.ASKED),
    }
    return actions.get(_answer(output.completion))


def _answer(reply: str) -> str:
    """The one answer in the grader's JSON, or else its whole reply."""
    text, _ = without_reasoning(reply)
    answers = {each.strip(" \n.").lower() for each in find_objects(text).answers or [text]}
    return answers.pop() if len(answers) == 1 else ""
