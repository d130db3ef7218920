"""A task's plan: all that it will send, checked, before anything is transcribed or built."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from alme_tasks.assembly.context import tell
from alme_tasks.audio.degrade import Degradation
from alme_tasks.common.errors import CodedWarning
from alme_tasks.datasets.trials import BaseTrial
from alme_tasks.formats.base import AnswerFormat
from alme_tasks.measurement.record import TaskRecord
from alme_tasks.stats.intervals import MANY_CLUSTERS, MIN_CLUSTERS

_NAME_SHOWN = 24
DEMO_WARNING = CodedWarning(
    "demo_data",
    "This is the bundled demo set, for trying the pipeline: its figures are not benchmark "
    "results. Choose real data with -T dataset=...",
)
_NO_EARLY_STOP = CodedWarning(
    "no_early_stop",
    f"precision needs {MANY_CLUSTERS} speakers, voices or triplets to judge an interval's width, "
    "so every trial will run. To spend less, add --limit.",
)


class PendingAsr(NamedTuple):
    """The transcription that a cascade's plan still needs."""

    seconds: float
    may_drop_trials: bool
    run: Callable[[], "TaskPlan"]
    """Transcribes what is not cached, and gives the complete plan."""


@dataclass(frozen=True)
class TaskPlan:
    record: TaskRecord
    trials: Sequence[BaseTrial]
    """In their seeded order. Each may be made only when it is asked for."""
    answer_format: AnswerFormat[Any]
    prompt: Any
    degradation: Degradation
    columns: Sequence[str]
    """Keys of the score's value to show in the viewer's list."""
    sample_ids: Sequence[str]
    languages: Sequence[str]
    image_bytes: int = 0
    has_metrics: bool = True
    pending_asr: PendingAsr | None = None
    long_clips: Mapping[str, float] = field(default_factory=dict)
    """The seconds of each row whose clip is too long for some models."""

    def completed(self) -> "TaskPlan":
        """The plan after any transcription."""
        return self.pending_asr.run() if self.pending_asr else self


def announced(record: TaskRecord, warnings: Iterable[CodedWarning]) -> TaskRecord:
    """Print the warnings, and give the record with them."""
    every = [*([DEMO_WARNING] if record.dataset_kind == "demo" else []), *warnings]
    if record.precision and any(warning.code == "few_clusters" for warning in every):
        every.append(_NO_EARLY_STOP)
    for warning in every:
        tell(f"Warning: {warning}")
    return record.with_warnings(every)


def describe_clusters(clusters: Iterable[str]) -> tuple[str, list[CodedWarning]]:
    """The unit that intervals resample, and warnings about it. A cluster is `<unit>:<id>`."""
    distinct = set(clusters)
    units = [cluster.partition(":")[0] for cluster in distinct]
    unit = ", else ".join(sorted(set(units)))
    warnings = []
    if unknown := units.count("stimulus"):
        text = (
            f"Speakers are unknown for {unknown:,} stimuli, so intervals treat those as "
            "independent and may be too narrow. Give rows a speaker_id."
        )
        warnings.append(CodedWarning("unknown_speakers", text))
    if len(distinct) < MANY_CLUSTERS:
        text = (
            f"The figures are about {named_clusters(distinct)} alone, and say nothing of others. "
            f"That takes {MIN_CLUSTERS} or more."
            if len(distinct) < MIN_CLUSTERS
            else f"Intervals resample by {unit}, and there are only {len(distinct)}, so they are "
            "wide. More of those narrow them better than more trials of each."
        )
        warnings.append(CodedWarning("few_clusters", text))
    return unit, warnings


def named_clusters(clusters: Collection[str]) -> str:
    """One or two clusters in a sentence: `speaker ann and speaker bo`."""
    parts = (cluster.partition(":") for cluster in sorted(clusters))
    return " and ".join(f"{unit} {name[:_NAME_SHOWN]}" for unit, _, name in parts)
