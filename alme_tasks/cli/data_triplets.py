"""`alme data submission`."""

from typing import TextIO

import click


@click.command("submission")
@click.argument("log")
@click.option(
    "--output",
    type=click.File("w", encoding="utf-8", lazy=True),
    default="-",
    help="The CSV file to write.  [default: stdout]",
)
@click.option("--partial", is_flag=True, help="Accept a log that lacks some of its triplets.")
def command(log: str, output: TextIO, partial: bool) -> None:
    """Write the verdicts in a LOG of mena as AynVQA's submission CSV."""
    from alme_tasks.common.progress import notice
    from alme_tasks.report.submission import read_submission

    submission = read_submission(log, partial=partial)
    submission.write(output)
    notice(
        f"Wrote {len(submission.predictions):,} triplets; {submission.n_missing:,} are missing. "
        f"{submission.n_invalid:,} replies gave no verdict, so their predictions are empty."
    )
