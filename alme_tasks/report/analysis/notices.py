"""What a reader must know before any figure."""

from collections import Counter
from collections.abc import Iterable, Sequence

from alme_tasks.assembly.plan import named_clusters
from alme_tasks.common.errors import summarise
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.coverage import Coverage, is_reconstructed
from alme_tasks.report.analysis.labels import UNFINISHED, task_name
from alme_tasks.report.analysis.losses import failed_by_language, where_bunched
from alme_tasks.report.document import Notice
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.intervals import MANY_CLUSTERS, MIN_CLUSTERS

_SAID_HERE = ("demo_data", "few_clusters")
_DEMO = (
    "Figures on the bundled demo sets are not benchmark results, and no finding about a language "
    "is drawn from them."
)
_SEVERAL = (
    "These runs are on different data. Each dataset has its own part, and none is pooled with "
    "another or tested against it."
)


def notices(coverage: Coverage, titles: Sequence[str], corrupt: Sequence[str]) -> list[Notice]:
    """The whole report's, and then each part's. `titles` has one for each of the run sets."""
    texts = {
        "Corrupt": " ".join(f"{problem}, and is left out." for problem in corrupt),
        "Unfinished": _unfinished(coverage, coverage.unused),
        "Several datasets": _SEVERAL if _has_several_datasets(coverage) else "",
        "Not analysed": _sentence(
            [f"{_name(coverage, run)}, because {why}" for run, why in coverage.unused.items()]
        ),
    }
    about = {"": texts} | {
        title: _of_part(coverage, run_set.runs)
        for title, run_set in zip(titles, coverage.run_sets, strict=True)
    }
    return [
        Notice(mark, text, part)
        for part, each in about.items()
        for mark, text in each.items()
        if text
    ]


def _of_part(coverage: Coverage, runs: Sequence[Run]) -> dict[str, str]:
    """The gravest first."""
    reconstructed = sorted(set(map(task_name, filter(is_reconstructed, runs))))
    recorded = dict.fromkeys(each for run in runs for each in run.warnings)
    failed = [
        f"{run.n_failed:,} of {len(run.trials):,} in {_name(coverage, run)}"
        + (f", with {where}" if (where := where_bunched(failed_by_language(run))) else "")
        for run in runs
        if run.n_failed
    ]
    mixed = [
        f"{_name(coverage, run)} was answered by {w.listed(run.model_versions)}"
        for run in runs
        if len(run.model_versions) > 1
    ]
    return {
        "Demo data": _DEMO if runs[0].setup.dataset_kind == "demo" else "",
        "Unfinished": _unfinished(coverage, runs),
        "Failed trials": _sentence(failed),
        "Mixed versions": _sentence(mixed),
        "Reconstructed prompts": _reconstructed(reconstructed) if reconstructed else "",
        "Few clusters": _few_clusters(runs),
        "From the runs": " ".join(each for each in recorded if each.code not in _SAID_HERE),
    }


def _unfinished(coverage: Coverage, runs: Iterable[Run]) -> str:
    return _sentence(
        [
            f"{_name(coverage, run)} has {len(run.answered):,} of {run.n_planned:,} trials"
            for run in runs
            if run.unfinished
        ]
    )


def _name(coverage: Coverage, run: Run) -> str:
    return f"{task_name(run)} on {coverage.label(run).removesuffix(UNFINISHED)}"


def _sentence(clauses: Sequence[str]) -> str:
    return f"{summarise(clauses)}." if clauses else ""


def _has_several_datasets(coverage: Coverage) -> bool:
    return len(coverage.run_sets) > len({each.runs[0].setup.family for each in coverage.run_sets})


def _few_clusters(runs: Sequence[Run]) -> str:
    """Counted in the trials, because a task's own warning does not know of `--limit`."""
    clusters = [run.answered["cluster"].dropna().unique().tolist() for run in runs]
    few = sum(MIN_CLUSTERS <= len(each) < MANY_CLUSTERS for each in clusters)
    wide = (
        f"Intervals are wide with fewer than {MANY_CLUSTERS} speakers, voices or triplets, as in "
        f"{few:,} of {w.counted(len(runs), 'run')}, and only a large difference can be shown."
    )
    alone = Counter(named_clusters(each) for each in clusters if 0 < len(each) < MIN_CLUSTERS)
    about = (
        f"The figures of {w.counted(count, 'run')} are about {names} alone, and say nothing of "
        "others."
        for names, count in alone.items()
    )
    return " ".join([*about, *[wide] * bool(few)])


def _reconstructed(tasks: Sequence[str]) -> str:
    return (
        f"Runs of {w.listed(tasks)} use prompts that the papers do not print. Ours follow their "
        "pattern, so results may differ from theirs. Coverage marks each run."
    )
