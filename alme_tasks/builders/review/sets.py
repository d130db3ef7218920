"""Load a set of stimuli or of triplets as items to be rated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from alme_tasks.builders.card import Card, read_card
from alme_tasks.builders.output import DROPPED_FILE
from alme_tasks.builders.triplets.build import NO_CATEGORY
from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import digest, draw
from alme_tasks.datasets.clips import find_file
from alme_tasks.datasets.rows import Stimulus
from alme_tasks.datasets.speech import speakers
from alme_tasks.datasets.stimuli import STIMULI_FILE, load_stimuli
from alme_tasks.datasets.triplets import Triplet, load_triplets
from alme_tasks.datasets.triplets.sources import triplets_file


@dataclass(frozen=True)
class Item:
    """One row, to be rated."""

    id: str
    language: str
    strata: tuple[str, str]
    """Within the language: the flip type, or the category and the country."""
    options: Sequence[str]
    answer: str
    row: Stimulus | Triplet
    speaker: str | None = None

    @property
    def cluster(self) -> str:
        return f"speaker:{self.speaker}" if self.speaker else f"item:{self.id}"

    @property
    def key(self) -> tuple[str, str]:
        """The item's language and id, since a triplet has one id in all its languages."""
        return self.language, self.id

    @property
    def fingerprint(self) -> str:
        """A hash of the wording, so that a rating cannot pass to a row that was rewritten."""
        worded = {"ref_text", "conflict_text", "question", "statements", "labels"}
        return digest(self.row.model_dump(include=worded))[:16]


@dataclass(frozen=True)
class Table:
    """One file's items."""

    name: str
    """The name of the file in a built set."""
    source: str
    root: Path | None
    items: Sequence[Item]


@dataclass(frozen=True)
class ReviewSet:
    name: str
    kind: Literal["stimuli", "triplets"]
    tables: Sequence[Table]
    card: Card | None = None
    dropped: Path | None = None
    """The build's list of dropped items."""

    @property
    def items(self) -> Mapping[tuple[str, str], Item]:
        return {item.key: item for table in self.tables for item in table.items}

    def path(self, named: str) -> Path:
        """Where the clip or the image is that a row names. The tables share one root."""
        root = self.tables[0].root
        if root is None:
            raise InputError("Say where Common Voice is, with --audio-root or ALME_CV_ROOT.")
        return find_file(root / named)


def open_set(dataset: str, audio_root: str | None = None) -> ReviewSet:
    """A built set's folder, or anything that a task takes as its `dataset`."""
    named = Path(dataset)
    folder = named if named.is_dir() else named.parent
    card = read_card(folder)
    if card and (named == folder or named.name in card.files):
        # A file of a built set stands for the set, whose languages are reviewed together.
        if card.kind == "stimuli":
            tables = [_stimuli(str(folder / STIMULI_FILE), audio_root or str(folder))]
        else:
            tables = [
                _triplets(str(folder / triplets_file(code.lower()))) for code in card.contents
            ]
        return ReviewSet(folder.resolve().name, card.kind, tables, card, folder / DROPPED_FILE)
    try:
        return ReviewSet(named.name, "stimuli", [_stimuli(dataset, audio_root)])
    except InputError as not_stimuli:
        try:
            return ReviewSet(named.name, "triplets", [_triplets(dataset)])
        except InputError as not_triplets:
            same = not named.exists() or str(not_stimuli) == str(not_triplets)
            both = f"As stimuli: {not_stimuli} As triplets: {not_triplets}"
            raise InputError(str(not_stimuli) if same else both) from None


def _stimuli(dataset: str, audio_root: str | None) -> Table:
    try:
        stimuli = load_stimuli(dataset, audio_root)
    except InputError as error:
        if error.code != "no_question":
            raise
        stimuli = load_stimuli(dataset, audio_root, values=True)
    known = speakers(stimuli)
    items = [
        Item(
            id=row.stimulus_id,
            language=row.language,
            strata=(row.question.flip_type, ""),
            speaker=known.get(row.stimulus_id),
            options=_options(row),
            answer=row.question.correct_answer,
            row=row,
        )
        for row in stimuli.rows
    ]
    return Table(STIMULI_FILE, stimuli.source, stimuli.audio_root, items)


def _options(row: Stimulus) -> Sequence[str]:
    """A row of values has the said one first, which would give it away."""
    swap = not row.question.question_text and draw(0, "options", row.stimulus_id) % 2
    return row.question.choices[::-1] if swap else row.question.choices


def _triplets(dataset: str) -> Table:
    triplets = load_triplets(dataset)
    if triplets.blind:
        raise InputError(f"{triplets.name} has no labels to review.")
    items = [
        Item(
            id=row.id,
            language=triplets.language.upper(),
            strata=(row.category or NO_CATEGORY, row.country or ""),
            options=row.statements,
            answer=row.statements[row.labels.index(True)],
            row=row,
        )
        for row in triplets.rows
        if row.labels
    ]
    return Table(triplets_file(triplets.language), triplets.source, triplets.root, items)
