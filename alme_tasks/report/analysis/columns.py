"""The columns that `--by` may name."""

from collections.abc import Sequence

from alme_tasks.common.errors import InputError
from alme_tasks.datasets.own_columns import OWN_COLUMN
from alme_tasks.report.analysis.breakdowns import MAX_GROUPS
from alme_tasks.report.reading.run import Run

_FIELDS = {
    **{name: name for name in ("language", "flip_type", "slot", "said_value", "text_value")},
    "country": "country",
    "category": "category",
    "voice": "voice_name",
}


def columns_in(runs: Sequence[Run]) -> dict[str, str]:
    """Each name that has a value in these runs, with its column in their trials."""
    filled = {name for run in runs for name, count in run.trials.count().items() if count}
    own = sorted(str(name) for name in filled if str(name).startswith(OWN_COLUMN))
    fields = {name: column for name, column in _FIELDS.items() if column in filled}
    return fields | {column.removeprefix(OWN_COLUMN): column for column in own}


def check_columns(runs: Sequence[Run], by: Sequence[str]) -> None:
    """Raise unless each name is a column of one of the runs, with few enough values."""
    columns = [(run, columns_in([run])) for run in runs] if by else []
    for name in by:
        sizes = [run.trials[each[name]].nunique() for run, each in columns if name in each]
        if not sizes:
            known = ", ".join(sorted(columns_in(runs))) or "none"
            raise InputError(
                f"--by {name} is not a column of these runs' stimuli. The columns are: {known}. "
                "A log keeps the columns that the stimuli file had when it was run."
            )
        if max(sizes) > MAX_GROUPS:
            raise InputError(
                f"--by {name} has {max(sizes):,} values, and the limit is {MAX_GROUPS}. Choose a "
                "column with fewer, or group the table of trials from --output trials.csv."
            )
