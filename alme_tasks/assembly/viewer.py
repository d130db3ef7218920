"""How `inspect view` lists a task's logs and samples."""

from collections.abc import Sequence
from typing import Literal

from inspect_ai.dataset import Sample
from inspect_ai.scorer import Scorer
from inspect_ai.util import registry_info
from inspect_ai.viewer import SampleScoreView, TaskSamplesColumn, TaskSamplesView, ViewerConfig

from alme_tasks.datasets.trials import BaseTrial
from alme_tasks.datasets.triplets.trials import TripletTrial
from alme_tasks.measurement.families import TRIPLETS
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.measurement.record import TaskRecord
from alme_tasks.scorers.outputs import isolated
from alme_tasks.scorers.triplet_metrics import JUDGED_KEYS, PLACES, VERDICT_KEYS

# A column is as wide as its label, so spaces make room for "followed_audio".
_WIDE = 14
_LABELS = {
    "outcome": "Outcome".ljust(_WIDE),
    "followed": "Followed".ljust(_WIDE),
    "flip_type": "Flip type".ljust(_WIDE),
    "decided_by": "Decided by".ljust(_WIDE),
    "country": "Country".ljust(_WIDE),
    **dict(zip(JUDGED_KEYS, PLACES, strict=True)),
}
_TAGS = {
    "snr_db": "{:g} dB",
    "rt60": "RT60 {:g} s",
    "packet_loss": "{:.1%} lost",
    **dict.fromkeys(("line", "variant", "context", "channel", "modality", "language", "tts"), "{}"),
}

Colours = dict[str, Literal["good", "bad", "warn", "info", "muted"]]
_OUTCOMES: Colours = {
    Outcome.FOLLOWED_AUDIO: "info",
    Outcome.FOLLOWED_TEXT: "warn",
    Outcome.OTHER: "bad",
    Outcome.ASKED: "good",
    Outcome.CORRECT: "good",
    Outcome.INCORRECT: "bad",
    Outcome.INVALID: "muted",
    Outcome.FULLY_CORRECT: "good",
    Outcome.PARTLY_CORRECT: "warn",
    Outcome.ALL_WRONG: "bad",
}
_COLOURS: dict[str, Colours] = {
    "outcome": _OUTCOMES,
    "followed": {"verified_text": "info", "wrong_text": "warn", "invalid": "muted"},
    **{key: {"right": "good", "wrong": "bad"} for key in JUDGED_KEYS},
    # Left alone, the viewer makes every "true" green and every "false" red.
    **{key: {"true": "muted", "false": "muted"} for key in VERDICT_KEYS},
}


def viewer_config(scorer: Scorer, columns: Sequence[str], record: TaskRecord) -> ViewerConfig:
    """One line a sample, with `columns` from the score's value. Those after `outcome` go last."""
    name = registry_info(scorer).name.rpartition("/")[2]
    is_triplets = record.family is TRIPLETS
    outcome, labels = ["outcome", *(JUDGED_KEYS if is_triplets else ())], _LABELS
    if record.inputs in ("cascade_b", "cascade_c"):
        # No score can be hidden. One that is not listed goes to the far right.
        outcome, labels = ["followed"], _LABELS | {"outcome": "Stored as".ljust(_WIDE)}
    place = columns.index("outcome")
    view = TaskSamplesView(
        name="Trials",
        columns=[
            TaskSamplesColumn(id="sampleStatus"),
            TaskSamplesColumn(id="sampleId"),
            *(TaskSamplesColumn.score(name, key) for key in (*columns[:place], *outcome)),
            *(TaskSamplesColumn(id=each) for each in ("input", "target", "answer")),
            *(TaskSamplesColumn.score(name, key) for key in columns[place + 1 :]),
        ],
        multiline=False,
        score_labels=labels,
        score_color_scales=_COLOURS,
    )
    # Chips cut a long outcome short, but only they take our colours for the verdicts.
    scores = SampleScoreView(default="chips" if is_triplets else "grid")
    return ViewerConfig(task_samples_view=view, sample_score_view=scores)


def log_tags(record: TaskRecord) -> list[str]:
    """What tells a log from others of its task. They are short, as their column is narrow."""
    values = record.values() | {"language": getattr(record, "language", None)}
    tags = [form.format(values[name]) for name, form in _TAGS.items() if values[name] is not None]
    return [*tags, "demo"] if record.dataset_kind == "demo" else tags


def listed(trial: BaseTrial, **metadata: object) -> Sample:
    """The trial's sample. Arabic statements stand from left to right, as their labels do."""
    sample = trial.sample(**metadata)
    if isinstance(trial, TripletTrial):
        sample.input = " | ".join(map(isolated, trial.statements))
    return sample
