"""What `alme compare` says."""

import math
from collections.abc import Iterator, Sequence

from alme_tasks.common.tables import Table
from alme_tasks.report.analysis.wording import p_value, percent, points
from alme_tasks.report.gate.checks import Check
from alme_tasks.report.gate.comparison import Comparison, change_words
from alme_tasks.report.gate.formats import Output, Part, run_fields
from alme_tasks.report.gate.pairing import Pair, name_of
from alme_tasks.report.gate.watched import RIGHT_BOTH_WAYS
from alme_tasks.stats.corrections import ALPHA

_HEADER = ("metric", "language", "n", "BASE", "NEW", "change", "95% interval", "p", "")
_HASH_SHOWN = 8


def comparison_output(comparison: Comparison) -> Output:
    limit = f"{100 * comparison.limit:g} points"
    headline = {
        "fail": "NEW gave no valid reply." if comparison.unreadable else "NEW is worse than BASE.",
        "inconclusive": f"no worsening of over {limit} was shown, or ruled out.",
        "pass": f"no worsening of over {limit} was found.",
    }[comparison.verdict]
    failures = [f"{name_of(run)}: no reply in NEW was valid." for run in comparison.unreadable]
    failures += [
        f"{name_of(pair.new)}: {change_words(check)}. {_what_was_shown(check, limit)}"
        for pair, checks in comparison.results
        for check in _leading_first(checks)
        if check.failed
    ]
    parts = [
        Part(name_of(pair.new), [*_about(pair)], Table(_HEADER, [*map(_row, _leading_first(each))]))
        for pair, each in comparison.results
        if each
    ]
    fields = {
        "max_increase": comparison.limit,
        "comparisons": [_pair_fields(*result) for result in comparison.results],
    }
    return Output(
        comparison.verdict, headline, failures, comparison.doubts, comparison.notes, parts, fields
    )


def _leading_first(checks: Sequence[Check]) -> list[Check]:
    return sorted(checks, key=lambda check: check.metric != RIGHT_BOTH_WAYS)


def _what_was_shown(check: Check, limit: str) -> str:
    if check.p_limit < ALPHA:
        return f"It is shown to be worse by more than {limit}."
    return f"It is shown to be worse, and estimated, though not shown, to be past {limit}."


def _about(pair: Pair) -> Iterator[str]:
    """A pair's overlap, and how its runs differ."""
    yield (
        f"Overlap: {len(pair.shared):,} of {len(pair.base.items):,} in BASE and "
        f"{len(pair.new.items):,} in NEW."
    )
    for name, values in pair.differences.items():
        base, new = (_shown(name, value) for value in values)
        yield f"{name}: {base} -> {new}"


def _row(check: Check) -> list[str]:
    """Changes are in points, and p is the one that decides."""
    change, (low, high) = check.change, check.change.interval
    return [
        *(check.metric, check.language or "all", f"{check.n_counted:,}"),
        *(percent(change.before), percent(change.after), points(change.value)),
        "n/a" if math.isnan(low) else f"{points(low)} to {points(high)}",
        p_value(check.p_limit if check.language else check.p),
        "FAIL" if check.failed else "unclear" if check.doubtful else "",
    ]


def _pair_fields(pair: Pair, checks: Sequence[Check]) -> dict[str, object]:
    return {
        "name": name_of(pair.new),
        "base": run_fields(pair.base),
        "new": run_fields(pair.new),
        "overlap": len(pair.shared),
        "differences": pair.differences,
        "checks": [_check_fields(check) for check in checks],
    }


def _check_fields(check: Check) -> dict[str, object]:
    change = check.change
    return {
        "metric": check.metric,
        "language": check.language,
        "n": check.n,
        "n_counted": check.n_counted,
        "base": change.before,
        "new": change.after,
        "change": change.value,
        **change.interval._asdict(),
        "p": check.p,
        "p_limit": check.p_limit,
        "failed": check.failed,
        "unclear": check.doubtful,
    }


def _shown(name: str, value: object) -> str:
    if value is None:
        return "not set"
    return str(value)[:_HASH_SHOWN] if name.endswith("_hash") else str(value)
