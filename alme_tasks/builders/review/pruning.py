"""A copy of a set without the items that raters rejected."""

from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from alme_tasks.builders.card import Card, contents_of
from alme_tasks.builders.funnel import Dropped, Funnel
from alme_tasks.builders.output import Output
from alme_tasks.builders.review.findings import Findings
from alme_tasks.builders.review.sets import Item, ReviewSet, Table
from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import digest
from alme_tasks.datasets.records import read_records
from alme_tasks.datasets.rows import STIMULUS_COLUMNS, Stimulus
from alme_tasks.datasets.value_rows import VALUE_COLUMNS

STEP = "rating"


def write_pruned(reviewed: ReviewSet, findings: Findings, output: Output) -> Card:
    """Write the set that is left. A triplet that is rejected in one language goes from all."""
    rejected = {one.item.id: one.objections for one in findings.rejected}
    kept = [item for item in reviewed.items.values() if item.id not in rejected]
    if not kept:
        raise InputError(
            f"Every item of {reviewed.name} was rejected, so there is no set to write."
        )
    rows = len({item.id for item in reviewed.items.values()})
    before = reviewed.card or Card(
        kind=reviewed.kind,
        settings={"source": reviewed.name},
        read=rows,
        losses=[],
        contents={},
        notes=[],
    )
    funnel = Funnel(["editing", STEP])
    funnel.count("editing", "removed after the build", max(before.kept - rows, 0))
    for item_id, objections in rejected.items():
        funnel.drop(item_id, Dropped(STEP, "rejected by raters", objections))
    media: dict[str, Path] = {}
    tables = {
        table.name: [
            own | _row(reviewed, item, media)
            for item, own in _with_own_fields(table)
            if item.id not in rejected
        ]
        for table in reviewed.tables
    }
    review = (
        f"A sample was rated, and its rejected items dropped. {'. '.join(findings.headline())}. "
        "Invalid items outside the sample are still here."
    )
    if any(each.code == "identical_ratings" for each in findings.warnings()):
        # A card may be published, so it names no rater.
        review += " Two raters' ratings are identical, so agreement may be overstated."
    card = before.model_copy(
        update={
            "read": before.read + max(rows - before.kept, 0),
            "losses": [*before.losses, *funnel.losses],
            "contents": contents_of((item.language, item.strata[0]) for item in kept),
            "notes": [*before.notes, review],
        }
    )
    listed = reviewed.dropped
    earlier = [row.fields for row in read_records(listed, ())] if listed and listed.exists() else []
    output.write(card, tables, media, [*earlier, *funnel.items])
    return card


def _with_own_fields(table: Table) -> Iterator[tuple[Item, dict[str, object]]]:
    """Each item with the fields of its row that the tasks pass over, such as a user's own."""
    file, of_stimuli = Path(table.source), isinstance(table.items[0].row, Stimulus)
    columns = STIMULUS_COLUMNS if of_stimuli else ("id",)
    records = read_records(file, columns, ("stimulus_id", *VALUE_COLUMNS)) if file.is_file() else ()
    by_id = {str(record.fields.get(columns[0])).strip(): record.fields for record in records}
    for item in table.items:
        fields = by_id.get(item.id, {}).items()
        yield item, {k: v for k, v in fields if _is_json(v) and not _names_a_clip(k, item)}


def _names_a_clip(column: str, item: Item) -> bool:
    """Such a column would name a file that the copy does not hold."""
    if isinstance(item.row, Stimulus):
        return column in ("audio", "audio_path")
    return column.startswith("audio")


def _is_json(value: object) -> bool:
    if isinstance(value, Mapping | list):
        return all(map(_is_json, value.values() if isinstance(value, Mapping) else value))
    return isinstance(value, str | int | float | None)


def _row(reviewed: ReviewSet, item: Item, media: dict[str, Path]) -> dict[str, object]:
    """The item's row. Its files are added to `media`."""

    def carried(named: str) -> str:
        path = PurePosixPath(named)
        inside = len(path.parts) > 1 and not Path(named).is_absolute() and ".." not in path.parts
        name = named if inside else f"media/{digest(named)[:16]}{path.suffix}"
        media[name] = reviewed.path(named)
        if not media[name].is_file():
            is_clip = isinstance(item.row, Stimulus)
            cure = "Give the --audio-root that the page was made with" if is_clip else "Put it back"
            raise InputError(
                f"{item.id}: {media[name]} does not exist, so it cannot be copied. {cure}.",
                code="missing_media",
            )
        return name

    row = item.row
    fields = row.model_dump(mode="json", exclude_defaults=True)
    if isinstance(row, Stimulus):
        if not row.question.question_text:
            del fields["question"]  # It only held the row's values.
        fields |= {"audio_path": carried(row.audio_path)} if row.audio_path else {}
        # A speaker that only Common Voice's table knew would be lost with that table.
        return fields | ({"speaker_id": item.speaker} if item.speaker else {})
    audio = {voice: list(map(carried, clips)) for voice, clips in row.audio.items()}
    return fields | {"image": carried(row.image)} | ({"audio": audio} if audio else {})
