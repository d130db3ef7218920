"""Whether the place of a choice, or of a transcript, decides the answer."""

from dataclasses import replace
from typing import NamedTuple

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.labels import task_name
from alme_tasks.report.analysis.published import published_tables
from alme_tasks.report.analysis.tally import Tally, counts_of, repeats_of
from alme_tasks.report.document import Block, Cell, Finding, Section, Table
from alme_tasks.stats.clustered import Difference, rate_difference
from alme_tasks.stats.corrections import ALPHA, holm
from alme_tasks.stats.derived import mean_rate
from alme_tasks.stats.intervals import Rate

EFFECT_HEADER = ("Difference, points", "Clustered p (Holm)", "Corrected TDR")
_CHOICES_HEADER = (
    *("Run", "Chose the first", "Chose the second", "Gap, points"),
    *("Audio's choice was first", "Answer changes with order"),
)
_ACCURACY_ROLES = ("audio_only", "text_only", "aligned")
_INTRO = (
    "A model that favours the first or the second choice, whatever it says, is pulled towards a "
    "TDR of 50%."
)


class OrderEffect(NamedTuple):
    """TDR with the wrong text's place first, and second."""

    first: Tally
    second: Tally
    difference: Difference
    corrected: Rate
    """The mean of the two: the TDR if each order were as common as the other."""

    @classmethod
    def of(cls, tally: Tally, right_one_first: str) -> "OrderEffect":
        sides = [tally.where(tally[right_one_first].isin([flag])) for flag in (False, True)]
        counts = counts_of(sides)
        corrected = tally.as_rate(mean_rate(*counts, tally.seed))
        return cls(sides[0], sides[1], rate_difference(*counts, repeats_of(sides)), corrected)

    def cells(self, p: float) -> list[Cell]:
        sides = [w.tally_cell(self.first), w.tally_cell(self.second)]
        return [*sides, w.change_cell(self.difference), w.p_cell(p), w.rate_cell(self.corrected)]


def position(run_set: AlmeRunSet) -> Section | None:
    tallies = {
        run_set.label(run): run_set.tally(run)
        for run in run_set.main
        if run.answered["audio_answer_first"].notna().any()
    }
    accuracies: list[Block] = [*_accuracies(run_set)]
    if not tallies and not accuracies:
        return None
    accuracies += published_tables(run_set.kind, "table_9")
    if not tallies:
        return Section("Position bias", _INTRO, accuracies)
    effects = {
        label: OrderEffect.of(tally, "audio_answer_first") for label, tally in tallies.items()
    }
    p_values = dict(
        zip(effects, holm([each.difference.p for each in effects.values()]), strict=True)
    )
    rows: list[list[Cell | str]] = [
        [label, *effect.cells(p_values[label])] for label, effect in effects.items()
    ]
    header = ["Run", "TDR, text's choice first", "TDR, text's choice second", *EFFECT_HEADER]
    note = "Corrected TDR is the mean of the two, as if the set were exactly balanced."
    return Section(
        "Position bias",
        _INTRO,
        [
            *accuracies,
            _choices(tallies),
            Table("TDR by the place of the text's choice", header, rows, note),
        ],
        [_finding(label, effects[label]) for label, p in p_values.items() if p < ALPHA],
    )


def _accuracies(run_set: AlmeRunSet) -> list[Table]:
    """Table 9's gap is one of accuracies (91.2 − 63.6). The paper does not name the condition."""
    runs = [run for role in _ACCURACY_ROLES for run in run_set.plainest(run_set.of(role))]
    effects = {
        run: OrderEffect.of(run_set.tally(run), "audio_answer_first")
        for run in runs
        if run.answered["audio_answer_first"].notna().any()
    }
    p_values = holm([each.difference.p for each in effects.values()])
    rows: list[list[Cell | str]] = []
    for (run, effect), p in zip(effects.items(), p_values, strict=True):
        right_second, right_first, gap, test, _ = effect.cells(p)
        rows.append([run_set.label(run), task_name(run), right_first, right_second, gap, test])
    header = ["Run", "Task", "Right choice first", "Right choice second"]
    header += ["First less second, points", "Clustered p (Holm)"]
    note = "The paper's gap is this difference, without its sign. It does not say in which task."
    table = Table("Accuracy by the place of the right choice", header, rows, note, "Table 9", 2)
    return [table] if rows else []


def _choices(tallies: dict[str, Tally]) -> Table:
    rows: list[list[Cell | str]] = []
    for label, tally in tallies.items():
        placed = tally.where(tally["counted"] & tally["audio_answer_first"].notna())
        audio_first = placed["audio_answer_first"].to_numpy(bool)
        chose_first = placed.hits != audio_first
        first, second, balance = (
            placed.counting(each).rate for each in (chose_first, ~chose_first, audio_first)
        )
        gap = w.number(100 * abs(first.value - second.value))
        rates: list[Cell | str] = [
            w.rate_cell(first),
            w.rate_cell(second),
            gap,
            w.rate_cell(balance),
        ]
        rows.append([label, *rates, _order_changes(tally)])
    note = (
        "Under conflict, so this gap is not Table 9's. The last column needs counterbalance=true, "
        "which asks each stimulus in both orders."
    )
    return Table("Which choice was picked", _CHOICES_HEADER, rows, note)


def _order_changes(tally: Tally) -> Cell:
    """As in the log: each reply in one order against each in the other, a stimulus at a time."""
    valid = tally.source[tally.source["counted"]]
    swapped = valid["swapped"].isin([True])
    if not swapped.any():
        return Cell(w.NOT_RUN)
    other = valid.loc[swapped, ["item_id", "hit"]]
    pairs = valid[~swapped].merge(other, on="item_id", suffixes=("", "_swapped"))
    pairs["hit"] = pairs["hit"] != pairs["hit_swapped"]
    share = pairs.groupby("item_id")["hit"].mean().mean()
    return w.rate_cell(replace(Tally.over(pairs, tally.seed).rate, value=share))


def _finding(label: str, effect: OrderEffect) -> Finding:
    first, second = map(w.percent, (effect.difference.before, effect.difference.after))
    favoured = "second" if effect.difference.value > 0 else "first"
    return Finding(
        f"{w.as_subject(label)} favours the {favoured} choice.",
        f"TDR is {first} when the text's choice stands first, and {second} when it stands second. "
        f"Corrected for position, it is {w.with_interval(effect.corrected)}.",
    )
