"""`alme serve`: the commands that it prints, and that it becomes."""

import json
import shlex
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from alme_tasks.cli import main
from alme_tasks.serving.recipes import bundled_recipes
from tests.support.running import run_cold


def serve(*arguments):
    return CliRunner().invoke(main, ["serve", *map(str, arguments)])


def printed(*arguments):
    """The server's command, and the model's name in the hint."""
    result = serve(*arguments, "--print")
    assert result.exit_code == 0, result.stderr
    return shlex.split(result.stdout.splitlines()[-1]), after(shlex.split(result.stderr), "--model")


def after(command, flag):
    return command[command.index(flag) + 1]


def folder_with(folder, file, **config):
    folder.mkdir()
    (folder / file).write_text(json.dumps(config))
    return folder


@pytest.mark.parametrize(("name", "recipe"), bundled_recipes().items())
def test_every_recipe_ignores_its_models_sampling_and_stays_on_this_machine(name, recipe):
    command, model = printed(name)
    assert command[:3] == ["vllm", "serve", recipe.model]
    assert (after(command, "--generation-config"), after(command, "--host")) == (
        "vllm",
        "127.0.0.1",
    )
    assert json.loads(after(command, "--limit-mm-per-prompt"))["audio"] == 1
    assert printed(model) == printed(recipe.model.upper()) == (command, model)
    assert name in "".join(serve("--help").stdout.split())


@pytest.mark.parametrize("name", ["qwen2.5-omni-3b", "qwen2.5-omni-7b", "qwen3-omni-30b-a3b"])
def test_vllm_omni_runs_the_text_stage_alone_and_greedily(name):
    command, _ = printed(name, "--omni")
    assert "--omni" in command
    (stage,) = yaml.safe_load(Path(after(command, "--deploy-config")).read_bytes())["stages"]
    sampling = stage["default_sampling_params"]
    assert (sampling["temperature"], sampling["repetition_penalty"]) == (0, 1)
    assert stage["max_num_seqs"] > 1


def test_phi_4_fetches_and_loads_both_adapters():
    download, command = map(shlex.split, serve("phi-4-multimodal", "--print").stdout.splitlines())
    folder = after(download, "--local-dir")
    assert after(command, "--max-lora-rank") == "320"
    for name in ("speech", "vision"):
        assert f"{name}-lora/*" in download
        assert json.dumps({"name": name, "path": f"{folder}/{name}-lora"}) in command


def test_a_folder_gets_the_recipe_of_its_architecture(tmp_path):
    phi = folder_with(tmp_path / "mine", "config.json", model_type="phi4mm")
    command, model = printed(phi)
    assert json.loads(after(command, "--lora-modules"))["path"] == f"{phi}/speech-lora"
    assert model == f"vllm/{after(command, '--served-model-name')}"
    assert "Phi-4-multimodal" in model


def test_an_unknown_model_runs_no_code_of_its_own():
    assert "--trust-remote-code" not in printed("someone/speech-model")[0]


def test_a_lora_adapter_keeps_its_name_and_gets_a_rank_that_vllm_takes(tmp_path):
    lora = folder_with(tmp_path / "a b,c", "adapter_config.json", r=4, rank_pattern={"q": 12})
    command, model = printed(f"ultravox:{lora}")
    assert after(command, "--max-lora-rank") == "16"
    assert json.loads(after(command, "--lora-modules")) == {"name": str(lora), "path": str(lora)}
    assert model == f"vllm/fixie-ai/ultravox-v0_6-llama-3_1-8b:{lora}"


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["ultravoks"], "one of: qwen2.5-omni-3b"),
        (["./missing/folder"], "a folder with a config.json"),
        (["phi-4-multimodal", "--omni"], "Drop it"),
        (["ultravox", "--transformers"], "Drop --transformers"),
        (["ultravox", "--omni", "--transformers"], "Keep one"),
        (["qwen2-audio:lora"], "merged"),
        (["ultravox:missing"], "adapter_config.json does not exist"),
        (["ultravox:rankless"], "no rank"),
        (["lora"], "BASE:lora"),
    ],
)
def test_bad_input_names_the_cure(arguments, cure, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder_with(tmp_path / "lora", "adapter_config.json", r=8)
    folder_with(tmp_path / "rankless", "adapter_config.json")
    result = serve(*arguments, "--print")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cure in result.stderr


@pytest.fixture
def no_vllm(monkeypatch, tmp_path):
    if (Path(sys.executable).parent / "vllm").exists():
        pytest.skip("vLLM is installed, and would start")
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.parametrize(("flags", "extra"), [([], "vllm"), (["--omni"], "omni")])
def test_a_missing_extra_is_named(no_vllm, flags, extra):
    result = serve("qwen2.5-omni-3b", *flags)
    assert result.exit_code == 2
    assert f"pip install '.[{extra}]'" in result.stderr


def test_it_becomes_the_printed_command_with_the_users_flags_last(no_vllm, tmp_path):
    stand_in = tmp_path / "vllm"
    stand_in.write_text("#!/bin/sh\nprintf '%s\\n' \"$@\"\nexit 7\n")
    stand_in.chmod(0o755)
    arguments = ["ultravox", "--port", "8123", "-tp", "2", "--max-model-len=4096"]
    done = run_cold("alme", "serve", *arguments)
    assert done.returncode == 7
    assert done.stdout.splitlines() == printed(*arguments)[0][1:]
    assert done.stdout.splitlines()[-3:] == arguments[-3:]
