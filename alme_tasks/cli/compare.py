"""`alme compare`."""

import click

from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import notice
from alme_tasks.common.tables import Table


@click.command("compare")
@click.argument("base")
@click.argument("new")
@click.option(
    "--max-increase",
    default=0.05,
    show_default=True,
    help="How much worse a rate may get: 0.05 is 5 points.",
)
@click.option("--strict", is_flag=True, help="Also fail if the runs are too small or incomplete.")
@click.option("--allow-demo", is_flag=True, help="Compare runs on the demo set.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "markdown"], case_sensitive=False),
    default="text",
    show_default=True,
)
def command(
    base: str, new: str, max_increase: float, strict: bool, allow_demo: bool, form: str
) -> None:
    """Fail if NEW is worse than BASE. Each is a log or a folder of logs.

    Exit 1 means that TDR or CI rose, or that an accuracy or the valid rate fell, by more than the
    limit and significantly. Exit 2 means that the runs cannot be compared.
    """
    if not 0 <= max_increase < 1:
        raise InputError("--max-increase is a share from 0 to 1: for 5 points, give 0.05.")
    from alme_tasks.report.gate import formats
    from alme_tasks.report.gate.comparison import compare
    from alme_tasks.report.gate.pairing import name_of

    comparison = compare(base, new, max_increase, allow_demo=allow_demo)
    if form == "text":
        for pair, checks in comparison.results:
            click.echo("\n  ".join([name_of(pair.new), *formats.about(pair)]))
            click.echo(Table(formats.HEADER, [*formats.rows(checks)]))
            click.echo()
        click.echo("\n".join(formats.summary(comparison)))
    else:
        click.echo((formats.as_json if form == "json" else formats.as_markdown)(comparison))
        notice("\n".join(formats.summary(comparison)))
    if comparison.verdict == "fail" or (strict and comparison.doubts):
        raise SystemExit(1)
