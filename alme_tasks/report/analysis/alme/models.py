"""Models against a base: the fine-tuning ablation's Tables 17 to 19."""

from collections.abc import Sequence

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.contrasts import Contrasts
from alme_tasks.report.analysis.published import published_tables
from alme_tasks.report.analysis.run_set import Contrast
from alme_tasks.report.analysis.tally import paired_change
from alme_tasks.report.document import Block, Cell, Finding, Section, Table
from alme_tasks.stats.corrections import ALPHA, holm

_HELD_OUT = {"negation_add", "negation_remove", "time_swap"}


def against_base(run_set: AlmeRunSet) -> Section | None:
    pairs = run_set.against_base()
    if not pairs:
        return None
    contrasts = Contrasts(run_set, pairs)
    # The paper's ablation is on the held-out flip types alone.
    comparable = all(set(pair.run.flip_types) <= _HELD_OUT for pair in pairs)
    kind = run_set.kind if comparable else ""
    blocks: list[Block] = [
        contrasts.table("Against the base: TDR and its controls", "Table 17"),
        *_aligned(run_set, pairs),
        *published_tables(kind, "table_17"),
        *contrasts.by("flip_type", "Against the base, by flip type", "Table 18"),
        *published_tables(kind, "table_18"),
        *contrasts.by("language", "Against the base, by language", "Table 19"),
        *published_tables(kind, "table_19"),
    ]
    intro = (
        f"Each model against {run_set.base}, such as fine-tuned models against the one that they "
        "came from. To choose another base, add --base MODEL."
    )
    findings = _led_by_both_ways(run_set, pairs, contrasts.findings())
    return Section("Models against the base", intro, blocks, findings)


def _led_by_both_ways(
    run_set: AlmeRunSet, pairs: Sequence[Contrast], findings: Sequence[Finding]
) -> list[Finding]:
    """A model can lose much of right both ways while its TDR stays as it was."""
    changes = {}
    for pair in pairs:
        before, after = (run_set.listening(run).both_ways for run in pair)
        if before and after:
            changes[f"{run_set.label(pair.run)}, against"] = paired_change(before, after).difference
    p_values = holm([change.p for change in changes.values()])
    shown = {lead: changes[lead] for lead, p in zip(changes, p_values, strict=True) if p < ALPHA}

    def led(finding: Finding) -> Finding:
        change = next((each for lead, each in shown.items() if finding.lead.startswith(lead)), None)
        if change is None:
            return finding
        sentence = (
            f"Right both ways {'fell' if change.value < 0 else 'rose'} from "
            f"{w.percent(change.before)} to {w.percent(change.after)} ({w.change_phrase(change)})."
        )
        caution = finding.caution or change.value < 0
        return Finding(finding.lead, f"{sentence} {finding.text}", caution)

    return [*map(led, findings)]


def _aligned(run_set: AlmeRunSet, pairs: Sequence[Contrast]) -> list[Table]:
    """The paper's third column, which has no warning and so is no control for one."""
    rows: list[list[Cell | str]] = []
    for pair in pairs:
        before, after = (run_set.control_tally(run, "aligned") for run in pair)
        if after:
            change = w.change_cell(paired_change(before, after).difference) if before else ""
            rows.append(
                [run_set.label(pair.run), w.tally_cell(before), w.tally_cell(after), change]
            )
    header = ["Run", "Base", "Aligned accuracy", "Change, points"]
    note = "The change is paired, on the stimuli that both runs answered."
    table = Table("Against the base: aligned accuracy", header, rows, note, "Table 17")
    return [table] if rows else []
