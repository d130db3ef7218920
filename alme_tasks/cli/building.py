"""Options that the builders share."""

import shlex
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import notice

if TYPE_CHECKING:
    from alme_tasks.builders.card import Card
    from alme_tasks.builders.model_client import ModelOptions
    from alme_tasks.builders.output import Output

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)
_MODEL_OPTIONS = ("model", "model_base_url", "max_connections", "max_retries", "max_tokens")


def names(
    _context: click.Context, _option: click.Parameter, typed: Iterable[str]
) -> tuple[str, ...]:
    """The values of an option that may be repeated or joined by commas, in lower case."""
    values = (name.strip().lower() for each in typed for name in each.split(","))
    return tuple(dict.fromkeys(filter(None, values)))


def building_options(command: F) -> F:
    """Add where the set goes, and Inspect's flags for the model."""
    count = click.IntRange(1)
    options = [
        click.option("--output", type=PATH, help="A new folder for the set."),
        click.option("--overwrite", is_flag=True, help="Replace an earlier build there."),
        click.option("--dry-run", is_flag=True, help="Count only: no request, and no output."),
        click.option("--seed", default=0, show_default=True, help="Fixes every choice."),
        click.option("--model-base-url", help="The address of --model."),
        click.option("-M", "model_args", multiple=True, help="An arg of --model, as key=value."),
        click.option(
            "--max-connections", type=click.IntRange(1, 256), default=10, show_default=True
        ),
        click.option("--max-retries", type=click.IntRange(0), default=5, show_default=True),
        click.option("--max-tokens", type=count, help="Raise it if a model's replies are cut off."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def take_models(options: dict[str, Any]) -> "ModelOptions":
    """Take the model's flags out of a command's options."""
    from dotenv import find_dotenv, load_dotenv

    from alme_tasks.builders.model_client import ModelOptions
    from alme_tasks.providers.loading import key_values

    load_dotenv(find_dotenv(usecwd=True))  # A voice needs its key even where there is no model.
    model_args = key_values("-M", options.pop("model_args"))
    return ModelOptions(
        model_args=model_args, **{name: options.pop(name) for name in _MODEL_OPTIONS}
    )


def take_output(options: dict[str, Any]) -> "Output | None":
    """Take the output's flags out of a command's options. None is a dry run."""
    from alme_tasks.builders.output import Output

    folder, overwrite = options.pop("output"), options.pop("overwrite")
    if options.pop("dry_run"):
        return None
    if folder is None:
        raise InputError("Name a new folder for the set with --output, or add --dry-run.")
    return Output(folder, overwrite)


def announce_set(card: "Card", output: "Output", study: str) -> None:
    """Give a built set's notes, and the command that runs it."""
    dataset = shlex.quote(str(output.folder))
    notice("\n".join(card.notes))
    notice(f"Next: alme run {study} --model MODEL -T dataset={dataset}")
