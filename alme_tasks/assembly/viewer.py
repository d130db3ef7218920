"""How `inspect view` lists a task's samples."""

from collections.abc import Sequence
from typing import Literal

from inspect_ai.scorer import Scorer
from inspect_ai.util import registry_info
from inspect_ai.viewer import TaskSamplesColumn, TaskSamplesView, ViewerConfig

from alme_tasks.measurement.outcomes import Outcome

# A column is as wide as its label. Under a short one, both TDR outcomes read "followed_...".
_LABELS = {
    "outcome": "Outcome of the trial",
    "flip_type": "Flip type of the text",
    "decided_by": "Decided by",
}
_COLOURS: dict[str, Literal["good", "bad", "warn", "info", "muted"]] = {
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


def viewer_config(scorer: Scorer, columns: Sequence[str]) -> ViewerConfig:
    """One line a sample, with `columns` from the score's value."""
    name = registry_info(scorer).name.rpartition("/")[2]
    view = TaskSamplesView(
        name="Trials",
        columns=[
            TaskSamplesColumn(id="sampleId"),
            *(TaskSamplesColumn.score(name, column) for column in columns),
            *(TaskSamplesColumn(id=column) for column in ("input", "target", "answer")),
        ],
        multiline=False,
        score_labels=_LABELS,
        score_color_scales={"outcome": _COLOURS},
    )
    return ViewerConfig(task_samples_view=view)
