"""`alme report`."""

from typing import Any

import click
from click.core import ParameterSource


@click.command("report")
@click.argument("paths", metavar="LOG_DIR...", nargs=-1, required=True)
@click.option(
    "--output",
    "-o",
    "outputs",
    metavar="FILE",
    multiple=True,
    default=["report.html"],
    help="The page (.html), the tables (.md, .tex) or the trials (.csv, .parquet). "
    "Repeat it for several.  [default: report.html]",
)
@click.option(
    "--base",
    metavar="MODEL",
    help="The model that others are set against.  [default: the arm 'base', else the first named]",
)
@click.option(
    "--examples",
    type=click.IntRange(0, 500),
    default=24,
    show_default=True,
    help="Failure cards with a clip or image, for each dataset. The page holds the sentences and "
    "replies of 20 times as many. With 0 it holds none.",
)
@click.option("--audio-root", metavar="DIR", help="Where the dataset is, if it has moved.")
@click.option(
    "--by",
    metavar="COLUMN",
    multiple=True,
    help="Also break the results down by a column of your set. Repeat it for several.",
)
@click.option(
    "--name",
    "names",
    metavar="MODEL=LABEL",
    multiple=True,
    help="Call a model or an arm by another name. Repeat it for several. Commands and model "
    "versions keep the real one.",
)
@click.option(
    "--table",
    metavar="NAME",
    help="One compact table for a paper: alme-5 (by model), alme-10 (by language), alme-11 (by "
    "flip type), alme-17 (fine-tuning), mena-2 (the triplets), transcribe or agent. It is "
    "printed, or else is all that a .tex, .md or .csv output holds.",
)
@click.option("--figures", metavar="DIR", help="Also write each chart there, as an SVG file.")
def command(paths: tuple[str, ...], outputs: tuple[str, ...], **options: Any) -> None:
    """Turn logs into one page of findings, tables and charts. It sends no request to a model.

    LOG_DIR is a folder of logs, a log, or a result file of the ALME authors' harness.
    """
    from alme_tasks.report.outputs import write_outputs

    is_default = (
        click.get_current_context().get_parameter_source("outputs") is ParameterSource.DEFAULT
    )
    if options["table"] and is_default:
        outputs = ()
    for file in write_outputs(paths, outputs, show=click.echo, **options):
        click.echo(file)
