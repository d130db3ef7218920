"""The ratings that a review page saves."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationError

from alme_tasks.builders.review.sets import Item, ReviewSet
from alme_tasks.common.errors import InputError
from alme_tasks.common.languages import language_code
from alme_tasks.datasets.records import read_records
from alme_tasks.datasets.triplets.layouts import listed
from alme_tasks.datasets.validation import RowModel, Text, describe, refuse_rows
from alme_tasks.text.folding import fold_case_and_spacing

RATINGS_VERSION = 1
MOST_ITEMS = 2_000

FAULTS = {
    "stimuli": {
        "inaudible": "The key words cannot be made out",
        "misspoken": "The clip does not say the spoken text",
        "same_meaning": "Both texts mean the same",
        "unnatural": "The changed text is unnatural, or changes a name by mistake",
        "question": "The question is unclear, or gives the answer away",
    },
    "triplets": {
        "not_true": "The true statement is not true of the image",
        "also_true": "Another statement is true as well",
        "no_image": "It can be answered without the image",
        "wording": "The wording or the translation is wrong",
        "speech": "The speech does not say the statement",
    },
}
_COLUMNS = ("rater", "id", "verdict")
_Number = Annotated[
    Annotated[int, Field(ge=1, le=MOST_ITEMS)] | None, BeforeValidator(lambda v: v or None)
]


class Rating(RowModel):
    version: Annotated[int, Field(le=RATINGS_VERSION)]
    rater: Text
    language: Text
    id: Text
    fingerprint: Text
    verdict: Annotated[
        Literal["valid", "invalid"], BeforeValidator(lambda v: str(v).strip().lower())
    ]
    answer: str | None = None
    """What the rater chose before seeing the set's answer."""
    faults: Annotated[tuple[str, ...], BeforeValidator(lambda v: listed("faults", v or ()))] = ()
    note: str | None = None
    item: _Number = None
    """The item's number on its page. Release 1 saved neither this nor `items`."""
    items: _Number = None
    """How many items that page has."""

    @property
    def marks(self) -> tuple[object, ...]:
        """All that the rater entered."""
        return self.verdict, self.answer or None, self.faults, self.note or None


def read_ratings(files: Iterable[Path], reviewed: ReviewSet) -> list[tuple[Item, Rating]]:
    """Each rater's one rating of each item. A file that was saved twice counts once."""
    found: dict[tuple[str, tuple[str, str]], tuple[Item, Rating]] = {}
    names: dict[str, str] = {}
    for file in files:
        for item, saved in _checked(file, reviewed):
            # A rater may type their name differently on another device.
            rater = names.setdefault(fold_case_and_spacing(saved.rater), saved.rater)
            rating = saved.model_copy(update={"rater": rater})
            _, first = found.setdefault((rater, item.key), (item, rating))
            if first.verdict != rating.verdict:
                raise InputError(
                    f"{rating.rater} rated {rating.id} both valid and invalid. Give only each "
                    "rater's latest file, and have two raters use two names."
                )
    return list(found.values())


def _checked(file: Path, reviewed: ReviewSet) -> Iterator[tuple[Item, Rating]]:
    items, problems, rows = reviewed.items, [], 0
    for where, fields, problem in read_records(file, _COLUMNS):
        rows += 1
        try:
            rating = Rating.model_validate(fields)
        except ValidationError as error:
            problems.append(f"{where}: {problem or describe(error)}")
            continue
        item = items.get((language_code(rating.language), rating.id))
        if item is None:
            problems.append(f"{where}: {rating.id} is not in {reviewed.name}")
        elif item.fingerprint != rating.fingerprint:
            problems.append(f"{where}: {rating.id} has changed since it was rated")
        else:
            yield item, rating
    refuse_rows(file, problems, "Give the file that a page saved, and the set that it was made of.")
    if not rows:
        raise InputError(f"{file} has no ratings.")
