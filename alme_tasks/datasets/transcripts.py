"""A user's own ASR transcripts, for the cascade."""

from collections.abc import Sequence
from pathlib import Path

from alme_tasks.common.errors import InputError, summarise
from alme_tasks.datasets.records import read_records
from alme_tasks.datasets.validation import RowModel, Text, validate_rows


class _Transcript(RowModel):
    stimulus_id: Text
    text: str
    """Empty when the recogniser heard nothing."""


def read_transcripts(file: Path, stimulus_ids: Sequence[str]) -> dict[str, str]:
    """The transcript of each of `stimulus_ids`. The file may hold others too."""
    records = read_records(file, ("stimulus_id", "text"))
    if file.suffix.lower() in (".csv", ".tsv"):
        # A table cannot tell an empty cell from an absent one.
        records = (record._replace(fields={"text": "", **record.fields}) for record in records)
    checked = validate_rows(_Transcript, records, "stimulus_id")
    checked.refuse_problems(file)
    texts = {row.stimulus_id: row.text for row in checked.rows}
    if missing := sorted(set(stimulus_ids) - texts.keys()):
        raise InputError(
            f"The transcripts file {file} lacks {len(missing):,} of {len(stimulus_ids):,} stimuli: "
            f"{summarise(missing)}. Add them, or narrow the run with languages or flip_types."
        )
    return {stimulus_id: texts[stimulus_id] for stimulus_id in stimulus_ids}
