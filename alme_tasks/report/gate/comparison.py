"""Two sets of logs become a verdict."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from alme_tasks.report.gate.checks import Check, judge, measure, watched
from alme_tasks.report.gate.pairing import Pair, name_of, pair_runs, without_false_starts
from alme_tasks.report.reading.run import Run
from alme_tasks.report.reading.trials import read_runs
from alme_tasks.scorers.versions import other_decoder_note, other_reader_note


class Comparison(NamedTuple):
    limit: float
    results: list[tuple[Pair, list[Check]]]
    doubts: list[str]
    """Why a change may have gone unseen. `--strict` fails on these."""
    notes: list[str]

    @property
    def verdict(self) -> Literal["fail", "inconclusive", "pass"]:
        if any(check.failed for _, checks in self.results for check in checks):
            return "fail"
        return "inconclusive" if self.doubts else "pass"


def compare(base_path: str, new_path: str, limit: float, *, allow_demo: bool) -> Comparison:
    """Check every condition that both have. Runs that cannot be compared are an `InputError`."""
    base, new = (without_false_starts(read_runs(path).runs) for path in (base_path, new_path))
    pairs = pair_runs(base, new, allow_demo=allow_demo)
    checks = judge([[*measure(watched(pair.base), watched(pair.new))] for pair in pairs], limit)
    results = list(zip(pairs, checks, strict=True))
    doubts = [doubt for pair, checks in results for doubt in _doubts(pair, checks, limit)]
    doubts += [
        f"{name_of(run)} is in BASE and not in NEW, so it was not checked."
        for run in base
        if all(run is not pair.base for pair in pairs)
    ]
    return Comparison(limit, results, doubts, list(dict.fromkeys(_notes(pairs, new))))


def _doubts(pair: Pair, checks: Sequence[Check], limit: float) -> Iterator[str]:
    name = name_of(pair.new)
    overall = [check for check in checks if check.language is None and not check.failed]
    if unclear := [check.metric for check in overall if not check.could_show(limit)]:
        yield (
            f"{name}: the runs are too small to show a change of {100 * limit:g} points in "
            f"{' or '.join(unclear)}. Run more stimuli, from more speakers."
        )
    for side, run in (("BASE", pair.base), ("NEW", pair.new)):
        if run.unfinished:
            yield (
                f"{name}: {side} is unfinished, with {len(run.answered):,} of "
                f"{run.n_planned:,} trials answered."
            )
        elif run.n_failed > limit * len(run.trials):
            yield (
                f"{name}: {run.n_failed:,} of {len(run.trials):,} trials failed in {side}, "
                "which is enough to hide a change."
            )
    if lost := sorted({*pair.base.answered["language"]} - {*pair.new.answered["language"]}):
        yield f"{name}: NEW has no answers in {', '.join(lost)}, so those were not checked."


def _notes(pairs: Sequence[Pair], new: Sequence[Run]) -> Iterator[str]:
    for pair in pairs:
        name, runs = name_of(pair.new), (pair.base, pair.new)
        if any(run.setup.dataset_kind == "demo" for run in runs):
            yield "This is demo data: these are not benchmark results."
        if not all(run.setup.dataset_hash for run in runs):
            yield f"{name}: an imported run has no hash, so its data could not be verified."
        if pair.base.id == pair.new.id:
            yield f"{name}: BASE and NEW are the same run."
        yield from (f"{name}: {note}" for note in _version_notes(pair))
        if any(run.n_failed for run in runs):
            yield (
                f"{name}: {pair.base.n_failed:,} trials failed in BASE and "
                f"{pair.new.n_failed:,} in NEW. They are left out."
            )
    for run in new:
        if all(run is not pair.new for pair in pairs):
            yield f"{name_of(run)} is in NEW alone, so it has nothing to be compared with."


def _version_notes(pair: Pair) -> Iterator[str]:
    runs = {"BASE": pair.base, "NEW": pair.new}
    if any(run.setup.dataset_kind == "imported" for run in runs.values()):
        return
    for side, run in runs.items():
        if run.reader_version < max(each.reader_version for each in runs.values()):
            yield f"{side} is from an earlier release. {other_reader_note(run.file, run.setup)}"
        newest = max(each.setup.decoder_version for each in runs.values())
        if run.setup.audio_hash and run.setup.decoder_version < newest:
            yield f"{side} is from an earlier release. {other_decoder_note()}"
