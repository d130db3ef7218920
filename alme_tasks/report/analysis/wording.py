"""How figures are written. Rates are percentages with one decimal, and undefined is "n/a"."""

import math
from collections.abc import Iterable

from alme_tasks.common.rates import rounded
from alme_tasks.datasets.own_columns import OWN_COLUMN
from alme_tasks.report.analysis.tally import Tally, in_order
from alme_tasks.report.document import Cell, Mark
from alme_tasks.stats.clustered import Difference
from alme_tasks.stats.corrections import ALPHA
from alme_tasks.stats.intervals import MANY_CLUSTERS, Interval, Rate
from alme_tasks.stats.unadjusted import cohens_h

NOT_RUN = "not run"
NOT_TESTED = "not tested"
UNDEFINED = "n/a"
ABSENT = (NOT_RUN, NOT_TESTED, UNDEFINED)
NO_LANGUAGE_TESTS = "This is demo data, so languages are not tested, and nothing follows about any."

_LARGE_DIFFERENCE = 0.1
_FEW_SPEAKERS = {1: "one speaker only", 2: "two speakers only"}
_LANGUAGES = {
    "EN": "English",
    "DE": "German",
    "FR": "French",
    "IT": "Italian",
    "PT": "Portuguese",
    "AR": "Arabic",
    "JA": "Japanese",
    "ZH": "Chinese",
}


def number(value: float, form: str = ".1f") -> str:
    if math.isnan(value):
        return UNDEFINED
    return "∞" if math.isinf(value) else f"{value:{form}}".replace("-", "−")


def percent(share: float) -> str:
    return number(rounded(share), ".1%")


def points(change: float) -> str:
    return number(100 * rounded(change), "+z.1f")


def span(interval: Interval | Rate) -> str:
    """`15.7–17.5`, in percent."""
    if math.isnan(interval.low):
        return UNDEFINED
    return f"{number(100 * rounded(interval.low))}–{number(100 * rounded(interval.high))}"


def change_span(difference: Difference) -> str:
    """`−1.2 to +3.4`, in points."""
    low, high = difference.interval
    return "too few clusters" if math.isnan(low) else f"{points(low)} to {points(high)}"


def change_phrase(difference: Difference) -> str:
    """A change in a sentence."""
    return f"{points(difference.value)} points, {change_span(difference)}"


def points_lost(difference: Difference) -> tuple[str, str]:
    """A fall as a cost in points, and its interval."""
    low, high = difference.interval
    cost, least, most = (points(-each).removeprefix("+") for each in (difference.value, high, low))
    return cost, "too few clusters for an interval" if math.isnan(low) else f"{least} to {most}"


def on_shared(count: int, items: str = "stimuli") -> str:
    """What a paired difference rests on."""
    one = {"stimuli": "stimulus", "triplets": "triplet"}[items]
    return f"on the {counted(count, one, items)} that both runs answered"


def too_few_to_tell(difference: Difference) -> bool:
    """Whether few clusters leave room for a large difference, so that finding none says little."""
    widest = max(map(abs, difference.interval))
    return difference.n_clusters < MANY_CLUSTERS and not widest < _LARGE_DIFFERENCE


def not_shown(what: str, difference: Difference, p: float) -> str:
    """The sentence for a `what`, such as a gap, whose corrected `p` is not significant."""
    evidence = f"{change_phrase(difference)}; {p_phrase(p)}"
    if difference.p < ALPHA:
        return (
            f"A {what} is possible, but not shown ({evidence}). The interval leaves out zero "
            "because it is not corrected for the number of comparisons, as p is."
        )
    if too_few_to_tell(difference):
        return f"There are too few clusters to tell whether there is a {what} ({evidence})."
    return f"No {what} was shown ({evidence})."


def effect_size(difference: Difference) -> str:
    return number(cohens_h(difference.before, difference.after), "+z.2f")


def with_interval(rate: Rate) -> str:
    """A rate in a sentence."""
    return f"{percent(rate.value)} {bracketed(rate)}" if rate.n else UNDEFINED


def against_chance(rate: Rate, chance: float) -> str:
    """A high rate that guessing would reach must not stand alone."""
    standing = ", below chance" if rate.high < chance else ", may be chance"
    return percent(rate.value) + standing * (not rate.low > chance)


def bracketed(rate: Rate) -> str:
    return f"({', '.join([span(rate), *_about_whom(rate)])})"


def _about_whom(rate: Rate) -> list[str]:
    """The interval of one or two speakers says nothing of others."""
    remark = _FEW_SPEAKERS.get(rate.n_clusters)
    return [remark] if remark and rate.n > rate.n_clusters else []


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else number(p, ".3f")


def p_phrase(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p_value(p)}"


def plain_name(name: object) -> str:
    """A language or a flip type, in words."""
    return _LANGUAGES.get(str(name), str(name).replace("_", " "))


def column_name(column: str) -> str:
    if column.startswith(OWN_COLUMN):
        return column.removeprefix(OWN_COLUMN)
    return column.removesuffix("_name").replace("_", " ")


def group_name(column: str, value: object) -> str:
    """A user's own value stays as it is: their `IT` is not Italian."""
    return plain_name(value) if column in ("language", "flip_type") else str(value)


def listed(names: Iterable[str], joint: str = "and") -> str:
    *others, last = names
    return f"{', '.join(others)} {joint} {last}" if others else last


def as_subject(label: str) -> str:
    """A run's label before a verb, which must not seem to belong to its last words."""
    return f"{label}," if ", " in label else label


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def only_in(control: Tally, run: Tally) -> str:
    """Names a control's languages, if the run that it stands beside has others too."""
    own, theirs = (set(each["language"].dropna().unique()) for each in (control, run))
    return f", in {listed(map(plain_name, in_order(own)))} alone" if own and theirs - own else ""


def rate_cell(rate: Rate) -> Cell:
    """A rate over its interval and its n."""
    if not rate.n:
        return Cell(UNDEFINED, ("n = 0",))
    return Cell(percent(rate.value), (span(rate), *_about_whom(rate), f"n = {rate.n:,}"))


def tally_cell(tally: Tally | None) -> Cell:
    if tally is None:
        return Cell(NOT_RUN)
    cell = rate_cell(tally.rate)
    return cell._replace(details=(*cell.details, "unfinished")) if tally.unfinished else cell


def change_cell(difference: Difference, *more: str) -> Cell:
    if math.isnan(difference.value):
        return Cell(UNDEFINED, more)
    return Cell(points(difference.value), (change_span(difference), *more))


def p_cell(p: float) -> Cell:
    """For the clustered, corrected tests alone: only those are marked as significant."""
    return Cell(p_value(p), significant=bool(p < ALPHA))


def mark(tally: Tally | None, series: int = 0) -> Mark:
    if tally is None:
        return Mark(math.nan, math.nan, math.nan, series, NOT_RUN)
    return Mark(tally.rate.value, tally.rate.low, tally.rate.high, series)
