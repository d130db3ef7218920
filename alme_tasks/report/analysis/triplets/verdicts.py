"""The statements whose verdict changes between text and speech."""

from collections.abc import Sequence

import pandas as pd

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.run_set import Contrast
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.analysis.triplets.run_set import TripletRunSet
from alme_tasks.report.document import Cell, Finding, Section, Table

LISTED = 30
_VERDICTS = ("true", "false")


def changed_verdicts(run_set: TripletRunSet, pairs: Sequence[Contrast]) -> Section | None:
    """`pairs` have the text run as their reference."""
    rows: list[list[Cell | str]] = []
    lists, findings = [], []
    for pair in pairs:
        statements, label = _statements(pair), run_set.label(pair.run)
        share, changed = (
            Tally.over(statements, pair.run.setup.seed).rate,
            statements[statements["hit"]],
        )
        lost, gained = (
            int((changed[side] == changed["truth"]).sum()) for side in ("written", "spoken")
        )
        rows.append([label, w.rate_cell(share), f"{len(statements):,}", f"{lost:,}", f"{gained:,}"])
        if len(changed):
            lists.append(_listing(label, changed))
            text = (
                f"Speaking a statement changed the verdict on {w.with_interval(share)} of them: "
                f"{lost:,} from right to wrong, and {gained:,} from wrong to right."
            )
            findings.append(Finding(f"{label}.", text))
    if not rows:
        return None
    header = ["Run", "Verdict changed", "Statements", "Right to wrong", "Wrong to right"]
    note = "Of the statements with a valid verdict both ways. The interval and n are over triplets."
    return Section(
        "Said aloud, read different",
        "The same image and the same statement, once written and once spoken.",
        [Table("Verdicts that change with speech", header, rows, note), *lists],
        findings,
    )


def _statements(pair: Contrast) -> pd.DataFrame:
    """A row for each statement that has a valid verdict in both runs. A change is a `hit`."""
    keys = ["item_id", "epoch"]
    both = pair.reference.answered.merge(pair.run.answered, on=keys, suffixes=("", "_spoken"))
    statements = pd.concat(
        both[[*keys, "cluster"]].assign(
            place=index,
            statement=both[f"statement_{index}"],
            truth=(both["true_index"] == index).map({True: "true", False: "false"}),
            written=both[f"verdict_{index}"],
            spoken=both[f"verdict_{index}_spoken"],
        )
        for index in range(3)
    ).sort_values(["item_id", "place", "epoch"], ignore_index=True)
    valid = statements[statements["written"].isin(_VERDICTS) & statements["spoken"].isin(_VERDICTS)]
    return valid.assign(hit=valid["written"] != valid["spoken"], counted=True)


def _listing(label: str, changed: pd.DataFrame) -> Table:
    distinct = changed.drop_duplicates(["item_id", "place"])
    shown = distinct.head(LISTED).fillna({"statement": "(too long: see the log)"})
    rows = shown[["item_id", "statement", "truth", "written", "spoken"]].to_numpy().tolist()
    more = f"The first {LISTED} of {len(distinct):,}. The table of trials has every verdict."
    header = ["Triplet", "Statement", "Truth", "Written", "Spoken"]
    note = more if len(distinct) > LISTED else ""
    return Table(f"Changed verdicts: {label}", header, rows, note, labels=5, folded=True)
