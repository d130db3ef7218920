"""All that a run will do, checked and described before any weights are loaded."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.datasets.rows import Stimulus
from alme_tasks.datasets.speech import speech_warnings
from alme_tasks.datasets.stimuli import load_stimuli
from alme_tasks.finetune.base import TINY, Base
from alme_tasks.finetune.commands import next_commands
from alme_tasks.finetune.examples import (
    Example,
    examples_hash,
    make_examples,
    refuse_token,
    shortcut_warnings,
)
from alme_tasks.finetune.mix import Mix
from alme_tasks.finetune.output import Output
from alme_tasks.finetune.record import Data, Record
from alme_tasks.finetune.split import Split, split_stimuli

_TINY_WARNING = "The tiny model tests the machinery. Its figures say nothing of real models."
_DEMO_WARNING = "This is the bundled demo set, for trying the pipeline. Choose real data."


@dataclass(frozen=True)
class Plan:
    base: Base
    method: str
    mix: Mix
    options: AlmeOptions
    output: Output
    split: Split
    examples: Sequence[Example]

    def record(self, trainer: Mapping[str, Any]) -> Record:
        """The run's record, as it stands before training."""
        options, data = self.options, self._data()
        parameters = options.model_dump(include={"counterbalance", "escape_choices"}) | {
            "languages": sorted({row.language for row in self.split.training.rows}),
            **options.degradation.model_dump(),
            "degradation_hash": options.degradation.fingerprint(options.seed) or None,
        }
        return Record(
            method=self.method,
            base=self.base.name,
            base_revision=self.base.revision,
            architecture=self.base.architecture.name,
            seed=options.seed,
            mix={name: float(share) for name, share in self.mix.items()},
            parameters=parameters,
            trainer=dict(trainer),
            examples_hash=examples_hash(self.examples),
            warnings=self._warnings(),
            commands=next_commands(self.base, self.method, self.output, self.split),
            data=data,
        )

    def _data(self) -> Data:
        training = self.split.training
        return Data(
            dataset=training.name,
            dataset_kind=training.kind,
            dataset_hash=training.content_hash,
            flip_types=_flip_types(training.rows),
            held_out_flip_types=_flip_types(self.split.held_out),
            held_out=len(self.split.held_out),
            examples=Counter(example.condition for example in self.examples),
            prompt_hashes={each.condition: each.prompt.content_hash for each in self.examples},
            stimulus_ids=sorted(self.split.clips),
            dropped=dict(sorted(self.split.dropped.items())),
        )

    def _warnings(self) -> list[str]:
        return [
            *([_TINY_WARNING] if self.base.name == TINY else []),
            *([_DEMO_WARNING] if self.split.training.kind == "demo" else []),
            *self.split.training.warnings,
            *self.split.warnings,
            *speech_warnings(self.split.training, self.split.clips),
            *shortcut_warnings(self.examples),
        ]


def make_plan(base: Base, method: str, mix: Mix, options: AlmeOptions, output: Output) -> Plan:
    """Read the data, split it and draw the examples."""
    stimuli = load_stimuli(options.dataset, options.audio_root)
    split = split_stimuli(stimuli, options.languages, options.flip_types)
    examples = make_examples(split, mix, options)
    refuse_token(examples, base.architecture.audio_token)
    return Plan(base, method, mix, options, output, split, examples)


def _flip_types(rows: Iterable[Stimulus]) -> list[str]:
    return sorted({row.question.flip_type for row in rows})
