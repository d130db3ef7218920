"""The text of each trial's reply, which a log's summaries do not hold."""

from collections.abc import Iterator

import pandas as pd
from inspect_ai.log import EvalSample, read_eval_log_samples
from inspect_ai.model import ModelOutput

from alme_tasks.datasets.trials import OUTPUTS_KEY

REPLY_COLUMNS = ["reply", "reply_0", "reply_1", "reply_2"]
_KEYS = ["log", "sample_id", "epoch"]


def with_replies(trials: pd.DataFrame) -> pd.DataFrame:
    """The table with `reply`, and for a triplet's three, `reply_0` to `reply_2`."""
    logs = trials.loc[trials["dataset_kind"] != "imported", "log"].unique()
    rows = (row for log in logs for row in _rows(log))
    replies = pd.DataFrame(rows, columns=[*_KEYS, *REPLY_COLUMNS], dtype=object)
    texts = dict.fromkeys(["log", "sample_id", *REPLY_COLUMNS], trials["outcome"].dtype)
    return trials.merge(replies.astype(texts | {"epoch": "int64"}), how="left", on=_KEYS)


def _rows(log: str) -> Iterator[dict[str, object]]:
    unread = {"events", "messages", "attachments"}
    for sample in read_eval_log_samples(log, all_samples_required=False, exclude_fields=unread):
        # An error may quote a key, and is no reply.
        if sample.error is None:
            keys = {"log": log, "sample_id": str(sample.id), "epoch": sample.epoch}
            yield keys | _replies(sample)


def _replies(sample: EvalSample) -> dict[str, object]:
    if outputs := sample.store.get(OUTPUTS_KEY):
        replies = (ModelOutput.model_validate(output).completion for output in outputs)
        return {f"reply_{index}": reply for index, reply in enumerate(replies)}
    return {"reply": sample.output.completion}
