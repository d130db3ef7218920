"""Where a model is worst. A place is named only if a test sets it apart.

Refusing in one place leaves the headline there low or undefined, so its merit is tested too.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.breakdowns import Breakdown, main_breakdown
from alme_tasks.report.analysis.contrasts import Contrasts, varying
from alme_tasks.report.analysis.group_findings import Groups
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.analysis.tally import Tally, paired_change
from alme_tasks.report.analysis.verdict import Verdict
from alme_tasks.report.document import Fact
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.corrections import ALPHA, holm

WORST = "Worst"


class Spot(NamedTuple):
    name: str
    sentence: str
    section: str


class _Test(NamedTuple):
    column: str
    groups: Groups
    overall: Tally
    is_headline: bool


class Worst:
    def __init__(
        self, run_set: RunSet, columns: Mapping[str, str], factors: Mapping[str, str]
    ) -> None:
        """`columns` and `factors` are where to look, each with the title of its section."""
        self._run_set, self._sections = run_set, {**columns, **factors}
        tested = (each for each in columns if each != "language" or run_set.tests_languages)
        self._breakdowns = {column: main_breakdown(run_set, column) for column in tested}
        self._contrasts = {
            factor: varying(run_set, run_set.departing_in(factor), factor) for factor in factors
        }

    def fact(self, run: Run, languages: Spot | None = None) -> Fact:
        """`languages` are those that the verdict faults, whose headline may well be the lowest."""
        tests = [*self._tests(run)]
        # Each further place to look is a further chance of naming one by accident.
        level = ALPHA / max(sum(not math.isnan(each.groups.p) for each in tests), 1)
        shown = [each for each in tests if each.groups.p < level]
        spots = [languages] if languages else []
        spots += self._groups([t for t in shown if not (languages and t.column == "language")])
        for factor, contrasts in self._contrasts.items():
            spots += self._condition(run, contrasts, self._sections[factor])
        if spots:
            places, sentences, sections = zip(*spots, strict=True)
            return Fact(WORST, "; ".join(places), " ".join(sentences), sections[0])
        if not tests:
            demo = "Demo data says nothing of a language. " * (not self._run_set.tests_languages)
            return Fact(WORST, "Not tested", f"{demo}There are no groups large enough to compare.")
        section = self._sections[(shown or tests)[0].column]
        if shown:
            by = w.listed(dict.fromkeys(each.groups.by for each in shown))
            ranges = {
                each.column: f"By {each.groups.by}, {_spread(each.groups)}" for each in shown[::-1]
            }
            return Fact(WORST, f"Varies by {by}", " ".join(ranges.values()), section)
        return Fact(WORST, *_nowhere(tests), section)

    def _tests(self, run: Run) -> Iterator[_Test]:
        label, (merit, (tally,)) = self._run_set.label(run), self._run_set.merits(run)
        for column, headline in self._breakdowns.items():
            sides = (
                (headline, self._run_set.tally(run)),
                (Breakdown({label: tally}, column, merit), tally),
            )
            for breakdown, overall in sides:
                if breakdown and (groups := breakdown.tested(label)):
                    yield _Test(column, groups, overall, breakdown is headline)

    def _groups(self, shown: Sequence[_Test]) -> Iterator[Spot]:
        named: set[tuple[str, str]] = set()
        for column, groups, overall, is_headline in shown:
            apart = groups.standing_out(highest=is_headline)
            if names := [name for name in apart if (column, name) not in named]:
                named.update((column, name) for name in names)
                rates = w.listed(f"{w.with_interval(groups.rates[n])} for {n}" for n in names)
                yield Spot(
                    f"{groups.by} " * (column not in ("language", "flip_type")) + w.listed(names),
                    f"{groups.measure} is {rates}, and {w.percent(overall.rate.value)} overall.",
                    self._sections[column],
                )

    def _condition(self, run: Run, contrasts: Contrasts, section: str) -> Iterator[Spot]:
        """Of one factor's values, such as the levels of noise, the one that does most harm."""
        run_set, others = self._run_set, contrasts.set_against(run)
        rises = {
            each: change.difference
            for each, change in contrasts.shown(run).items()
            if change.difference.value > 0
        }
        changes = [paired_change(*run_set.merits(run, each)[1]).difference for each in others]
        falls = {
            each: change
            for each, change, p in zip(others, changes, holm([c.p for c in changes]), strict=True)
            if p < ALPHA and change.value < 0
        }
        harms = [(abs(c.value), each) for side in (rises, falls) for each, c in side.items()]
        if not harms:
            return
        _, worst = max(harms, key=lambda harm: harm[0])
        if worst in rises:
            moves, change = f"{run_set.measure} rises", rises[worst]
        else:
            moves, change = f"{run_set.merits(run, worst)[0].lower()} falls", falls[worst]
        name = run_set.brief_label(worst, run)
        sentence = (
            f"With {name}, {moves} from {w.percent(change.before)} to {w.percent(change.after)} "
            f"on the {run_set.items} in both runs."
        )
        yield Spot(name, sentence, section)


def _spread(groups: Groups) -> str:
    values = [rate.value for rate in groups.rates.values() if rate.n]
    measure = groups.measure if groups.measure.isupper() else groups.measure.lower()
    return f"{measure} runs from {w.percent(min(values))} to {w.percent(max(values))}."


def _nowhere(tests: Sequence[_Test]) -> tuple[str, str]:
    """The figure and its sentence where no test shows a difference, in the sections' terms."""
    told = [each.groups for each in tests if each.is_headline] or [each.groups for each in tests]
    kinds: dict[str, list[str]] = {}
    for groups in told:
        kind = "{} is not shown to depend on {}."
        if groups.p < ALPHA:
            kind = "{} may depend on {}, though among several tests that could be chance."
        elif groups.too_few_to_tell:
            kind = "The data are too few to tell whether {} depends on {}."
        kinds.setdefault(kind, []).append(groups.by)
    sentences = (kind.format(told[0].measure, w.listed(by, "or")) for kind, by in kinds.items())
    is_open = all(each.too_few_to_tell for each in told)
    return "Too few to tell" if is_open else "None stands out", " ".join(sentences)


def failing_elsewhere(
    run_set: RunSet, run: Run, own: Verdict, verdict_on: Callable[[Run], Verdict]
) -> Iterator[Fact]:
    """A main run's verdict must not hide a No with noise, or under the user's own prompt."""
    if own.short == "No":
        return
    failing: dict[str, list[str]] = {}
    for other in run_set.variations_of(run):
        if (verdict := verdict_on(other)).short == "No":
            failing.setdefault(verdict.words, []).append(run_set.brief_label(other, run))
    if failing:
        count = w.counted(sum(map(len, failing.values())), "run")
        sentences = (f"With {w.listed(names, 'or')}, it {why}." for why, names in failing.items())
        yield Fact("Other conditions", f"No in {count}", " ".join(sentences))


def by_sections(columns: Sequence[str]) -> dict[str, str]:
    """The title of the section for each column of `--by`."""
    return {column: f"By {w.column_name(column)}" for column in columns}
