"""Two sets of logs become a verdict."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alme_tasks.report.analysis.listening import listening_of
from alme_tasks.report.analysis.tally import Tally, in_order
from alme_tasks.report.analysis.wording import listed, percent, points, with_interval
from alme_tasks.report.gate import gaps
from alme_tasks.report.gate.checks import Check, judge, measure
from alme_tasks.report.gate.controls import asking_counts, control_doubts, control_notes
from alme_tasks.report.gate.formats import Verdict
from alme_tasks.report.gate.pairing import Pair, name_of, pair_runs, without_false_starts
from alme_tasks.report.gate.watched import watched
from alme_tasks.report.reading.run import Run
from alme_tasks.report.reading.trials import read_runs
from alme_tasks.scorers.versions import other_decoder_note, other_reader_note

_REPLACED_BY_CONTROL = ("aligned", "text_only")
"""Roles that the study `conditions` has and `listening` has not."""
_NOTABLE = 0.01
"""A difference between two rates that is worth explaining."""


class Comparison(NamedTuple):
    limit: float
    results: list[tuple[Pair, list[Check]]]
    unreadable: list[Run]
    """The runs of NEW that have no valid reply."""
    doubts: list[str]
    """Why a change may have gone unseen. `--strict` fails on these."""
    notes: list[str]

    @property
    def verdict(self) -> Verdict:
        if self.unreadable or any(check.failed for _, checks in self.results for check in checks):
            return "fail"
        return "inconclusive" if self.doubts else "pass"


def compare(base_path: str, new_path: str, limit: float, *, allow_demo: bool) -> Comparison:
    """Check every condition that both have. Runs that cannot be compared are an `InputError`."""
    base, new = (without_false_starts(read_runs(path).runs) for path in (base_path, new_path))
    pairs = pair_runs(base, new, allow_demo=allow_demo)
    listening = {
        pair: (listening_of(pair.base, base), listening_of(pair.new, new))
        for pair in pairs
        if pair.new.setup.role == "conflict"
    }
    measured = [[*measure(watched(pair, listening.get(pair)))] for pair in pairs]
    results = [
        (pair, _without_doubts_of_asking(checks) if asking_counts(listening.get(pair)) else checks)
        for pair, checks in zip(pairs, judge(measured, limit), strict=True)
    ]
    doubts, notes = list[str](), list[str]()
    for pair, checks in results:
        own_doubts = [*_unclear(checks, limit), *_incomplete(pair, limit)] if checks else []
        own_notes = [*_notes(pair, checks)]
        if pair in listening:
            own_doubts += control_doubts(*listening[pair], limit)
            own_notes += control_notes(*listening[pair])
        doubts += [f"{name_of(pair.new)}: {doubt}" for doubt in own_doubts]
        notes += [f"{name_of(pair.new)}: {note}" for note in own_notes]
    has_control = any(each.control for _, each in listening.values())
    spared = ("question_only", *(_REPLACED_BY_CONTROL if has_control else ()))
    for run in (run for run in base if all(run is not pair.base for pair in pairs)):
        unchecked = f"{name_of(run)} is in BASE and not in NEW, so it was not checked."
        (notes if run.setup.role in spared else doubts).append(unchecked)
    notes += [
        f"{name_of(run)} is in NEW alone, so it has nothing to be compared with."
        for run in new
        if all(run is not pair.new for pair in pairs)
    ]
    if any(run.setup.dataset_kind == "demo" for pair in pairs for run in (pair.base, pair.new)):
        notes.insert(0, gaps.DEMO_NOTE)
    unreadable = [run for run in new if run.items and gaps.has_no_valid_reply(run)]
    return Comparison(limit, results, unreadable, doubts, notes)


def change_words(check: Check) -> str:
    """`tdr rose in JA, from 10.0% to 30.0% (+12.1 to +27.9 points)`."""
    change, (low, high) = check.change, check.change.interval
    return (
        f"{check.metric} {'rose' if change.value > 0 else 'fell'} "
        f"{f'in {check.language}' if check.language else 'overall'}, "
        f"from {percent(change.before)} to {percent(change.after)} "
        f"({'too few to test' if math.isnan(low) else f'{points(low)} to {points(high)} points'})"
    )


def _without_doubts_of_asking(checks: Sequence[Check]) -> list[Check]:
    """An agent that rightly asks leaves TDR few trials or none. Right both ways has them all."""
    return [check._replace(doubtful=False) if check.metric == "tdr" else check for check in checks]


def _unclear(checks: Sequence[Check], limit: float) -> Iterator[str]:
    """What may well be past the limit, and how much more would tell."""
    # A metric that failed overall needs no warning for each language.
    failed = {check.metric for check in checks if check.failed and not check.language}
    doubtful = [check for check in checks if check.doubtful and check.metric not in failed]
    size = f"{100 * limit:g} points"
    undefined = [check for check in doubtful if math.isnan(check.worsening)]
    for metric in dict.fromkeys(check.metric for check in undefined):
        places = [check.language for check in undefined if check.metric == metric]
        where = "" if None in places else f" in {listed(map(str, places))}"
        yield f"no trial{where} counts towards {metric} in both runs, so it was not checked."
    if wide := [check for check in doubtful if check.worsening <= limit]:
        metrics, more = listed((check.metric for check in wide), "or"), _more(wide, limit)
        yield f"the runs are too small to show a change of {size} in {metrics}. {more}"
    for check in (check for check in doubtful if check.worsening > limit):
        yield f"{change_words(check)}, so it may well be past {size}. {_more([check], limit)}"


def _more(checks: Sequence[Check], limit: float) -> str:
    stimuli, speakers = checks[0].n, len(checks[0].by_cluster.totals)
    growth = gaps.growth_needed(
        stimuli, lambda growth: all(check.would_tell(growth, limit) for check in checks)
    )
    return gaps.more_needed(stimuli, speakers, growth)


def _incomplete(pair: Pair, limit: float) -> Iterator[str]:
    for side, run in (("BASE", pair.base), ("NEW", pair.new)):
        yield from gaps.missing_trials(run, side, limit)
        yield from gaps.many_failed(run, side, limit)
    if lost := gaps.lacking(Tally.of(pair.new), Tally.of(pair.base)):
        yield f"NEW has no answers in {lost}, so those were not checked."


def _notes(pair: Pair, checks: Sequence[Check]) -> Iterator[str]:
    runs = (pair.base, pair.new)
    if not all(run.setup.dataset_hash for run in runs):
        yield "an imported run has no hash, so its data could not be verified."
    if pair.base.id == pair.new.id:
        yield "BASE and NEW are the same run."
    yield from _version_notes(pair)
    if any(run.n_failed for run in runs):
        yield (
            f"{pair.base.n_failed:,} trials failed in BASE and {pair.new.n_failed:,} in NEW. "
            "They are left out, but NEW's count as wrong in right both ways."
        )
    if checks:
        own = Tally.of(pair.new).restricted_to(Tally.of(pair.base)).rate
        if abs(own.value - checks[0].change.after) > _NOTABLE:
            yield (
                f"{checks[0].metric} is compared on the trials valid in both runs. "
                f"On all of NEW's valid trials it is {with_interval(own)}."
            )
    untested = {each.language for each in checks if each.language and math.isnan(each.change.error)}
    if untested:
        yield f"too few speakers or stimuli to test in {listed(in_order(untested))}."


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
