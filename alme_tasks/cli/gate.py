"""`alme gate`."""

import click

from alme_tasks.cli.verdicts import allow_demo_option, format_option, show
from alme_tasks.common.errors import InputError


def _share(_: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 < value < 1:
        raise InputError(
            f"{option.opts[0]} is a share between 0 and 1: for 80%, give 0.8. "
            "No run can show that a rate is exactly 0 or 1."
        )
    return value


@click.command("gate")
@click.argument("logs", nargs=-1, required=True)
@click.option("--min-right", type=float, callback=_share, help="Of right both ways, such as 0.8.")
@click.option("--max-tdr", type=float, callback=_share, help="Such as 0.1.")
@click.option("--min-valid", type=float, callback=_share, help="Of valid replies, such as 0.95.")
@allow_demo_option
@format_option
def command(logs: tuple[str, ...], allow_demo: bool, form: str, **limits: float | None) -> None:
    """Pass only if the model in LOGS is shown to be good enough. It needs no baseline.

    Each limit must be shown to hold overall, no language may be shown to break one, and right both
    ways must be clearly above chance. Exit 1 means that this was not shown, and exit 2 that the
    logs cannot be judged.
    """
    from alme_tasks.report.gate.assessment import assess
    from alme_tasks.report.gate.assessment_output import assessment_output
    from alme_tasks.report.gate.limits import Limits

    assessment = assess(logs, Limits(**limits), allow_demo=allow_demo)
    show(assessment_output(assessment), form)
    if assessment.verdict != "pass":
        raise SystemExit(1)
