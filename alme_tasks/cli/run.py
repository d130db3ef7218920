"""`alme run`."""

import atexit
import gc
from contextlib import suppress
from typing import Any

import click

from alme_tasks.common.progress import notice
from alme_tasks.common.signals import stopping_as_on_ctrl_c

_COUNT = click.IntRange(min=1)
_TRIES = click.IntRange(min=0)
_RESUME = "What is done is kept, and the same command resumes."
_DISPLAYS = ("full", "rich", "plain", "log", "none")


def _pairs(_: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> dict[str, Any]:
    from alme_tasks.providers.loading import key_values

    return key_values(option.opts[0], typed)


@click.command("run")
@click.argument("study")
@click.option("--model", multiple=True, help="One or more, such as A,B.")
@click.option("--model-base-url", help="Where the models are served.")
@click.option("-M", "model_args", multiple=True, callback=_pairs, help="A model's key=value.")
@click.option("--text-model", help="Runs the tasks without audio in place of --model.")
@click.option("--text-model-base-url", help="Where the text model is served.")
@click.option(
    "--model-role", "model_roles", multiple=True, callback=_pairs, help="Such as grader=MODEL."
)
@click.option("-T", "task_args", multiple=True, callback=_pairs, help="A task's key=value.")
@click.option("--log-dir", help="A folder or s3:// address.  [default: logs/STUDY/MODEL]")
@click.option("--workers", type=_COUNT, default=1, help="Processes that send, for a fast server.")
@click.option("--shard", metavar="K/N", help="Run part K of N, as one of N machines.")
@click.option("--dry-run", is_flag=True, help="Estimate the requests and cost, and send nothing.")
@click.option(
    "--price",
    multiple=True,
    metavar="[MODEL=]TEXT_IN,AUDIO_IN,OUT",
    help="Dollars a million tokens.  [default: the list price, if known]",
)
@click.option(
    "--max-cost", type=float, metavar="DOLLARS", help="Stop once the folder has cost this much."
)
@click.option("--check/--no-check", default=True, help="First check that each model hears.")
@click.option("--limit", type=_COUNT, help="Only the first so many samples of each task.")
@click.option("--epochs", type=_COUNT, default=1, help="Times to ask each sample.")
@click.option(
    "--max-connections",
    type=_COUNT,
    help="Requests at once, over all workers.  [default: adapts, up to 64]",
)
@click.option(
    "--max-retries", type=_TRIES, default=6, help="Times to retry a request.  [default: 6]"
)
@click.option("--timeout", type=_COUNT, help="Seconds for a request, with its retries.")
@click.option("--attempt-timeout", type=_COUNT, help="Seconds for one try of a request.")
@click.option("--retry-attempts", type=_TRIES, default=0, help="Times to rerun failed trials.")
@click.option(
    "--fail-on-error/--no-fail-on-error",
    default=True,
    help="Whether failed trials leave the run unfinished.",
)
@click.option("--max-tokens", type=_COUNT, help="The longest reply.")
@click.option("--temperature", type=click.FloatRange(min=0), help="[default: 0]")
@click.option("--reasoning-effort", help="For models that reason, such as low.")
@click.option("--log-images/--no-log-images", default=False, help="Keep audio and images in logs.")
@click.option("--metadata", multiple=True, callback=_pairs, help="A key=value for the logs.")
@click.option("--tags", multiple=True, help="Tags for the logs.")
@click.option(
    "--display", type=click.Choice(_DISPLAYS), default="full", help="How progress is shown."
)
def command(study: str, **options: Any) -> None:
    """Run a study. The same command resumes it, and sends nothing once it is finished.

    Start with the study listening, which has the controls that a verdict needs.

    STUDY is a task's name, FILE.py@NAME, a study file of your own, or a bundled study: listening,
    transcribe_listening, agent_listening, conditions, arbitration_gap, framings, speech, noise,
    channels, prompt_stability, paper, ablation, triplet_grid or triplet_snr.
    """
    from alme_tasks.providers.failures import QUOTA_IS_SPENT
    from alme_tasks.runs.check import CheckFailedError
    from alme_tasks.runs.errors import RunStoppedError
    from alme_tasks.runs.runner import run

    atexit.register(gc.freeze)  # the collections at exit take a second, to free what exit frees
    try:
        with stopping_as_on_ctrl_c() as stop:
            result = run(study, **options)
    except KeyboardInterrupt:
        with suppress(OSError):  # after SIGHUP, the terminal has gone
            notice(f"Interrupted. {_RESUME}")
        raise SystemExit(stop.exit_code) from None
    except CheckFailedError as error:
        raise click.ClickException(str(error)) from None
    except RunStoppedError as error:
        raise click.ClickException(f"{error} {_RESUME}") from None
    click.echo(result)
    if result.stopped:
        raise click.ClickException(f"{result.stopped} {_RESUME}")
    unfinished = [task for task in result.tasks if task.status == "unfinished"]
    if unfinished and not options["dry_run"]:
        for task in unfinished:
            notice(f"{task.label} on {task.model} failed with: {task.error}")
        way_out = " With --no-fail-on-error, it finishes without those that fail again."
        is_spent = any(QUOTA_IS_SPENT in (task.error or "") for task in unfinished)
        raise click.ClickException(
            "The run is unfinished. The same command retries just the failed trials."
            + (way_out if options["fail_on_error"] and not is_spent else "")
        )
