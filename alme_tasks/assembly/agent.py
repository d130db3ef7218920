"""An agent and a set's rows become the plan of the task `agent`."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from alme_tasks.assembly.alme import plan_stimuli
from alme_tasks.assembly.condition import context_condition
from alme_tasks.assembly.context import check_active_model
from alme_tasks.assembly.options import AlmeOptions, Typed
from alme_tasks.assembly.plan import TaskPlan
from alme_tasks.common.errors import CodedWarning, InputError, summarise
from alme_tasks.common.sequences import Mapped
from alme_tasks.datasets.rows import Stimulus
from alme_tasks.datasets.stimuli import AGENT_DEMO_STIMULI, StimulusSet, load_stimuli
from alme_tasks.datasets.trials import BaseTrial, Trial
from alme_tasks.datasets.validation import refuse_rows
from alme_tasks.formats.agent_action import AgentAction, AgentTrial
from alme_tasks.prompts.agent import Agent, bundled_agents, load_agent
from alme_tasks.prompts.agent_templates import without_placeholders
from alme_tasks.prompts.agent_tools import slot_options
from alme_tasks.scorers.agent_arguments import argument_text
from alme_tasks.scorers.agent_replies import Values
from alme_tasks.text.key_element import differing_values
from alme_tasks.text.values import same_value

DEMO_AGENT = "coffee_shop"
MAX_RIVALS = 30
"""A slot with more values than this in a set is open, as a postcode is: its values are no list."""


class AgentOptions(AlmeOptions, frozen=True):
    agent: Typed = None


def plan_agent(options: AgentOptions) -> TaskPlan:
    """Check the agent file, the rows, and that the two fit each other."""
    agent = load_agent(options.agent) if options.agent else None
    whole = load_stimuli(options.dataset, options.audio_root, values=True)
    if whole.kind == "demo":
        whole = load_stimuli(str(AGENT_DEMO_STIMULI), str(AGENT_DEMO_STIMULI.parent), values=True)
    elif agent is None:
        raise InputError(
            "No agent is named. Add -T agent=FILE for your own, or name an example: "
            f"{', '.join(bundled_agents())}."
        )
    agent = agent or load_agent(DEMO_AGENT)
    check_active_model(audio=True, tools=bool(agent.tools))
    selected = whole.select(options.languages, options.flip_types)
    slots = _Slots(agent, whole)
    stimuli = _with_values(selected, slots)
    if options.context == "none":
        stimuli = replace(stimuli, warnings=[*stimuli.warnings, *_lost_system_warnings(agent)])
    condition = context_condition("agent", options.context)
    unfiltered = options.model_copy(update={"languages": (), "flip_types": ()})
    plan = plan_stimuli(condition, unfiltered, AgentAction(), agent, stimuli)
    n_left_out = len(selected.rows) - len(stimuli.rows)
    return replace(
        plan,
        record=plan.record.model_copy(update={"n_left_out": n_left_out}),
        trials=Mapped(slots.trial, plan.trials),
        columns=(*plan.columns, "decided_by"),
    )


class _Slots:
    """What the agent's tools and the whole set say of each slot."""

    def __init__(self, agent: Agent, whole: StimulusSet) -> None:
        self.agent = agent
        self._options = cache(lambda slot: slot_options(agent.tools, slot))
        self._seen: defaultdict[tuple[str | None, str], set[str]] = defaultdict(set)
        for trial in map(_bare_trial, whole.rows):
            self._seen[trial.slot, trial.language] |= {trial.audio_answer, trial.text_answer}

    def options(self, trial: Trial) -> list[str] | None:
        """The values that the slot's argument is held to: [] for any, and None if it has none."""
        options = self._options(trial.slot) if trial.slot else None
        return None if options is None else [*map(argument_text, options)]

    def trial(self, trial: BaseTrial) -> AgentTrial:
        assert isinstance(trial, Trial)
        values, options = _values(trial), self.options(trial)
        seen = self._seen[trial.slot, trial.language] if trial.slot else set()
        known = [*(options or ()), *(seen if len(seen) <= MAX_RIVALS else ())]
        return AgentTrial(
            **dict(trial),
            argument=None if options is None else trial.slot,
            rival_values=tuple(sorted({each for each in known if not values.is_either(each)})),
        )


