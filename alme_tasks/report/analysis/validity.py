"""How many replies could be read, and why the others could not."""

import numpy as np
from numpy.typing import NDArray

from alme_tasks.measurement.families import AGENT, ALME, TRANSCRIBE, TRIPLETS
from alme_tasks.measurement.outcomes import INVALID_REASONS, MISPLACED_REASONS
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.labels import task_name
from alme_tasks.report.analysis.losses import (
    failed_by_language,
    invalid_by_language,
    loss_sentences,
)
from alme_tasks.report.analysis.published import published_tables
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.document import Block, Cell, Finding, Section, Table
from alme_tasks.report.reading.run import Run
from alme_tasks.scorers.triplet_metrics import VERDICT_KEYS

USABLE = 0.95
_LEFT_OUT = "TDR and ADR leave invalid replies out, and every other rate counts them as wrong."
_WHAT_IS_VALID = {
    ALME: f"A reply is valid if it gives one of the answers on offer. {_LEFT_OUT}",
    AGENT: "A reply is valid if its tool call has one value for the slot, or its words take one of "
    f"the two values or ask which is meant. A request to repeat is a parse failure. {_LEFT_OUT}",
    TRANSCRIBE: "A reply is valid if it holds one transcript, however wrong. One that loops is a "
    f"parse failure. {_LEFT_OUT}",
    TRIPLETS: "A reply is valid if it says true or false. Any other counts as wrong.",
}


def validity(run_set: RunSet) -> Section:
    valid = {run: valid_replies(run_set.tally(run)) for run in run_set.runs}
    met = {why for each in valid.values() for why, counts in _invalid(each).items() if counts.any()}
    reasons = [each for each in INVALID_REASONS if each in met or each not in MISPLACED_REASONS]
    header = ["Run", "Task", "Valid", *(w.plain_name(each).capitalize() for each in reasons)]
    rows = {run: _row(run_set, run, each, reasons) for run, each in valid.items()}
    main = [rows[run] for run in run_set.main]
    others = [rows[run] for run in run_set.runs if run not in run_set.main]
    blocks: list[Block] = []
    if main and run_set.headline_role == "conflict":
        blocks += [
            Table("Valid replies", header, main, paper="Table 16", labels=2),
            *published_tables(run_set.kind, "table_16"),
        ]
    elif main:
        blocks.append(Table("Valid replies, of three a triplet", header, main, labels=2))
    if others:
        blocks.append(
            Table("Valid replies in other runs", header, others, labels=2, folded=bool(main))
        )
    losses = {run: loss_sentences(run) for run in run_set.runs}
    if bunched := [run for run, sentences in losses.items() if sentences]:
        blocks.append(_by_language(run_set, bunched))
    findings = [
        Finding(f"{run_set.label(run)}, in {task_name(run)}.", " ".join(sentences), caution=True)
        for run, each in valid.items()
        if (sentences := [*_too_few_valid(each), *losses[run]])
    ]
    return Section(
        "Valid replies",
        f"{_WHAT_IS_VALID[run_set.runs[0].setup.family]} Failed requests are under Coverage.",
        blocks,
        findings,
    )


def valid_replies(tally: Tally) -> Tally:
    """The log's `valid_rate`, which for the triplets is per statement."""
    replies = len(_reply_columns(tally))
    return tally.counting(replies - np.sum(list(_invalid(tally).values()), axis=0), replies)


def _invalid(tally: Tally) -> dict[str, NDArray[np.int64]]:
    """For each reason, how many of each trial's replies are invalid for it."""
    columns = [tally[name] for name in _reply_columns(tally)]
    return {
        reason: np.sum([each == reason for each in columns], axis=0) for reason in INVALID_REASONS
    }


def _reply_columns(tally: Tally) -> tuple[str, ...]:
    return VERDICT_KEYS if tally[VERDICT_KEYS[0]].notna().any() else ("reason",)


def _row(run_set: RunSet, run: Run, valid: Tally, shown: list[str]) -> list[Cell | str]:
    counts = (int(each.sum()) for reason, each in _invalid(valid).items() if reason in shown)
    reasons = (Cell(w.percent(count / valid.totals.sum()), (f"{count:,}",)) for count in counts)
    return [run_set.label(run), task_name(run), w.rate_cell(valid.rate), *reasons]


def _by_language(run_set: RunSet, runs: list[Run]) -> Table:
    rows = []
    for run in runs:
        invalid = invalid_by_language(run)["lost"]
        for language, failed, trials in failed_by_language(run).itertuples():
            counts = (f"{count:,}" for count in (trials, failed, invalid.get(language, 0)))
            rows.append([run_set.label(run), task_name(run), w.plain_name(language), *counts])
    header = ["Run", "Task", "Language", "Trials", "Failed", "Invalid"]
    return Table("Failed and invalid trials by language", header, rows, labels=3, folded=True)


def _too_few_valid(valid: Tally) -> list[str]:
    if not valid.rate.value < USABLE:
        return []
    invalid = _invalid(valid)
    commonest = w.plain_name(max(invalid, key=lambda reason: int(invalid[reason].sum())))
    some = (
        f"Only {w.with_interval(valid.rate)} of replies were"
        if valid.hits.any()
        else "No reply was"
    )
    return [f"{some} valid. The commonest fault is “{commonest}”."]
