"""`alme data check`."""

import click

from alme_tasks.common.errors import summarise
from alme_tasks.common.progress import notice
from alme_tasks.common.tables import Table


@click.command("check")
@click.argument("audio_root", required=False)
@click.option("--dataset", default="alme", show_default=True, help="The stimuli to check for.")
@click.option("--languages", help="Only these, such as en,de. Each must then be complete.")
def command(audio_root: str | None, dataset: str, languages: str | None) -> None:
    """Check the clips under AUDIO_ROOT, such as a Common Voice folder, language by language.

    A language with no clips at all is passed over. Exit 1 means that one has only some of its
    clips, or that none is complete.
    """
    from alme_tasks.datasets.inventory import coverage
    from alme_tasks.datasets.stimuli import load_stimuli

    stimuli = load_stimuli(dataset, audio_root, values=True)
    found = coverage(stimuli.select(languages.split(",") if languages else (), ()))
    rows = [
        [language, f"{each.stimuli:,}", f"{each.usable:,}", f"{each.seconds / 3600:.2f}"]
        for language, each in found.items()
    ]
    click.echo(Table(["Language", "Stimuli", "Usable clips", "Hours"], rows))
    for language, each in found.items():
        for warning in each.warnings:
            notice(f"Warning: {language}: {warning}")
    complete = [language for language, each in found.items() if not each.problems]
    faulty = [
        language
        for language, each in found.items()
        if each.problems and (each.usable or languages or not complete)
    ]
    for language in faulty:
        click.echo(f"{language} cannot run: {summarise(found[language].problems)}.")
    if faulty:
        click.echo(stimuli.where_clips_are_sought)
    if complete:
        click.echo(f"Ready to run: -T languages={','.join(complete).lower()}")
    if faulty:
        raise SystemExit(1)
