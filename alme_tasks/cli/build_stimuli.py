"""`alme build stimuli`."""

from collections.abc import Callable
from typing import Any

import click

from alme_tasks.builders.stimuli.recipe import StimuliRecipe
from alme_tasks.cli.building import (
    PATH,
    F,
    announce_set,
    building_options,
    names,
    take_models,
    take_output,
)
from alme_tasks.common.progress import notice


def _limit(name: str, least: int, help: str) -> Callable[[F], F]:
    default = getattr(StimuliRecipe, name.replace("-", "_"))
    kind = click.FloatRange(least) if isinstance(default, float) else click.IntRange(least)
    return click.option(f"--{name}", type=kind, default=default, show_default=True, help=help)


@click.command("stimuli")
@click.argument("source", type=PATH)
@click.option("--languages", "--language", multiple=True, callback=names, help="Such as en,de.")
@click.option(
    "--flip-types",
    multiple=True,
    callback=names,
    help="Only these, such as time_swap. `values` is digit strings, amounts, dates and names; "
    "`asr_error` is your recogniser's errors.",
)
@click.option("--balanced", is_flag=True, help="Even out what can be guessed with no audio.")
@click.option("--channel", type=click.IntRange(0), help="In calls: the caller's channel, from 0.")
@click.option("--speaker", help="In calls: the caller's label in the transcripts.")
@click.option("--asr", help="Such as whisper/base: confirms key words, and transcribes if need be.")
@_limit("min-confidence", 0, "Of a key word, where its transcript gives one.")
@click.option("--model", help="Writes the questions.  [default: none, and gaps to fill]")
@click.option("--review-model", help="Reviews the questions.  [default: --model]")
@_limit("target", 1, "Stimuli for each language and flip type.")
@_limit("per-speaker", 1, "The most stimuli of one speaker in a language.")
@_limit("min-seconds", 0, "Of a recording.")
@_limit("max-seconds", 0, "Of a recording.")
@_limit("min-words", 1, "In Japanese and Chinese, as an analyser counts them.")
@_limit("max-words", 1, "Likewise.")
@_limit("min-up-votes", 0, "In Common Voice.")
@_limit("max-down-votes", 0, "In Common Voice.")
@click.option("--rules", type=PATH, help="Your own terms or language, as for `alme build flips`.")
@click.option("--audio-root", type=PATH, help="Where a manifest's paths start, if not beside it.")
@click.option("--tts", help="For sentences: local, azure, openai/<model>, or none for no audio.")
@click.option("--voice", help="For sentences: male, female or a voice's name.")
@building_options
def command(**options: Any) -> None:
    """Build a conflict set from SOURCE: a recording or a folder of calls, a manifest of clips
    and transcripts, a Common Voice folder, or a .txt file of sentences to voice."""
    from alme_tasks.builders.stimuli.build import build_stimuli

    output, models = take_output(options), take_models(options)
    recipe = StimuliRecipe(**options)
    card = build_stimuli(recipe, models, output)
    click.echo(card.summary())
    notice("\n".join(card.guessing()))
    if output is None:
        requests = card.kept * (bool(models.model) + bool(models.model or recipe.review_model))
        notice(f"Nothing was written. It takes {requests:,} model requests if none is rejected.")
    else:
        announce_set(card, output, "listening")
