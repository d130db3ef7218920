"""What was measured, and how completely."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.labels import (
    factors,
    measure_name,
    model_name,
    settings,
    short,
    task_name,
)
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.document import Cell, Section, Table
from alme_tasks.report.reading.run import Run

COVERAGE = "Coverage and costs"
_PROGRESS = ("Run", "Task", "Marks", "Answered", "Failed", "Measure", "Rate")
_VERSIONS = (
    "Run",
    "Task",
    "Began (UTC)",
    "Model version",
    "Packages",
    "Dataset",
    "Audio",
    "Prompt",
    "Settings",
)


def is_reconstructed(run: Run) -> bool:
    """Whether its prompt stands in for a paper's. The tasks without choices are in no paper."""
    return run.setup.prompt_source == "reconstructed" and not run.setup.context


@dataclass(frozen=True)
class Coverage:
    """Every run that was found, whether or not an analysis uses it."""

    runs: Sequence[Run]
    run_sets: Sequence[RunSet]
    unused: Mapping[Run, str]
    """Why each of the others is in no analysis."""

    def section(self) -> Section:
        progress, versions = (list(map(row, self.runs)) for row in (self._progress, self._versions))
        failed = "A failed request has no reply, and is in none of these rates."
        cut = "Hashes are cut to eight digits. The table of trials has them whole."
        return Section(
            COVERAGE,
            "Every run that was found. Retries and shards count once, and no two runs are pooled.",
            [
                Table("Runs", _PROGRESS, progress, failed, labels=3),
                Table(
                    "Versions and hashes",
                    _VERSIONS,
                    versions,
                    cut,
                    labels=len(_VERSIONS),
                    folded=True,
                ),
            ],
        )

    def label(self, run: Run) -> str:
        if run_set := self._run_set(run):
            return run_set.label(run)
        return ", ".join(filter(None, (model_name(run), *factors(run).values())))

    def _run_set(self, run: Run) -> RunSet | None:
        return next((run_set for run_set in self.run_sets if run in run_set.runs), None)

    def _progress(self, run: Run) -> list[Cell | str]:
        setup, run_set = run.setup, self._run_set(run)
        marks = {
            "demo data": setup.dataset_kind == "demo",
            "unfinished": run.unfinished,
            "reconstructed prompt": is_reconstructed(run),
            "own prompt": setup.prompt_source == "user" or bool(setup.added_steps),
            "authors' harness": setup.dataset_kind == "imported",
            f"not analysed: {self.unused.get(run)}": run in self.unused,
        }
        return [
            Cell(self.label(run), (f"{setup.dataset}, run {run.id}",)),
            task_name(run),
            "; ".join(mark for mark, applies in marks.items() if applies),
            f"{len(run.answered):,} of {run.n_planned:,}",
            f"{run.n_failed:,}",
            measure_name(run),
            w.tally_cell(run_set.tally(run) if run_set else Tally.of(run)),
        ]

    def _versions(self, run: Run) -> list[Cell | str]:
        setup = run.setup
        return [
            Cell(self.label(run), (f"run {run.id}",)),
            task_name(run),
            f"{run.created:%Y-%m-%d %H:%M}",
            ", ".join(run.model_versions),
            ", ".join(map(" ".join, run.packages.items())),
            Cell(short(setup.dataset_hash), (setup.dataset_kind,)),
            short(setup.audio_hash),
            Cell(short(setup.prompt_hash), (setup.prompt_source,)),
            ", ".join(filter(None, settings(run).values())),
        ]
