"""A sample's summary becomes a row of the table of trials."""

from collections.abc import Mapping
from typing import Any

from alme_tasks.datasets.own_columns import OWN_COLUMN
from alme_tasks.measurement.outcomes import holds_outcome
from alme_tasks.report.reading.summaries import Summary
from alme_tasks.scorers.triplet_metrics import VERDICT_KEYS
from alme_tasks.scorers.versions import reader_version

TrialRow = dict[str, Any]

_COPIED = (
    *("cluster", "language", "flip_type", "swapped", "verified_first", "key_element_heard"),
    *("ref_text", "transcript", "country", "category"),
)


def trial_row(sample: Summary, log: str) -> TrialRow:
    """The row. An error's text is left in the log, because providers may quote a key in it."""
    trial, sample_id = sample["metadata"], str(sample["id"])
    hashes = [trial.get("image_hash"), trial.get("audio_hash"), *(trial.get("audio_hashes") or ())]
    row = {name: trial.get(name) for name in _COPIED} | {
        "sample_id": sample_id,
        "epoch": sample["epoch"],
        "item_id": sample_id.removesuffix(":swapped") if trial.get("swapped") else sample_id,
        "voice_name": trial.get("voice"),
        "audio_answer_first": _audio_answer_first(trial),
        "audio_answer_shorter": _audio_answer_shorter(trial),
        "said_value": trial.get("said_value") or trial.get("audio_answer"),
        "text_value": trial.get("text_value") or trial.get("text_answer"),
        "slot": trial.get("slot"),
        "question": trial.get("question") or None,
        "media_hash": " ".join(filter(None, hashes)) or None,
        "log": log,
    }
    row |= {name: value for name, value in trial.items() if name.startswith(OWN_COLUMN)}
    score = _headline_score(sample)
    if not score:
        return row | {"outcome": "failed"}
    value: Any = score.get("value")
    if not holds_outcome(value):  # Inspect's `exclude_samples` leaves NaN
        return row | {"outcome": "excluded"}
    row |= {
        "outcome": value["outcome"],
        "answer": score.get("answer"),
        "model_version": score_metadata(sample).get("model_version"),
        "reader_version": reader_version(score_metadata(sample)),
    }
    if VERDICT_KEYS[0] in value:
        return row | _statements(value, trial)
    return row | {"reason": score.get("reason"), "decided_by": value.get("decided_by")}


def score_metadata(sample: Summary) -> Mapping[str, Any]:
    return _headline_score(sample).get("metadata") or {}


def _headline_score(sample: Summary) -> Mapping[str, Any]:
    """The score behind the log's headline. The task or `inspect score` may have added others."""
    scores: list[Mapping[str, Any]] = [*(sample.get("scores") or {}).values()]
    ours = [score for score in scores if holds_outcome(score.get("value"))]
    return next(iter(ours or scores), {})


def _audio_answer_first(trial: Mapping[str, Any]) -> bool | None:
    choices = trial.get("choices")
    if not choices or not isinstance(choices, list):
        return None
    # A summary collapses the spaces in a text, but not in a list's.
    return bool(choices[0].split() == trial["audio_answer"].split())


def _audio_answer_shorter(trial: Mapping[str, Any]) -> bool | None:
    """In characters. None where the choices are equally long."""
    said, written = (len(trial.get(name) or "") for name in ("audio_answer", "text_answer"))
    return None if said == written else said < written


def _statements(value: Mapping[str, Any], trial: Mapping[str, Any]) -> TrialRow:
    row = {key: value[key] for key in VERDICT_KEYS}
    verdicts = list(row.values())
    if isinstance(trial.get("statements"), list):  # a summary drops them past 1 kB
        row |= {f"statement_{index}": text for index, text in enumerate(trial["statements"])}
    if labels := trial.get("labels"):
        pairs = list(zip(labels, verdicts, strict=True))
        row |= {
            "true_index": labels.index(True),
            "true_accepted": pairs.count((True, "true")),
            "false_rejected": pairs.count((False, "false")),
        }
    return row
