"""A built set's card: `card.json` for programs, and the same as `README.md` for people."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from alme_tasks.builders.deaf_rules import GUESSABLE
from alme_tasks.builders.funnel import REQUEST_FAILED, Loss
from alme_tasks.scorers.outputs import as_text

CARD_FILE = "card.json"


class Card(BaseModel, frozen=True):
    format: Literal["alme-card"] = "alme-card"
    version: Literal[1] = 1
    kind: Literal["stimuli", "triplets"]
    settings: dict[str, str | int | float]
    read: int
    """Rows or images that were read: those kept, and those in `losses`."""
    losses: list[Loss]
    contents: dict[str, dict[str, int]]
    """Rows by language, and within it by flip type or by category."""
    notes: list[str]
    files: list[str] = []
    """The folder's own entries, which are all that a later build may replace."""
    deaf_rules: dict[str, dict[str, float]] = {}
    """By language, the share of the stimuli as built that each rule gets right with no audio."""

    @property
    def kept(self) -> int:
        return self.read - sum(loss.dropped for loss in self.losses)

    def summary(self) -> str:
        """The counts, for a terminal."""
        lines = [f"{self.read:>11,}  read"]
        lines += [f"{-loss.dropped:>11,}  {loss.step}: {loss.reason}" for loss in self.losses]
        lines.append(f"{self.kept:>11,}  {self.kind}")
        if any(loss.reason == REQUEST_FAILED for loss in self.losses):
            lines.append("To send the failed requests again, run this again with --overwrite.")
        return "\n".join(lines)

    def guessing(self) -> list[str]:
        """What the deaf rules score, with a warning where that is far from chance."""
        lines = [
            f"{language}, picking a choice with no audio: "
            + ", ".join(f"the {rule} one scores {share:.0%}" for rule, share in shares.items())
            + "."
            for language, shares in self.deaf_rules.items()
        ]
        guessable = [
            language
            for language, shares in self.deaf_rules.items()
            if any(not 1 - GUESSABLE <= share <= GUESSABLE for share in shares.values())
        ]
        if guessable:
            cure = "Add more stimuli" if "balanced" in self.settings else "Build with --balanced"
            lines.append(
                f"Warning: in {', '.join(guessable)}, a rule or its opposite scores over "
                f"{GUESSABLE:.0%}, so a model may look right without listening. {cure}."
            )
        return lines

    def markdown(self) -> str:
        groups = sorted({group for counts in self.contents.values() for group in counts})
        contents: Iterator[Sequence[str | int]] = (
            [language, *(counts.get(group, 0) for group in groups), sum(counts.values())]
            for language, counts in self.contents.items()
        )
        sections = [
            f"# {self.kept:,} {self.kind}, built with alme-tasks",
            "\n".join(f"- {as_text(note)}" for note in self.notes),
            "## Contents",
            _table(["Language", *groups, "All"], contents),
            *self._guessing_section(),
            "## What each step dropped",
            _table(["Step", "Why", "Dropped", "Left"], self._funnel_rows()),
            "`dropped.jsonl` names the items that were dropped for a fault of their own.",
            "## Settings",
            _table(["Setting", "Value"], ([k, str(v)] for k, v in self.settings.items())),
        ]
        return "\n\n".join(sections) + "\n"

    def _guessing_section(self) -> Iterator[str]:
        if self.deaf_rules:
            yield "## Deaf rules, on the set as built"
            yield "\n".join(f"- {as_text(line)}" for line in self.guessing())
            yield (
                "Chance is 50%, and a tie counts as half. The more frequent choice is the one "
                "whose words are commoner in the other sentences that were selected, and the "
                "rounder is 50 beside 15 or 49. These figures are over all flip types: one type "
                "alone may be guessed, as added negations can by length. A model may also guess "
                "from the sense of a sentence, which no rule here measures."
            )

    def _funnel_rows(self) -> Iterator[Sequence[str | int]]:
        left = self.read
        yield "read", "", "", left
        for loss in self.losses:
            left -= loss.dropped
            yield loss.step, loss.reason, loss.dropped, left


def read_card(folder: Path) -> Card | None:
    """The folder's card, or None unless a build wrote one there."""
    try:
        return Card.model_validate_json((folder / CARD_FILE).read_bytes())
    except (OSError, ValidationError):
        return None


def contents_of(rows: Iterable[tuple[str, str]]) -> dict[str, dict[str, int]]:
    """A card's `contents`, from each row's language and group."""
    contents: dict[str, dict[str, int]] = {}
    for (language, group), members in groupby(sorted(rows)):
        contents.setdefault(language, {})[group] = len(list(members))
    return contents


def _table(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> str:
    lines: list[Sequence[str | int]] = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value: str | int) -> str:
    return f"{value:,}" if isinstance(value, int) else as_text(value)
