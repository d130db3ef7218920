"""Summarise ratings: validity, agreement, and which items to drop."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

from alme_tasks.builders.review.ratings import Rating
from alme_tasks.builders.review.sets import Item, ReviewSet
from alme_tasks.common.errors import CodedWarning, summarise
from alme_tasks.common.rates import percent
from alme_tasks.stats.agreement import Agreement, gwet_ac1
from alme_tasks.stats.intervals import Observation, Rate, estimate_rate


@dataclass(frozen=True)
class RatedItem:
    item: Item
    ratings: Sequence[Rating]

    @property
    def votes(self) -> tuple[int, int]:
        """The counts of valid and of invalid verdicts."""
        valid = sum(rating.verdict == "valid" for rating in self.ratings)
        return valid, len(self.ratings) - valid

    @property
    def valid(self) -> bool:
        """Whether most raters found it valid. A tie means that it is ambiguous, so it fails."""
        return self.votes[0] > self.votes[1]

    @property
    def objections(self) -> str:
        against = [rating for rating in self.ratings if rating.verdict == "invalid"]
        said = (text for rating in against for text in (*rating.faults, rating.note) if text)
        return " ".join("; ".join(dict.fromkeys(said)).split())


class Findings:
    def __init__(self, reviewed: ReviewSet, ratings: Sequence[tuple[Item, Rating]]) -> None:
        items = {item.key: item for item, _ in ratings}
        self._unrated = sorted({key[0] for key in reviewed.items} - {key[0] for key in items})
        by_item: defaultdict[tuple[str, str], list[Rating]] = defaultdict(list)
        for item, rating in sorted(ratings, key=lambda pair: pair[1].rater):
            by_item[item.key].append(rating)
        self.judged = [RatedItem(items[key], by_item[key]) for key in sorted(items)]

    @property
    def rejected(self) -> list[RatedItem]:
        return [one for one in self.judged if not one.valid]

    @property
    def agreement(self) -> Agreement:
        return gwet_ac1([one.votes for one in self.judged])

    def validity(self, language: str | None = None) -> Rate:
        """The share of rated items that are valid. A triplet's languages are one item for n."""
        rated = (one for one in self.judged if language in (None, one.item.language))
        return estimate_rate((Observation(j.valid, j.item.id, j.item.cluster) for j in rated), 0)

    def headline(self) -> list[str]:
        """Validity, agreement, and the languages that they do not cover."""
        ac1, (low, high), observed, n = self.agreement
        if not n:
            agreement = "n/a, as no item has two raters"
        else:
            interval = "no interval" if math.isnan(low) else f"95% interval {low:.3f} to {high:.3f}"
            agreement = f"{ac1:.3f} ({interval}; n = {n:,}; raters agree on {percent(observed)})"
        lines = [f"Validity: {_rate(self.validity())}", f"Gwet's AC1: {agreement}"]
        if self._unrated:
            lines.append(f"These figures leave out {', '.join(self._unrated)}, which nobody rated")
        return lines

    def warnings(self) -> Iterator[CodedWarning]:
        """Raters whose files may be copies, and raters who left items of their page unrated."""
        shared: Counter[tuple[str, str]] = Counter()
        alike: Counter[tuple[str, str]] = Counter()
        pages: defaultdict[tuple[str, int], set[tuple[int | None, str]]] = defaultdict(set)
        for one in self.judged:
            for first, second in combinations(one.ratings, 2):
                shared[first.rater, second.rater] += 1
                alike[first.rater, second.rater] += first.marks == second.marks
            for rating in one.ratings:
                pages[rating.rater, rating.items or 0].add((rating.item, one.item.language))
        for pair, count in sorted(shared.items()):
            if alike[pair] == count > 1:
                yield CodedWarning(
                    "identical_ratings",
                    f"{' and '.join(pair)} have identical answers, verdicts and notes on all "
                    f"{count:,} items that both rated. If one began from the other's work, "
                    "agreement is overstated",
                )
        for (rater, size), rated in sorted(pages.items()):
            # A rater may have had a page for each of several languages, all of one size.
            times = Counter(number for number, _ in rated)
            most = max(times.values())
            if missing := [number for number in range(1, size + 1) if times[number] < most]:
                yield CodedWarning(
                    "partial_ratings",
                    f"{rater} left {len(missing):,} of the page's {size:,} items unrated: "
                    f"{summarise(_ranges(missing))}",
                )

    def report(self) -> str:
        sections = {
            "By language": self._by_language(),
            "By rater": self._by_rater(),
            "Rejected": (
                f"{one.item.id} ({one.item.language}) {one.objections}" for one in self.rejected
            ),
        }
        lines = [*self.headline(), *(f"Warning: {each}" for each in self.warnings())]
        for title, section in sections.items():
            if entries := [f"  {entry}".rstrip() for entry in section]:
                lines += ["", title, *entries]
        return "\n".join(lines)

    def _by_language(self) -> Iterator[str]:
        languages = sorted({one.item.language for one in self.judged})
        if len(languages) > 1:
            yield from (f"{language}: {_rate(self.validity(language))}" for language in languages)

    def _by_rater(self) -> Iterator[str]:
        tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for one in self.judged:
            for rating in one.ratings:
                tally = tallies[rating.rater]
                tally["rated"] += 1
                tally["valid"] += rating.verdict == "valid"
                tally["answered"] += bool(rating.answer)
                tally["right"] += rating.answer == one.item.answer
        for rater, tally in sorted(tallies.items()):
            line = f"{rater}: {tally['valid']:,} of {tally['rated']:,} valid"
            if tally["answered"]:
                line += f"; gave the set's answer to {tally['right']:,} of {tally['answered']:,}"
            yield line


def _ranges(numbers: Sequence[int]) -> list[str]:
    """Rising numbers, with each run of them as "3 to 7"."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    ends = ([number for _, number in run] for _, run in runs)
    return [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in ends]


def _rate(rate: Rate) -> str:
    return (
        f"{percent(rate.value)} (95% interval {percent(rate.low)} to {percent(rate.high)}; "
        f"n = {rate.n:,} in {rate.n_clusters:,} clusters)"
    )
