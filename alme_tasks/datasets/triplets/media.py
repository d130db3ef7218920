"""Find and check each triplet's image and speech, before the first request."""

from typing import NamedTuple

from alme_tasks.audio.synthesis import synthesiser
from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import draw
from alme_tasks.datasets.clips import Clip, check_clips
from alme_tasks.datasets.images import CheckedImage, check_images
from alme_tasks.datasets.triplets.rows import Triplet
from alme_tasks.datasets.triplets.sets import TripletSet


class Spoken(NamedTuple):
    """A triplet's speech. One voice says all three, so that the voice gives no label away."""

    voice: str
    clips: tuple[Clip, ...] = ()
    tts: str | None = None
    """The engine that speaks when the sample runs, where the set has no clips."""


def triplet_images(triplets: TripletSet) -> dict[str, CheckedImage]:
    """Each triplet's checked image, by id."""
    checked = check_images(triplets.root / row.image for row in triplets.rows)
    found = {row.id: checked[triplets.root / row.image] for row in triplets.rows}
    problems = {row_id: image for row_id, image in found.items() if isinstance(image, str)}
    triplets.refuse(problems, f"A relative image is looked for under {triplets.root}.")
    return {row_id: image for row_id, image in found.items() if not isinstance(image, str)}


def triplet_speech(
    triplets: TripletSet, tts: str | None, voice: str | None, seed: int
) -> dict[str, Spoken]:
    """Each triplet's speech, by id: the set's own, unless it has none or `tts` is set."""
    if tts or not any(row.audio for row in triplets.rows):
        return _synthetic(triplets, tts, voice, seed)
    return _recorded(triplets, _own_voices(triplets, voice, seed))


def _synthetic(
    triplets: TripletSet, tts: str | None, voice: str | None, seed: int
) -> dict[str, Spoken]:
    engine, spoken, problems = synthesiser(tts), {}, {}
    for row in triplets.rows:
        name = engine.voice_for(triplets.language, seed, row.id, voice)
        spoken[row.id] = Spoken(name, tts=engine.name)
        try:
            for statement in row.statements:
                engine.clip_path(statement, triplets.language, name)
        except InputError as unspeakable:
            problems[row.id] = str(unspeakable).rstrip(".")
    triplets.refuse(problems, "")
    return spoken


def _own_voices(triplets: TripletSet, voice: str | None, seed: int) -> dict[str, str]:
    def voices(row: Triplet) -> list[str]:
        return sorted(name for name in row.audio if not voice or name.lower() == voice.lower())

    present = ", ".join(sorted({name for row in triplets.rows for name in row.audio}))
    to_synthesise = "To synthesise every statement, set tts, such as -T tts=local."
    lacking = [row.id for row in triplets.rows if not voices(row)]
    if len(lacking) == len(triplets.rows):
        raise InputError(
            f"voice={voice!r} is not among the voices of {triplets.name}. "
            f"Use one of: {present}. {to_synthesise}"
        )
    problem = f"has no audio in the voice {voice}" if voice else "has no audio, as other rows do"
    triplets.refuse(dict.fromkeys(lacking, problem), to_synthesise)
    return {
        row.id: voices(row)[draw(seed, "voice", row.id) % len(voices(row))] for row in triplets.rows
    }


def _recorded(triplets: TripletSet, voices: dict[str, str]) -> dict[str, Spoken]:
    paths = {
        row.id: [triplets.root / clip for clip in row.audio[voices[row.id]]]
        for row in triplets.rows
    }
    checked = check_clips(path for three in paths.values() for path in three)
    spoken, problems = {}, {}
    for row_id, three in paths.items():
        found = [checked[path] for path in three]
        spoken[row_id] = Spoken(voices[row_id], tuple(c for c in found if isinstance(c, Clip)))
        if faults := [fault for fault in found if isinstance(fault, str)]:
            problems[row_id] = faults[0]
    triplets.refuse(problems, f"A relative clip is looked for under {triplets.root}.")
    return spoken
