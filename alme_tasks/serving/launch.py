"""Plan and run the commands that serve a model with an engine."""

import json
import os
import shlex
import shutil
import subprocess
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path
from alme_tasks.serving.adapters import lora_flags, own_adapters, own_adapters_folder, users_adapter
from alme_tasks.serving.recipes import FOLDER, Recipe, bundled_recipes, find_recipe

_EXTRAS = {"vllm": "vllm", "vllm-omni": "omni", "transformers": "train"}


@dataclass(frozen=True)
class Launch:
    download: list[str] | None
    """A command to run first."""
    server: list[str]
    model: str
    """Inspect's name for what is served."""
    base_url: str

    def __str__(self) -> str:
        return "\n".join(shlex.join(command) for command in (self.download, self.server) if command)

    def start(self) -> NoReturn:
        """Replace this process with the server, so that signals and the exit code are its own."""
        server = _program(self.server[0])
        if self.download:
            fetched = subprocess.run([_program(self.download[0]), *self.download[1:]], check=False)
            if fetched.returncode:
                raise InputError(f"The adapters were not fetched: {shlex.join(self.download)}")
        os.execv(server, [server, *self.server[1:]])


def plan_launch(
    model: str, engine: str, host: str, port: int, extra: Sequence[str], *, tools: bool = False
) -> Launch:
    """Plan a server.

    Args:
        model: A recipe's name, a Hugging Face id or a folder, with `:ADAPTER` for a LoRA adapter.
        engine: `vllm`, `omni` or `transformers`.
        host: The address to listen on.
        port: The port to listen on.
        extra: The engine's own flags. They come last, so they win.
        tools: Show the model a request's tools, and read its calls.
    """
    base, _, lora = model.removeprefix("vllm/").partition(":")
    # A shell leaves a ~ after a colon as it is, and so does Inspect.
    lora = str(user_path(lora)) if lora.startswith("~") else lora
    recipe = find_recipe(base)
    if lora and (engine != "vllm" or not recipe.takes_lora):
        raise InputError(
            f"{engine} cannot load a LoRA adapter for {base}. Serve the merged model, which "
            "`alme finetune` writes to the folder `merged`."
        )
    name = recipe.model
    if engine == "transformers":
        server = _transformers(recipe)
    elif engine == "omni":
        server = _omni(recipe)
    else:
        adapters = own_adapters(recipe) + ([users_adapter(lora)] if lora else [])
        server = ["vllm", "serve", *_vllm_arguments(recipe), *lora_flags(adapters)]
        if recipe.adapters and recipe.is_folder:
            # Requests choose the model's own adapters by its name.
            name = next(
                r.model for r in bundled_recipes().values() if r.adapters == recipe.adapters
            )
            server += ["--served-model-name", name]
    if tools:
        server += _tool_flags(recipe, engine)
    return Launch(
        download=_download(recipe),
        server=[*server, "--host", host, "--port", str(port), *extra],
        model=f"vllm/{name}:{lora}" if lora else f"vllm/{name}",
        base_url=f"http://{f'[{host}]' if ':' in host else host}:{port}/v1",
    )


def _vllm_arguments(recipe: Recipe) -> list[str]:
    arguments = [recipe.model, "--generation-config", "vllm"]
    if recipe.context:
        arguments += ["--max-model-len", str(recipe.context)]
    if recipe.media:
        arguments += ["--limit-mm-per-prompt", json.dumps(recipe.media)]
    return [*arguments, "--trust-remote-code"] if recipe.remote_code else arguments


def _tool_flags(recipe: Recipe, engine: str) -> list[str]:
    if engine == "transformers" or not recipe.tool_parser:
        raise InputError(
            f"--tools has no recipe for {recipe.model} on {engine}. For vLLM, give its own flags: "
            "--enable-auto-tool-choice --tool-call-parser NAME.",
            code="no_tool_recipe",
        )
    flags = ["--enable-auto-tool-choice", "--tool-call-parser", recipe.tool_parser]
    if recipe.tool_template:
        template = str(FOLDER / recipe.tool_template)
        flags += ["--chat-template", template, "--chat-template-content-format", "string"]
    return flags


def _omni(recipe: Recipe) -> list[str]:
    if not recipe.omni_config:
        served = [name for name, each in bundled_recipes().items() if each.omni_config]
        raise InputError(f"--omni serves {', '.join(served)}. Drop it for {recipe.model}.")
    config = str(FOLDER / recipe.omni_config)
    return ["vllm-omni", "serve", *_vllm_arguments(recipe), "--omni", "--deploy-config", config]


def _transformers(recipe: Recipe) -> list[str]:
    if recipe.remote_code:
        raise InputError(f"{recipe.model} is served by vLLM. Drop --transformers.")
    return ["transformers", "serve", recipe.model]


def _download(recipe: Recipe) -> list[str] | None:
    if not recipe.adapters or recipe.is_folder:
        return None
    parts = [word for part in recipe.adapters.values() for word in ("--include", f"{part}/*")]
    return ["hf", "download", recipe.model, *parts, "--local-dir", str(own_adapters_folder(recipe))]


def _program(name: str) -> str:
    """From this environment, which need not be activated, else from PATH."""
    if found := shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name):
        return found
    extra = _EXTRAS.get(name, "vllm")
    raise InputError(
        f"`{name}` is not installed: it comes with the extra '{extra}'. In a clone of alme-tasks, "
        f"run: pip install '.[{extra}]'. To start it elsewhere, add --print."
    )
