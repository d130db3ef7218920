"""`alme build triplets`."""

from typing import Any

import click

from alme_tasks.cli.building import (
    PATH,
    announce_set,
    building_options,
    names,
    take_models,
    take_output,
)
from alme_tasks.common.errors import one_of
from alme_tasks.common.progress import notice


@click.command("triplets")
@click.argument("folder", type=PATH)
@click.option("--model", help="Sees the images, and writes and translates. Required.")
@click.option("--blind-model", help="Tries each question without its image.  [default: --model]")
@click.option("--languages", multiple=True, callback=names, help="en, ar or both.  [default: both]")
@click.option("--metadata", type=PATH, help="A table of image, country and category.")
@click.option("--tts", help="local, azure, openai/<model>, or none for no audio.")
@click.option("--voice", help="male, female or a voice's name.  [default: both male and female]")
@building_options
def command(languages: tuple[str, ...], voice: str | None, **options: Any) -> None:
    """Build contrastive triplets from the images in FOLDER."""
    from alme_tasks.audio.synthesis.core import GENDERS
    from alme_tasks.builders.triplets.build import TripletRecipe, build_triplets
    from alme_tasks.datasets.triplets.language import LANGUAGES

    output, models = take_output(options), take_models(options)
    languages = tuple(one_of("--languages", name, LANGUAGES) for name in languages) or LANGUAGES
    recipe = TripletRecipe(languages=languages, voices=(voice,) if voice else GENDERS, **options)
    card = build_triplets(recipe, models, output)
    click.echo(card.summary())
    if output is None:
        # A question, three guesses, the statements, and a translation.
        requests = card.kept * (5 + ("ar" in languages))
        notice(f"Nothing was written. It takes at most {requests:,} model requests.")
    else:
        announce_set(card, output, "mena")
