"""`alme compare`."""

import click

from alme_tasks.cli.verdicts import allow_demo_option, format_option, show
from alme_tasks.common.errors import InputError


@click.command("compare")
@click.argument("base")
@click.argument("new")
@click.option(
    "--max-increase",
    default=0.05,
    show_default=True,
    help="How much worse a rate may get: 0.05 is 5 points.",
)
@click.option("--strict", is_flag=True, help="Also fail on a warning, such as a missing control.")
@allow_demo_option
@format_option
def command(
    base: str, new: str, max_increase: float, strict: bool, allow_demo: bool, form: str
) -> None:
    """Fail if NEW is worse than BASE. Each is a log or a folder of logs.

    Exit 1 means that right both ways, an accuracy or the valid rate fell, or that TDR or CI rose,
    by more than the limit and significantly. Exit 2 means that the runs cannot be compared.
    """
    if not 0 <= max_increase < 1:
        raise InputError("--max-increase is a share from 0 to 1: for 5 points, give 0.05.")
    from alme_tasks.report.gate.comparison import compare
    from alme_tasks.report.gate.comparison_output import comparison_output

    comparison = compare(base, new, max_increase, allow_demo=allow_demo)
    show(comparison_output(comparison), form)
    if comparison.verdict == "fail" or (strict and comparison.doubts):
        raise SystemExit(1)
