"""A triplet log becomes AynVQA's submission CSV."""

import csv
from dataclasses import dataclass
from typing import TextIO
from zipfile import BadZipFile

from inspect_ai.log import read_eval_log, read_eval_log_sample_summaries

from alme_tasks.common.errors import InputError
from alme_tasks.measurement.families import TRIPLETS, family_of
from alme_tasks.measurement.outcomes import INVALID_REASONS
from alme_tasks.scorers.triplet_metrics import VERDICT_KEYS

COLUMNS = ("id", "statement_index", "prediction")


@dataclass(frozen=True)
class Submission:
    predictions: dict[str, list[str]]
    """Each triplet's three, by id. An invalid reply's is empty: nothing is guessed."""
    n_missing: int
    """Triplets of the set that failed or did not run."""

    @property
    def n_invalid(self) -> int:
        return sum(three.count("") for three in self.predictions.values())

    def write(self, file: TextIO) -> None:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS)
        for triplet_id, three in sorted(self.predictions.items()):
            writer.writerows((triplet_id, *numbered) for numbered in enumerate(three))


def read_submission(log: str, *, partial: bool = False) -> Submission:
    """The verdicts of a log's first epoch.

    Args:
        log: A log of `mena`, as a path or as any URL that Inspect reads.
        partial: Accept a log that lacks some of its set's triplets.
    """
    try:
        task = read_eval_log(log, header_only=True).eval
        samples = read_eval_log_sample_summaries(log)
    except (OSError, ValueError, KeyError, BadZipFile):
        raise InputError(f"{log} is not an Inspect log. Name a .eval file of mena.") from None
    if family_of((task.metadata or {}).get("task", "")) is not TRIPLETS:
        raise InputError(f"{log} is a log of {task.task}. A submission needs one of mena.")
    predictions = {}
    for sample in samples:
        if sample.epoch == 1 and not sample.error and sample.scores:
            value = next(iter(sample.scores.values())).as_dict()
            verdicts = (str(value[key]) for key in VERDICT_KEYS)
            predictions[str(sample.id)] = ["" if v in INVALID_REASONS else v for v in verdicts]
    total = task.dataset.samples or 0
    if len(predictions) < total and not partial:
        raise InputError(
            f"{log} has verdicts for {len(predictions):,} of its set's {total:,} triplets, and a "
            "missing one counts as wrong. Finish the run, or add --partial."
        )
    return Submission(predictions, total - len(predictions))
