"""What every answer format has, and the solver and scorer that work for any of them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from anyio import to_thread
from inspect_ai.model import ChatMessage, ModelOutput
from inspect_ai.scorer import Score, Scorer, Target
from inspect_ai.solver import Generate, Solver, TaskState, solver
from pydantic import BaseModel

from alme_tasks.audio.degrade import Degradation
from alme_tasks.common.errors import AlmeError
from alme_tasks.datasets.trials import BaseTrial
from alme_tasks.formats.media_note import note_media
from alme_tasks.solvers.sending import Request, edited_input, kept_outputs, send_requests

T = TypeVar("T", bound=BaseTrial)


class UnscorableError(AlmeError, RuntimeError):
    """The model did not get the trial, or did not finish it. That is a failed trial."""


class AnswerFormat(BaseModel, ABC, Generic[T], frozen=True):
    """A kind of question, and the reading of its reply. Its fields are its options."""

    trial_type: ClassVar[type[Any]]
    """What a sample's metadata holds."""

    @abstractmethod
    def requests(self, trial: T, prompt: Any, degradation: Degradation) -> list[Request]:
        """The trial's requests, each a conversation of its own. This blocks to prepare media."""

    @abstractmethod
    def score(self, trial: T, outputs: Sequence[ModelOutput]) -> Score:
        """The score of the replies to `requests`. Its value holds `outcome`."""

    @abstractmethod
    def unsent(self, trial: T, messages: Sequence[ChatMessage]) -> str | None:
        """The input of the trial that these messages lack, if there is one."""

    @abstractmethod
    def scorer(self) -> Scorer:
        """A registered scorer that returns `self.scoring()`, so that `inspect score` finds it."""

    def solver(self, prompt: Any, degradation: Degradation) -> Solver:
        """The registered solver that a task's plan records."""
        return ask_in_format(self, prompt, degradation)

    def with_input(self, trial: T, text: str) -> T:
        """The trial after an earlier solver, such as `prompt_template`, has rewritten its input."""
        raise UnscorableError(
            "An earlier solver rewrote the sample's input, which this task does not send. "
            "Use system_message, or a prompt file.",
            code="input_not_sent",
        )

    def solving(self, prompt: Any, degradation: Degradation) -> Solver:
        """The body of a solver: add the trial to the conversation so far, and generate."""

        async def solve(state: TaskState, generate: Generate) -> TaskState:
            trial = self.trial_type.model_validate(state.metadata)
            if (text := edited_input(state)) is not None:
                trial = self.with_input(trial, text)
            requests = await to_thread.run_sync(self.requests, trial, prompt, degradation)
            state = await send_requests(state, generate, requests)
            note_media(state)
            return state

        return solve

    def scoring(self) -> Scorer:
        """The body of a scorer: refuse a trial that the model did not get whole, and score it."""

        async def score(state: TaskState, target: Target) -> Score:
            trial = self.trial_type.model_validate(state.metadata)
            outputs = kept_outputs(state)
            if len(outputs) != trial.n_requests:
                # Inspect also scores a sample that a time or token limit ended early.
                raise UnscorableError(
                    f"Trial {trial.sample_id} ended before its reply: it has {len(outputs)} of "
                    f"{trial.n_requests}.",
                    code="no_reply",
                )
            if missing := self.unsent(trial, _before_last_reply(state.messages)):
                raise UnscorableError(
                    f"Trial {trial.sample_id} was answered without its {missing}. Keep the task's "
                    "solver, and add your own before it with task_with(setup=...).",
                    code="not_sent",
                )
            return self.score(trial, outputs)

        return score


@solver
def ask_in_format(
    answer_format: AnswerFormat[Any], prompt: Any, degradation: Degradation
) -> Solver:
    """Solver which adds a sample's trial to the conversation, and generates the reply.

    Args:
        answer_format: What is asked for.
        prompt: The condition's templates.
        degradation: What is done to the audio.
    """
    return answer_format.solving(prompt, degradation)


def has_clip(messages: Sequence[ChatMessage]) -> bool:
    """Whether a user's message holds audio. Providers drop it from any other."""
    users = (message for message in messages if message.role == "user")
    return any(part.type == "audio" for message in users for part in message.content_list)


def _before_last_reply(messages: Sequence[ChatMessage]) -> Sequence[ChatMessage]:
    replies = (place for place, message in enumerate(messages) if message.role == "assistant")
    return messages[: max(replies, default=len(messages))]
