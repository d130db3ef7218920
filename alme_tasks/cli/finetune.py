"""`alme finetune`."""

import click


@click.command("finetune", context_settings={"ignore_unknown_options": True})
@click.option("--base", required=True, help="tiny, or a Qwen2-Audio or Ultravox folder or Hub id.")
@click.option(
    "--method",
    required=True,
    metavar="lora|adapter",
    help="LoRA on the language model's attention, or the audio projector alone.",
)
@click.option("--dataset", help="demo, alme, a file or a Hugging Face dataset, as for the tasks.")
@click.option("--audio-root", help="The folder that audio_path is relative to.")
@click.option("--output", required=True, help="A new folder, or this run's own to resume it.")
@click.option("--max-steps", type=click.IntRange(min=1), help="[default: one epoch]")
@click.option(
    "--mix",
    default="conflict=1,aligned=1",
    show_default=True,
    help="Weights of conflict, aligned, audio_only and control (a true transcript, warned of).",
)
@click.option("--seed", type=int, help="Of the examples, their order and LoRA.  [default: 0]")
@click.option(
    "-T",
    "parameters",
    multiple=True,
    metavar="KEY=VALUE",
    help="languages, flip_types (trained), counterbalance, escape_choices, snr_db, noise, rt60, "
    "line, packet_loss.",
)
@click.option("--trust-remote-code", is_flag=True, help="Run the code that comes with Ultravox.")
@click.option("--dry-run", is_flag=True, help="Check the input and show the split. Train nothing.")
@click.argument("trainer_flags", nargs=-1, type=click.UNPROCESSED)
def command(
    base: str,
    method: str,
    output: str,
    max_steps: int | None,
    mix: str,
    parameters: tuple[str, ...],
    trust_remote_code: bool,
    dry_run: bool,
    trainer_flags: tuple[str, ...],
    **named: object,
) -> None:
    """Train a speech model to follow the audio, as in ALME's ablation.

    Other flags go to transformers' TrainingArguments: --bf16, --learning_rate 2e-4 and so on.
    """
    from alme_tasks.finetune.run import finetune
    from alme_tasks.finetune.summary import describe_run
    from alme_tasks.providers.loading import key_values

    given = {name: value for name, value in named.items() if value is not None}
    record = finetune(
        base=base,
        method=method,
        output=output,
        mix=mix,
        parameters=key_values("-T", parameters) | given,
        trainer_flags=[*trainer_flags, *([f"--max_steps={max_steps}"] if max_steps else [])],
        trust_remote_code=trust_remote_code,
        dry_run=dry_run,
    )
    if record:
        click.echo(describe_run(record))
