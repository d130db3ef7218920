"""The answer format of `agent`: the user's own agent takes the caller's turn, and acts on it."""

from collections.abc import Sequence
from typing import Any, ClassVar

from inspect_ai.model import ChatMessage, ChatMessageUser, ModelOutput, get_model, model_roles
from inspect_ai.scorer import Score, Scorer, Target
from inspect_ai.solver import Generate, Solver, TaskState

from alme_tasks.audio.degrade import Degradation
from alme_tasks.common.progress import notice
from alme_tasks.datasets.trials import Trial
from alme_tasks.formats.agent_grader import GRADER_ROLE, graded
from alme_tasks.formats.agent_messages import chat_message
from alme_tasks.formats.base import has_clip
from alme_tasks.formats.registered import agent_action
from alme_tasks.formats.stimulus import Judgement, StimulusFormat
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.prompts.agent import Agent
from alme_tasks.prompts.agent_templates import as_json
from alme_tasks.prompts.alme import Prompt
from alme_tasks.providers.adapters import adapter_for
from alme_tasks.providers.written_tools import tool_as_written
from alme_tasks.scorers.agent_replies import Action, Values, read_calls, read_words
from alme_tasks.scorers.outputs import why_empty
from alme_tasks.scorers.replies.reasoning import without_reasoning
from alme_tasks.scorers.replies.refusals import why_invalid
from alme_tasks.solvers.audio import audio_content, trial_waveform
from alme_tasks.solvers.sending import Request

ROUTE_CHANGES_KEY = "route_changes"
"""Where a sample's store says what did not go as the agent file has it."""
_UNPARSED_CALL = ("<tool_call>", "[TOOL_CALLS]", "<|tool_call|>")
_UNSETTLED = ("parse_failure", "refusal")


class AgentTrial(Trial, frozen=True):
    """A trial, with what its reading needs to know of the agent's tools and of the set."""

    argument: str | None = None
    """The slot, if it names an argument of a tool."""
    rival_values: tuple[str, ...] = ()

    @property
    def values(self) -> Values:
        return Values(self.audio_answer, self.text_answer, self.language, self.rival_values)

    @property
    def value_on_file(self) -> str | None:
        """What stands for `{value}`."""
        return {"conflict": self.text_answer, "aligned": self.audio_answer}.get(self.context or "")


class AgentAction(StimulusFormat, frozen=True):
    """A tool call decides, if there is one. Otherwise the words do."""

    trial_type: ClassVar[type[Any]] = AgentTrial

    def requests(self, trial: Trial, prompt: Prompt, degradation: Degradation) -> list[Request]:
        assert isinstance(trial, AgentTrial) and isinstance(prompt, Agent)
        caller = ChatMessageUser(content=[audio_content(trial_waveform(trial, degradation))])
        messages = [*_earlier_turns(trial, prompt), caller]
        return [Request(messages, [*map(tool_as_written, prompt.tools)])]

    def solving(self, prompt: Agent, degradation: Degradation) -> Solver:
        send = super().solving(prompt, degradation)
        told: set[str] = set()

        async def solve(state: TaskState, generate: Generate) -> TaskState:
            if changes := _route_changes(AgentTrial.model_validate(state.metadata), prompt):
                state.store.set(ROUTE_CHANGES_KEY, changes)
            for change in sorted(set(changes) - told):
                told.add(change)
                notice(f"Warning: {change}")
            return await send(state, generate)

        return solve

    def with_input(self, trial: Trial, text: str) -> Trial:
        # The input is what was said, so sending it would give the answer away.
        return super(StimulusFormat, self).with_input(trial, text)

    def unsent(self, trial: Trial, messages: Sequence[ChatMessage]) -> str | None:
        return None if has_clip(messages) else "clip"

    def judge(self, trial: Trial, output: ModelOutput) -> Judgement:
        assert isinstance(trial, AgentTrial)
        action, reason = _read(trial, output)
        return Judgement(action.outcome, action.value, reason, action.why)

    def shown(self, trial: Trial, output: ModelOutput) -> dict[str, str | None]:
        assert isinstance(trial, AgentTrial)
        return {
            "Said": trial.ref_text,
            "On file": trial.value_on_file,
            "Called": calls_text(output),
        }

    def score(self, trial: Trial, outputs: Sequence[ModelOutput]) -> Score:
        (output,) = outputs
        return _decided_by("call" if calls_text(output) else "words", super().score(trial, outputs))

    def scoring(self) -> Scorer:
        by_rule = super().scoring()

        async def score(state: TaskState, target: Target) -> Score | None:
            first = await by_rule(state, target)
            is_unsettled = first and first.reason in _UNSETTLED and not _tried_a_call(state.output)
            if not (is_unsettled and GRADER_ROLE in model_roles()):
                return first
            assert first
            trial = AgentTrial.model_validate(state.metadata)
            grader = get_model(role=GRADER_ROLE, required=True)
            words, _ = without_reasoning(state.output.completion)
            action = await graded(grader, trial, trial.values, words)
            if action is None:
                first.metadata = {**(first.metadata or {}), "grader": str(grader)}
                return first
            judgement = Judgement(action.outcome, action.value, note="settled by the grader")
            settled = self.scored(trial, state.output, judgement)
            settled.metadata = {**(settled.metadata or {}), "grader": str(grader)}
            return _decided_by("grader", settled)

        return score

    def scorer(self) -> Scorer:
        return agent_action()


def calls_text(output: ModelOutput) -> str:
    """The reply's tool calls, one a line."""
    calls = output.message.tool_calls or () if output.choices else ()
    return "\n".join(
        f"{call.function}({'not JSON' if call.parse_error else as_json(call.arguments)})"
        for call in calls
    )


def _earlier_turns(trial: AgentTrial, agent: Agent) -> list[ChatMessage]:
    values = None
    if value := trial.value_on_file:
        values = {"value": value, "transcript": trial.transcript or "", "slot": trial.slot or ""}
    return [*map(chat_message, agent.conversation(values))]


def _route_changes(trial: AgentTrial, agent: Agent) -> list[str]:
    """What the model's route cannot carry as the user wrote it."""
    adapter = adapter_for(get_model())
    changes = [
        *adapter.changes_to_turns([*_earlier_turns(trial, agent), ChatMessageUser(content=[])]),
        *adapter.changes_to_tools([*map(tool_as_written, agent.tools)]),
    ]
    return [f"{adapter.model} {change}." for change in changes]


def _read(trial: AgentTrial, output: ModelOutput) -> tuple[Action, str | None]:
    """The action, and if that is invalid, one of `INVALID_REASONS`."""
    if output.stop_reason == "content_filter":
        return Action(Outcome.INVALID), "filtered"
    if output.stop_reason == "max_tokens":  # the rest might have named the other value
        return Action(Outcome.INVALID), "cut_off"
    if calls := output.message.tool_calls:
        action, reason = read_calls(calls, trial.values, trial.argument), "parse_failure"
    elif _tried_a_call(output):
        action, reason = Action(Outcome.INVALID, why="its tool call came as text"), "parse_failure"
    else:
        words, is_unfinished = without_reasoning(output.completion)
        action = read_words([words], trial.values)
        reason = why_invalid(words, cut_off=is_unfinished)
        reason = why_empty(output) if reason == "empty" else reason
    return action, reason if action.outcome == Outcome.INVALID else None


def _tried_a_call(output: ModelOutput) -> bool:
    return bool(calls_text(output)) or any(tag in output.completion for tag in _UNPARSED_CALL)


def _decided_by(source: str, score: Score) -> Score:
    return score.model_copy(update={"value": {**score.as_dict(), "decided_by": source}})