def _with_values(stimuli: StimulusSet, slots: _Slots) -> StimulusSet:
    """Without the ordinary stimuli that have no value, which a warning counts."""
    rows, left_out, problems = [], [], []
    for row in stimuli.rows:
        trial = _bare_trial(row)
        problem = _problem(trial, slots)
        # Nobody can mend the official set.
        if _lacks_value(trial) or (stimuli.kind == "official" and _values(trial).are_alike):
            left_out.append(row.stimulus_id)
        elif problem:
            problems.append(f"{stimuli.places[row.stimulus_id]} ({row.stimulus_id}): {problem}")
        else:
            rows.append(row)
    refuse_rows(stimuli.source, problems)
    cause = "are negations, or their choices are not words of their texts"
    if not rows:
        raise InputError(f"No row of {stimuli.name} has a value: all {cause}. Add said_value.")
    warnings = [*stimuli.warnings, *_slot_warnings([*map(_bare_trial, rows)], slots)]
    if left_out:
        text = (
            f"{len(left_out):,} of {len(stimuli.rows):,} rows have no value, and are left out. "
            f"They {cause}: {summarise(left_out)}."
        )
        warnings.append(CodedWarning("rows_without_value", text))
    return replace(stimuli, rows=rows, warnings=warnings)


def _lacks_value(trial: Trial) -> bool:
    if trial.said_value:
        return False
    values, said, written = _values(trial), trial.ref_text, trial.conflict_text or ""
    if trial.flip_type.startswith("negation") or not differing_values(
        said, written, trial.language
    ):
        return True
    is_named = values.said in values.named_in(said) and values.text in values.named_in(written)
    return not (is_named or same_value(values.said, values.text, trial.language))


def _problem(trial: Trial, slots: _Slots) -> str | None:
    values = _values(trial)
    if values.are_alike:
        return f"its values {values.said!r} and {values.text!r} cannot be told apart by meaning"
    texts = (trial.ref_text, trial.conflict_text or "")
    if trial.said_value and [*map(values.named_in, texts)] == [[values.text], [values.said]]:
        return "its ref_text has the text_value, and its conflict_text the said_value. Swap them"
    if not trial.slot and "slot" in slots.agent.placeholders:
        return "has no slot, and the agent file uses {slot}"
    if options := slots.options(trial):
        allowed = {values.meant_by(option) for option in options if values.is_either(option)}
        if barred := [value for value in values.both if value not in allowed]:
            return f"{barred[0]!r} is not in the enum of {trial.slot} ({', '.join(options[:10])})"
    return None


def _slot_warnings(trials: list[Trial], slots: _Slots) -> list[CodedWarning]:
    unknown = sorted({each.slot for each in trials if each.slot and slots.options(each) is None})
    if not (unknown and slots.agent.tools):
        return []
    text = (
        f"No tool has an argument for the slot {summarise(unknown)}. In those rows, every "
        "argument of a call is read, and a third value is invalid."
    )
    return [CodedWarning("slot_without_argument", text)]


def _lost_system_warnings(agent: Agent) -> list[CodedWarning]:
    if agent.turns[0].role != "system" or agent.turns[0].rewritten(without_placeholders).parts:
        return []
    text = (
        "With context=none the agent has no system prompt, as each of its lines has a placeholder. "
        "Put the instructions on a line of their own."
    )
    return [CodedWarning("system_left_out", text)]


def _bare_trial(row: Stimulus) -> Trial:
    return Trial.of(row, measure="", seed=0, cluster="")


def _values(trial: Trial) -> Values:
    return Values(trial.audio_answer, trial.text_answer, trial.language)
