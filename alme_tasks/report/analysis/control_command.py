"""The command that adds a conflict run's true-transcript control."""

import json
import shlex
from typing import Any

from inspect_ai.log import EvalSpec, read_eval_log

from alme_tasks.measurement.families import ALME
from alme_tasks.report.reading.run import Run

_NOT_THE_CONTROLS = ("trust", "max_stimuli")
_GENERATION_FLAGS = ("max_tokens", "reasoning_effort", "temperature")


def control_command(run: Run) -> str:
    """With the run's own parameters, but for its server's address and `-M`, which may hold keys."""
    setup = run.setup
    if setup.dataset_kind == "imported":
        return "alme run listening --model MODEL -T audio_root=FOLDER"
    spec = read_eval_log(run.file, header_only=True).eval
    passed = spec.task_args_passed.items()
    arguments = {name: value for name, value in passed if name not in _NOT_THE_CONTROLS}
    label = (spec.metadata or {}).get("alme_run", {}).get("label")
    # The study finds `conflict` finished in the folder. A user's prompts may not suit the rest.
    if label == "conflict" and "prompts" not in arguments:
        start = ["alme", "run", "listening"]
    elif setup.family == ALME:
        start = ["inspect", "eval", "alme_tasks/aligned"]
        arguments["variant"] = setup.variant or "baseline"
        if setup.task == "interventions":
            arguments.setdefault("languages", list(run.languages))
    else:
        start = ["inspect", "eval", f"alme_tasks/{setup.task}"]
        arguments["context"] = "aligned"
    words = [*start, "--model", setup.model]
    for name, value in arguments.items():
        words += [] if value is None else ["-T", f"{name}={_spelled(value)}"]
    for name, value in _flags(run, spec).items():
        words += [f"--{name.replace('_', '-')}", str(value)] if value else []
    return shlex.join(words)


def _flags(run: Run, spec: EvalSpec) -> dict[str, Any]:
    generation = json.loads(run.setup.generation or "{}")
    epochs = spec.config.epochs or 1
    samples = (spec.metadata or {}).get("alme_run", {}).get("samples") or run.n_planned // epochs
    return {
        "limit": samples if samples < (spec.dataset.samples or 0) else None,
        "epochs": epochs if epochs > 1 else None,
        **{name: generation.get(name) for name in _GENERATION_FLAGS},
        "metadata": run.setup.arm and f"arm={run.setup.arm}",
        "log_dir": run.file.partition(".shards")[0].rpartition("/")[0].removeprefix("file://"),
    }


def _spelled(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
