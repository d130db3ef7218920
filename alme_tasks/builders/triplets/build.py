"""Build a set for `mena` from a folder of images."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from alme_tasks.builders.card import Card, contents_of
from alme_tasks.builders.funnel import Dropped, Funnel
from alme_tasks.builders.model_client import ModelClient, ModelOptions, prompt_hash
from alme_tasks.builders.output import Output
from alme_tasks.builders.positions import even_positions
from alme_tasks.builders.triplets.pictures import (
    ImageMetadata,
    Picture,
    distinct_pictures,
    image_files,
    read_metadata,
)
from alme_tasks.builders.triplets.writing import BLIND_STEP, ImageQuestion, TripletWriter
from alme_tasks.builders.voicing import Voicer, voicer
from alme_tasks.builders.worker_pool import WorkerPool
from alme_tasks.common.errors import InputError
from alme_tasks.datasets.triplets import Triplet
from alme_tasks.datasets.triplets.sources import triplets_file
from alme_tasks.providers.capabilities import check_provider

STEPS = ("reading", "duplicates", "question", BLIND_STEP, "statements", "translation", "voicing")
NO_CATEGORY = "no category"


@dataclass(frozen=True)
class TripletRecipe:
    folder: Path
    languages: Sequence[str] = ("en", "ar")
    voices: Sequence[str] = ("male", "female")
    metadata: Path | None = None
    blind_model: str | None = None
    tts: str | None = None
    seed: int = 0


class _BuiltTriplet(NamedTuple):
    picture: Picture
    question: ImageQuestion
    statements: Mapping[str, Sequence[str]]
    """By language, in the order of the question's options."""
    clips: Mapping[tuple[str, str], Sequence[Path]]
    """By language and voice, in the same order."""


def build_triplets(recipe: TripletRecipe, models: ModelOptions, output: Output | None) -> Card:
    """Build a set, and return its card. With no `output`, stop before the first request."""
    if output:
        output.check(*filter(None, (recipe.folder, recipe.metadata)))
    files = image_files(recipe.folder, output.folder if output else None)
    about = read_metadata(recipe.metadata, files) if recipe.metadata else {}
    builder = _TripletBuilder.of(recipe, models)
    funnel = Funnel(STEPS)
    made = []
    with WorkerPool(models.max_connections) as pool:
        pictures = distinct_pictures(files, pool, funnel)
        if output is None:
            return _card(builder, funnel, {})
        for picture, result in zip(
            pictures, pool.map(pictures, builder.make, "Making triplets"), strict=True
        ):
            if isinstance(result, Dropped):
                funnel.drop(picture.name, result)
            else:
                made.append(result)
    if not made:
        raise funnel.nothing_left("Check the images, or use a stronger model.")
    tables: dict[str, list[dict[str, object]]] = {language: [] for language in recipe.languages}
    media: dict[str, Path] = {}
    for one, order in _balanced(made, recipe.seed):
        for language, rows in tables.items():
            rows.append(_row(one, order, language, about.get(one.picture.name), media))
    card = _card(builder, funnel, tables)
    named = {triplets_file(language): rows for language, rows in tables.items()}
    output.write(card, named, media, funnel.items)
    return card


@dataclass(frozen=True)
class _TripletBuilder:
    recipe: TripletRecipe
    author: TripletWriter
    voicer: Voicer | None

    @classmethod
    def of(cls, recipe: TripletRecipe, models: ModelOptions) -> "_TripletBuilder":
        """Refuses a model that cannot see and a voice that does not exist."""
        if not models.model:
            raise InputError("Triplets are written by a model that sees images. Set --model.")
        writer = ModelClient(models.model, models)
        check_provider(writer.model, audio=False, images=True)
        other = recipe.blind_model not in (None, models.model)
        author = TripletWriter(
            writer, ModelClient(str(recipe.blind_model), models) if other else writer
        )
        if voicing := voicer(recipe.tts):
            for language in recipe.languages:
                for voice in recipe.voices:
                    voicing.engine.voice_for(language, recipe.seed, "", voice)
        return cls(recipe, author, voicing)

    async def make(self, picture: Picture) -> _BuiltTriplet:
        """An item that fails in one language is dropped from all, so that they stay parallel."""
        question = await self.author.question(picture.path)
        english = await self.author.statements(question)
        statements = {
            language: english
            if language == "en"
            else await self.author.translate(english, language)
            for language in self.recipe.languages
        }
        clips: dict[tuple[str, str], Sequence[Path]] = {}
        if self.voicer:
            for language, three in statements.items():
                for voice in self.recipe.voices:
                    # One voice says all three, so that it gives no label away.
                    name = self.voicer.engine.voice_for(
                        language, self.recipe.seed, picture.id, voice
                    )
                    clips[language, voice] = [
                        await self.voicer.speak(text, language, name) for text in three
                    ]
        return _BuiltTriplet(picture, question, statements, clips)


def _balanced(
    made: Sequence[_BuiltTriplet], seed: int
) -> Iterator[tuple[_BuiltTriplet, list[int]]]:
    """Each item with an order of its options, so that the true one is in each position as often."""
    position = even_positions({one.picture.id: () for one in made}, 3, seed)
    for one in made:
        yield one, [(one.question.correct + at - position[one.picture.id]) % 3 for at in range(3)]


def _row(
    one: _BuiltTriplet,
    order: Sequence[int],
    language: str,
    about: ImageMetadata | None,
    media: dict[str, Path],
) -> dict[str, object]:
    """A row. Its image and clips are added to `media`."""
    picture = one.picture
    image = f"images/{picture.id}{picture.path.suffix.lower()}"
    media[image] = picture.path
    audio = {}
    for number, ((spoken_in, voice), clips) in enumerate(one.clips.items()):
        if spoken_in == language:
            audio[voice] = [f"clips/{picture.id}_{language}{number}_{at}.wav" for at in range(3)]
            media.update(zip(audio[voice], (clips[option] for option in order), strict=True))
    triplet = Triplet.model_validate(
        {
            "id": picture.id,
            "image": image,
            "statements": [one.statements[language][option] for option in order],
            "labels": [option == one.question.correct for option in order],
            "audio": audio,
            **(about.model_dump(exclude={"image"}) if about else {}),
        }
    )
    extras = {"question": one.question.text, "source": picture.name}
    return triplet.model_dump(mode="json", exclude_defaults=True) | extras


def _card(
    builder: _TripletBuilder, funnel: Funnel, tables: Mapping[str, Sequence[Mapping[str, object]]]
) -> Card:
    voices = ", ".join(builder.recipe.voices)
    return Card(
        kind="triplets",
        settings={
            "source": builder.recipe.folder.resolve().name,
            "questions": builder.author.writer.credit,
            BLIND_STEP: builder.author.guesser.credit,
            "prompts": prompt_hash(),
            "tts": f"{builder.voicer.engine.name} ({voices})" if builder.voicer else "none",
            "seed": builder.recipe.seed,
        },
        read=funnel.read,
        losses=funnel.losses,
        contents=contents_of(
            (language.upper(), str(row.get("category", NO_CATEGORY)))
            for language, rows in tables.items()
            for row in rows
        ),
        notes=[
            "Statements, labels and translations are model-labelled, and any speech is synthetic.",
            "The model that wrote them has an advantage on this set. Images keep their licences.",
        ],
    )
