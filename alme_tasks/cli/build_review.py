"""`alme build review`."""

import shlex
from pathlib import Path

import click

from alme_tasks.cli.building import PATH, names
from alme_tasks.common.progress import notice

_audio_root = click.option("--audio-root", help="The folder that audio_path is relative to.")


@click.group("review")
def command() -> None:
    """Have people rate a sample of a set, and drop what they reject."""


@command.command()
@click.argument("dataset")
@click.option("--output", type=PATH, required=True, help="The HTML file to write.")
@click.option("--overwrite", is_flag=True, help="Replace that file.")
@click.option(
    "--sample",
    type=click.IntRange(1, 2_000),
    help="Items to rate.  [default: 40 a language, or 15% of triplets if that is more]",
)
@click.option("--languages", multiple=True, callback=names, help="Only these, such as en,de.")
@click.option("--seed", default=0, show_default=True, help="Fixes the sample.")
@_audio_root
def page(
    dataset: str,
    output: Path,
    overwrite: bool,
    sample: int | None,
    languages: tuple[str, ...],
    seed: int,
    audio_root: str | None,
) -> None:
    """Write a stratified sample of DATASET as an offline page, to send to each rater."""
    from alme_tasks.builders.review.page import sample_items, write_page
    from alme_tasks.builders.review.sets import open_set

    reviewed = open_set(dataset, audio_root)
    items = sample_items(reviewed, languages, sample, seed)
    write_page(reviewed, items, output, overwrite)
    click.echo(f"{output}: {len(items):,} of {len(reviewed.items):,} items")
    root = f" --audio-root {shlex.quote(audio_root)}" if audio_root else ""
    notice(f"Next: alme build review read {shlex.quote(dataset)} ratings-*.jsonl{root}")


@command.command()
@click.argument("dataset")
@click.argument("ratings", nargs=-1, required=True, type=PATH)
@click.option("--output", type=PATH, help="A new folder, for the set without its rejected items.")
@click.option("--overwrite", is_flag=True, help="Replace an earlier build there.")
@_audio_root
def read(
    dataset: str,
    ratings: tuple[Path, ...],
    output: Path | None,
    overwrite: bool,
    audio_root: str | None,
) -> None:
    """Give validity and agreement from the RATINGS files that a page of DATASET saved."""
    from alme_tasks.builders.output import Output
    from alme_tasks.builders.review.findings import Findings
    from alme_tasks.builders.review.pruning import write_pruned
    from alme_tasks.builders.review.ratings import read_ratings
    from alme_tasks.builders.review.sets import open_set

    if output:
        Output(output, overwrite).check(*map(Path, filter(None, (dataset, audio_root))), *ratings)
    reviewed = open_set(dataset, audio_root)
    findings = Findings(reviewed, read_ratings(ratings, reviewed))
    click.echo(findings.report())
    if output:
        card = write_pruned(reviewed, findings, Output(output, overwrite))
        notice(f"{output} has the {card.kept:,} {card.kind} that are left.")
    elif findings.rejected:
        notice("To write the set without the rejected items, add --output FOLDER.")
