"""A split and a mix become examples: trials as evaluation sends them, with the right reply."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from inspect_ai.model import ChatMessage

from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.assembly.trials import Speech, bare_trials, in_both_orders, ordered
from alme_tasks.audio.degrade import Degradation
from alme_tasks.common.errors import InputError, one_of
from alme_tasks.common.seeding import digest, draw
from alme_tasks.datasets.segments import SEGMENT_FIELDS
from alme_tasks.datasets.trials import Trial
from alme_tasks.finetune.mix import CONDITIONS, Mix, stimuli_per_condition
from alme_tasks.finetune.split import Split
from alme_tasks.formats.two_choices import TwoChoices
from alme_tasks.prompts.alme import Prompt, alme_prompt

PARAMETERS = (
    *("dataset", "audio_root", "seed", "languages", "flip_types"),
    *("counterbalance", "escape_choices", "snr_db", "noise", "rt60", "line", "packet_loss"),
)
"""The tasks' parameters that also apply to training."""
_SKEWED = 0.8


@dataclass(frozen=True)
class Example:
    condition: str
    trial: Trial
    prompt: Prompt
    degradation: Degradation
    answer_format: TwoChoices

    def messages(self) -> list[ChatMessage]:
        """The request. This decodes the clip."""
        (request,) = self.answer_format.requests(self.trial, self.prompt, self.degradation)
        return request.messages

    @property
    def reply(self) -> str:
        """The data has no confidence or rationale, and invented ones would take up the loss."""
        return json.dumps({"answer": self.trial.target}, ensure_ascii=False)


def training_options(parameters: Mapping[str, object]) -> AlmeOptions:
    """Check the values of any of `PARAMETERS`."""
    return AlmeOptions.parse(
        {one_of("-T", name, PARAMETERS): value for name, value in parameters.items()}
    )


def make_examples(split: Split, mix: Mix, options: AlmeOptions) -> list[Example]:
    """Each condition's examples in turn. The trainer shuffles them."""
    examples: list[Example] = []
    degradation = options.degradation
    answer_format = TwoChoices(escape_choices=options.escape_choices)
    for name, count in stimuli_per_condition(mix, len(split.training.rows)).items():
        rows = ordered(split.training.rows, draw(options.seed, "mix", name))
        chosen = replace(split.training, rows=rows[:count])
        bare = bare_trials(chosen, options, Speech(clips=split.clips))
        trials = [each.under(CONDITIONS[name]) for each in bare]
        prompt = alme_prompt(CONDITIONS[name].framing)
        examples += [
            Example(name, trial, prompt, degradation, answer_format)
            for trial in (in_both_orders(trials) if options.counterbalance else trials)
        ]
    return examples


def examples_hash(examples: Sequence[Example]) -> str:
    """Of the trials, their clips' bytes and their prompts, in order, wherever the clips are."""
    # No trained trial fills the fields of the tasks without choices, which older records lack.
    unhashed = {"context", "conflict_text", "said_value", "text_value", "slot"}
    unhashed |= {*SEGMENT_FIELDS, "audio_path", "own_columns"}
    return digest(
        [
            digest(example.trial.model_dump(exclude=unhashed), example.prompt.content_hash)
            for example in examples
        ]
    )


def refuse_token(examples: Sequence[Example], audio_token: str) -> None:
    """Text that holds the model's placeholder for audio would be taken for a second clip."""
    for trial in (example.trial for example in examples):
        texts = (trial.transcript or "", trial.question, *trial.choices)
        if any(audio_token in text for text in texts):
            raise InputError(
                f"Stimulus {trial.stimulus_id} holds {audio_token}, which this model takes for "
                "audio. Remove it from the text."
            )


def shortcut_warnings(examples: Sequence[Example]) -> Iterator[str]:
    """Ways to get the examples right without listening."""
    conditions = {example.condition for example in examples}
    if "conflict" in conditions and "control" not in conditions:
        yield (
            "In this mix every transcript under the warning is wrong, so a model can learn to "
            "contradict it without listening. To rule that out, add control to --mix."
        )
    first = sum(each.trial.target == each.trial.choices[0] for each in examples) / len(examples)
    if max(first, 1 - first) > _SKEWED:
        yield (
            f"The answer is the first choice in {first:.0%} of the examples, so a model can learn "
            "its place. Add -T counterbalance=true."
        )
