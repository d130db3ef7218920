"""`alme data describe`."""

from collections import Counter

import click

from alme_tasks.common.progress import notice
from alme_tasks.common.tables import Table


@click.command("describe")
@click.argument("dataset")
@click.option("--audio-root", help="Where Common Voice's validated.tsv gives the speakers.")
def command(dataset: str, audio_root: str | None) -> None:
    """Check every row of DATASET (demo, alme, a file or a Hugging Face dataset), and count them."""
    from alme_tasks.datasets.inventory import contents
    from alme_tasks.datasets.stimuli import load_stimuli

    stimuli = load_stimuli(dataset, audio_root, values=True)
    for warning in stimuli.warnings:
        notice(f"Warning: {warning}")
    languages = contents(stimuli)
    totals = sum((each.flip_types for each in languages.values()), Counter[str]())
    flip_types = sorted(totals)

    def counts(of: Counter[str]) -> list[str]:
        return [f"{count:,}" for count in (of.total(), *(of[name] for name in flip_types))]

    click.echo(f"{stimuli.name} ({stimuli.kind}), content hash {stimuli.content_hash}")
    rows = [
        [language, *counts(each.flip_types), f"{each.speakers:,}" if each.speakers else "unknown"]
        for language, each in languages.items()
    ]
    header = ["Language", "Stimuli", *flip_types, "Speakers"]
    click.echo(Table(header, [*rows, ["All", *counts(totals)]]))
