"""`alme check`."""

from typing import Any

import click


@click.command("check")
@click.option("--model", required=True, envvar="INSPECT_EVAL_MODEL", help="Such as vllm/NAME.")
@click.option("--model-base-url", help="The server's address, such as http://localhost:8000/v1.")
@click.option("-M", "model_args", multiple=True, metavar="KEY=VALUE", help="A model argument.")
@click.option("--max-tokens", type=click.IntRange(1), help="The longest reply.")
@click.option("--reasoning-effort", help="For a model that thinks, such as low.")
@click.option("--max-connections", type=click.IntRange(1), help="Requests at once.")
@click.option("--max-retries", type=click.IntRange(0), help="The most for one request.")
@click.option(
    "--attempt-timeout", type=click.IntRange(1), help="Seconds to wait for a reply.  [default: 120]"
)
def command(
    model: str, model_base_url: str | None, model_args: tuple[str, ...], **settings: Any
) -> None:
    """Check that a model hears the audio that it is sent.

    Asks 36 easy questions, in pairs with the same text and opposite audio, and again, up to four
    times in all, while they decide nothing. Exits with 0 if the model hears or the result is
    inconclusive, else with 1.
    """
    from alme_tasks.providers.loading import generate_config, key_values, load_model
    from alme_tasks.runs.check import check_hearing
    from alme_tasks.runs.check.probe import check_name

    arguments, config = key_values("-M", model_args), generate_config(settings)
    result = check_name(model, arguments) or check_hearing(
        load_model(model, base_url=model_base_url, model_args=arguments, config=config)
    )
    click.echo(f"{model}: {result}")
    if result.failed:
        raise SystemExit(1)
