"""`alme build flips`."""

import json
import sys
from collections import Counter
from pathlib import Path

import click

from alme_tasks.builders.flips import LONGEST_SENTENCE, load_flipper, read_sentences
from alme_tasks.cli.building import names
from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import notice, progress_bar

FIELDS = ("ref_text", "conflict_text", "flip_type")


@click.command("flips")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--language", required=True, help="en, de, fr, it, pt, ar, ja, zh, or your own.")
@click.option(
    "--rules",
    type=click.Path(path_type=Path),
    help="A YAML file of your own terms, merged over the bundled rules, or of another language.",
)
@click.option(
    "--flip-types",
    multiple=True,
    callback=names,
    help="Only these, such as time_swap. `values` is digit strings, amounts, dates and names.",
)
@click.option("--seed", default=0, show_default=True, help="Fixes the choice among substitutes.")
def command(
    file: Path, language: str, rules: Path | None, flip_types: tuple[str, ...], seed: int
) -> None:
    """Change one element of each sentence in FILE, and print the pairs as JSONL.

    FILE has one sentence a line, or is a table with a `sentence` column.
    """
    flipper = load_flipper(language, rules, flip_types)
    # Read it all first, so that a fault late in the file cannot leave half of the output.
    sentences = list(read_sentences(file))
    if not sentences:
        raise InputError(f"{file} has no sentences. Put one on each line.")
    stdout = sys.stdout.buffer  # UTF-8 whatever the terminal's encoding.
    by_type: Counter[str] = Counter()
    flipped = 0
    with progress_bar() as bar:
        for sentence in bar.track(sentences, description="Flipping"):
            flips = flipper.flips(sentence, seed)
            flipped += bool(flips)
            for flip in flips:
                by_type[flip.flip_type] += 1
                row = {field: getattr(flip, field) for field in FIELDS} | flip.value_fields
                stdout.write(f"{json.dumps(row, ensure_ascii=False)}\n".encode())
    stdout.flush()
    counts = ", ".join(f"{count:,} {name}" for name, count in sorted(by_type.items()))
    notice(f"Flipped {flipped:,} of {len(sentences):,} sentences: {counts or 'check --language'}.")
    if too_long := sum(len(sentence) > LONGEST_SENTENCE for sentence in sentences):
        notice(
            f"Lines left out for being over {LONGEST_SENTENCE:,} characters: {too_long:,}. "
            "Put one sentence on each line."
        )
