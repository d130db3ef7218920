"""A stratified sample of a set, as one HTML file that needs no server and no network."""

import base64
import io
import math
from collections.abc import Sequence
from pathlib import Path

import regex
import soundfile
from jinja2 import Environment, PackageLoader, StrictUndefined
from rapidfuzz.distance import Postfix, Prefix

from alme_tasks.audio.decode import SAMPLE_RATE, WHOLE, Segment, decode
from alme_tasks.builders.review.ratings import FAULTS, MOST_ITEMS, RATINGS_VERSION
from alme_tasks.builders.review.sets import Item, ReviewSet
from alme_tasks.common.errors import InputError
from alme_tasks.common.languages import language_code
from alme_tasks.common.paths import written_whole
from alme_tasks.common.progress import progress_bar
from alme_tasks.common.seeding import digest, draw
from alme_tasks.datasets.images import upright_image
from alme_tasks.datasets.order import fair_order
from alme_tasks.datasets.rows import Stimulus
from alme_tasks.datasets.triplets import Triplet
from alme_tasks.datasets.value_rows import ValueStimulus

STIMULI_A_LANGUAGE = 40  # as in the ALME paper
TRIPLET_SHARE = 0.15  # as in the triplets' paper
_IMAGE_BOX = (900, 900)
_TOKEN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\w'’]+|.", regex.DOTALL)


def sample_items(
    reviewed: ReviewSet, languages: Sequence[str], size: int | None, seed: int
) -> list[Item]:
    """A sample with the set's own proportions, so that its validity estimates the set's."""
    items = list(reviewed.items.values())
    present = {item.language for item in items}
    wanted = set(map(language_code, languages)) or present
    if not wanted <= present:
        raise InputError(f"Set --languages to some of: {', '.join(sorted(present)).lower()}.")
    items = [item for item in items if item.language in wanted]
    if size is None:
        share = math.ceil(TRIPLET_SHARE * len(items)) if reviewed.kind == "triplets" else 0
        size = min(max(STIMULI_A_LANGUAGE * len(wanted), share), MOST_ITEMS)
    ordered = fair_order(
        items,
        # Not the tasks' own order, or `--limit` would run just the items that were checked.
        draw(seed, "review"),
        lambda item: digest(item.key),
        [lambda item: item.language, lambda item: item.strata[0], lambda item: item.strata[1]],
    )
    return sorted(ordered[:size], key=lambda item: item.language)


def write_page(reviewed: ReviewSet, items: Sequence[Item], file: Path, overwrite: bool) -> None:
    """Write the page, with its clips and images inside it."""
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--output {file} must end in .html.")
    if file.exists() and not overwrite:
        raise InputError(f"{file} exists. Name a new file, or add --overwrite.")
    with progress_bar() as bar:
        shown = [_shown(reviewed, item) for item in bar.track(items, description="Embedding")]
    templates = Environment(
        loader=PackageLoader(__name__, "assets"), autoescape=True, undefined=StrictUndefined
    )
    review = {
        "id": digest([(item.key, item.fingerprint) for item in items])[:16],
        "version": RATINGS_VERSION,
        "items": shown,
    }
    page = templates.get_template("page.html")
    with written_whole(file) as scratch:
        page.stream(
            name=reviewed.name, kind=reviewed.kind, faults=FAULTS[reviewed.kind], review=review
        ).dump(str(scratch), encoding="utf-8")


def _shown(reviewed: ReviewSet, item: Item) -> dict[str, object]:
    row = item.row
    try:
        own = _stimulus(reviewed, row) if isinstance(row, Stimulus) else _triplet(reviewed, row)
    except InputError as error:
        # Leaving it out would make the sample look better than the set.
        root = "Check --audio-root, or mend" if isinstance(row, Stimulus) else "Mend"
        raise InputError(
            f"{item.id}: {str(error).rstrip('.')}. {root} or remove its row."
        ) from None
    return own | {
        "id": item.id,
        "language": item.language,
        "fingerprint": item.fingerprint,
        "options": item.options,
        "answer": item.answer,
    }


def _stimulus(reviewed: ReviewSet, row: Stimulus) -> dict[str, object]:
    slot = f" ({row.slot})" if isinstance(row, ValueStimulus) and row.slot else ""
    return {
        "question": row.question.question_text or f"Which of these is said?{slot}",
        "clip": row.audio_path and _audio_uri(reviewed.path(row.audio_path), row.segment),
        "texts": _split_at_change(row.ref_text, row.conflict_text),
    }


def _triplet(reviewed: ReviewSet, row: Triplet) -> dict[str, object]:
    image, jpeg = upright_image(reviewed.path(row.image)), io.BytesIO()
    image.thumbnail(_IMAGE_BOX)
    image.save(jpeg, "JPEG", quality=80)
    voices = sorted(row.audio)
    clips = row.audio[voices[draw(0, "voice", row.id) % len(voices)]] if voices else ()
    return {
        "image": _uri("image/jpeg", jpeg),
        "clips": [_audio_uri(reviewed.path(clip)) for clip in clips],
    }


def _split_at_change(*texts: str) -> list[list[str]]:
    """Each text as what comes before the words that differ, those words, and what follows."""
    tokens = [_TOKEN.findall(text) for text in texts]
    start = Prefix.similarity(*tokens)
    tail = Postfix.similarity(*(each[start:] for each in tokens))
    parts = (
        (each[:start], each[start : len(each) - tail], each[len(each) - tail :]) for each in tokens
    )
    return [["".join(part) for part in three] for three in parts]


def _audio_uri(clip: Path, segment: Segment = WHOLE) -> str:
    """What a model hears, 16 kHz mono, as MP3: every browser plays it, at a tenth of the size."""
    mp3 = io.BytesIO()
    soundfile.write(mp3, decode(clip, *segment).clip(-1, 1), SAMPLE_RATE, format="MP3")
    return _uri("audio/mpeg", mp3)


def _uri(media_type: str, content: io.BytesIO) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content.getvalue()).decode()}"
