"""`alme serve`."""

import shlex

import click

from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import notice


@click.command("serve", context_settings={"ignore_unknown_options": True})
@click.argument("model")
@click.argument("server_flags", nargs=-1, type=click.UNPROCESSED)
@click.option("--omni", is_flag=True, help="Use vLLM-Omni, as the triplet paper did.")
@click.option("--transformers", is_flag=True, help="Use `transformers serve`, which needs no GPU.")
@click.option("--tools", is_flag=True, help="Take tools, as the task agent needs.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--print", "print_only", is_flag=True, help="Print the commands, and run nothing.")
def command(
    model: str,
    server_flags: tuple[str, ...],
    omni: bool,
    transformers: bool,
    tools: bool,
    host: str,
    port: int,
    print_only: bool,
) -> None:
    """Serve an open model with vLLM, set up for measurement.

    MODEL is qwen2.5-omni-3b, qwen2.5-omni-7b, qwen3-omni-30b-a3b, phi-4-multimodal, ultravox,
    qwen2-audio, a Hugging Face id or a folder. MODEL:ADAPTER adds a LoRA adapter. Other flags,
    such as --data-parallel-size 4, go to the server.
    """
    from alme_tasks.serving.launch import plan_launch

    if omni and transformers:
        raise InputError("--omni and --transformers each choose the server. Keep one.")
    engine = "omni" if omni else "transformers" if transformers else "vllm"
    launch = plan_launch(model, engine, host, port, server_flags, tools=tools)
    check = ["alme", "check", "--model", launch.model, "--model-base-url", launch.base_url]
    notice(f"When the server is up, run: {shlex.join(check)}")
    if print_only:
        click.echo(launch)
    else:
        launch.start()
