"""Where a model is worst. A place is named only if the report's own tests set it apart."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.breakdowns import main_breakdown
from alme_tasks.report.analysis.contrasts import varying
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.document import Fact
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.corrections import ALPHA

WORST = "Worst"
_MOST_NAMED = 3


class Spot(NamedTuple):
    name: str
    sentence: str
    section: str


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
        run_set, label = self._run_set, self._run_set.label(run)
        tests = {
            column: groups
            for column, breakdown in self._breakdowns.items()
            if breakdown and (groups := breakdown.tested(label))
        }
        spots = [languages] if languages else []
        for column, groups in tests.items():
            if (names := groups.highest()) and not (languages and column == "language"):
                rates = w.listed(f"{w.with_interval(groups.rates[n])} for {n}" for n in names)
                overall = w.percent(run_set.tally(run).rate.value)
                sentence = f"{run_set.measure} is {rates}, and {overall} overall."
                is_plain = column in ("language", "flip_type")
                name = w.listed(names) if is_plain else f"{groups.by} {w.listed(names)}"
                spots.append(Spot(name, sentence, self._sections[column]))
        spots = [*spots, *self._conditions(run)][:_MOST_NAMED]
        if spots:
            places, sentences, sections = zip(*spots, strict=True)
            return Fact(WORST, "; ".join(places), " ".join(sentences), sections[0])
        if not tests:
            demo = "Demo data says nothing of a language. " * (not run_set.tests_languages)
            return Fact(WORST, "Not tested", f"{demo}There are no groups large enough to compare.")
        kinds: dict[str, list[str]] = {}
        for groups in tests.values():
            kind = "The data are too few to tell whether {} depends on {}."
            if groups.p < ALPHA:
                kind = "{} depends on {}, but no few groups are behind the rest."
            elif not groups.too_few_to_tell:
                kind = "{} is not shown to depend on {}."
            kinds.setdefault(kind, []).append(groups.by)
        text = " ".join(
            kind.format(run_set.measure, w.listed(by, "or")) for kind, by in kinds.items()
        )
        is_open = all(each.too_few_to_tell and not each.p < ALPHA for each in tests.values())
        figure = "Too few to tell" if is_open else "None stands out"
        return Fact(WORST, figure, text, self._sections[next(iter(tests))])

    def _conditions(self, run: Run) -> Iterator[Spot]:
        """For each factor, such as noise, the value that raises the headline most."""
        for factor, contrasts in self._contrasts.items():
            changes = {each: change.difference for each, change in contrasts.shown(run).items()}
            worst = max(changes, key=lambda each: changes[each].value, default=None)
            if worst and (change := changes[worst]).value > 0:
                name = self._run_set.brief_label(worst, run)
                sentence = (
                    f"With {name}, {self._run_set.measure} rises from {w.percent(change.before)} "
                    f"to {w.percent(change.after)} on the {self._run_set.items} in both runs."
                )
                yield Spot(name, sentence, self._sections[factor])


def by_sections(columns: Sequence[str]) -> dict[str, str]:
    """The title of the section for each column of `--by`."""
    return {column: f"By {w.column_name(column)}" for column in columns}
