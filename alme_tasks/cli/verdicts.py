"""What `alme compare` and `alme gate` share."""

from typing import TYPE_CHECKING

import click

from alme_tasks.common.progress import notice

if TYPE_CHECKING:
    from alme_tasks.report.gate.formats import Output

allow_demo_option = click.option("--allow-demo", is_flag=True, help="Accept runs on the demo set.")
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "markdown"], case_sensitive=False),
    default="text",
    show_default=True,
)


def show(output: "Output", form: str) -> None:
    """Print the result. Where it is likely to go to a file, the verdict goes to stderr too."""
    if form == "text":
        click.echo(output.as_text())
    else:
        click.echo(output.as_json() if form == "json" else output.as_markdown())
        notice("\n".join(output.summary))
