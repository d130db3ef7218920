"""Real steps of the trainer, and what they leave in the output folder."""

import json
import re
import shlex
import shutil

import pytest
import soundfile
import torch
from click.testing import CliRunner
from peft import PeftModel
from safetensors.torch import load_file
from transformers import AutoProcessor, Qwen2AudioForConditionalGeneration, TrainingArguments

from alme_tasks.cli import main
from alme_tasks.finetune.batches import Batcher
from tests.support.stimuli import tone

# transformers has renamed this setting.
IS_RENAMED = hasattr(TrainingArguments, "activation_checkpointing")
CHECKPOINTING = "--activation_checkpointing" if IS_RENAMED else "--gradient_checkpointing"
STEPS = ("--max-steps", 8, "--learning_rate", "1e-2")
ATTENTION = {
    f"language_model.model.layers.{layer}.self_attn.{letter}_proj.weight"
    for layer in range(2)
    for letter in "qkvo"
}


def weights(folder):
    files = sorted(folder.glob("model*.safetensors"))
    return {name: tensor for file in files for name, tensor in load_file(file).items()}


def changed(base, result):
    before, after = weights(base), weights(result)
    assert {name: each.dtype for name, each in before.items()} == {
        name: each.dtype for name, each in after.items()
    }
    return {name for name in before if not torch.equal(before[name], after[name])}


def record(folder):
    return json.loads((folder / "alme_finetune.json").read_text("utf-8"))


def losses(folder):
    return list(record(folder)["result"]["loss"].values())


def trained(folder):
    return load_file(folder / "checkpoints" / "final" / "adapter_model.safetensors")


def assert_loss_falls(folder):
    """Two steps are an epoch, so both ends cover the same examples."""
    loss = losses(folder)
    assert len(loss) == 8
    assert sum(loss[-2:]) < sum(loss[:2])


def assert_commands_work(folder):
    """`alme serve` serves what `alme run` asks for, and the study is the held-out stimuli."""
    serve, run, _, run_base, _ = (shlex.split(line)[1:] for line in record(folder)["commands"])
    assert len({each[each.index("--log-dir") + 1] for each in (run, run_base)}) == 2
    served = CliRunner().invoke(main, [*serve, "--print"])
    assert served.exit_code == 0, served.output
    for flag in ("--model", "--model-base-url"):
        assert f"{flag} {run[run.index(flag) + 1]}" in served.stderr
    planned = CliRunner().invoke(main, [*run, "--log-dir", str(folder / "logs"), "--dry-run"])
    assert planned.exit_code == 0, planned.output
    assert re.search(rf"\b{4 * record(folder)['data']['held_out']}\b", planned.stdout)


def test_lora_changes_the_language_models_attention_alone(finetune, qwen, tmp_path):
    result = finetune(qwen, *STEPS)

    out = tmp_path / "out"
    assert any("audio_tower" in name and "q_proj" in name for name in weights(qwen))
    # transformers 5.14 doubles a prefix when it saves a model that it has made anew.
    names = {name.replace(".model.model.", ".model.") for name in changed(qwen, out / "merged")}
    assert names == ATTENTION
    assert_loss_falls(out)
    config = json.loads((out / "adapter_config.json").read_text("utf-8"))
    assert (config["r"], config["lora_alpha"]) == (16, 32)
    assert config["base_model_name_or_path"] == str(qwen)
    assert record(out)["result"]["trained_weights"] == len(ATTENTION) * 2 * 16 * 32
    assert f"--model vllm/{out}/merged --metadata arm=lora" in result.stdout
    assert_commands_work(out)

    load = Qwen2AudioForConditionalGeneration.from_pretrained
    by_peft = PeftModel.from_pretrained(load(qwen, dtype="float32"), out).merge_and_unload()
    torch.testing.assert_close(load(out / "merged").state_dict(), by_peft.bfloat16().state_dict())


def test_adapter_changes_the_projector_alone(finetune, qwen, tmp_path):
    result = finetune(qwen, *STEPS, method="adapter")

    out = tmp_path / "out"
    assert changed(qwen, out) == {f"multi_modal_projector.linear.{n}" for n in ("weight", "bias")}
    assert record(out)["result"]["trained_weights"] == 16 * 32 + 32
    assert_loss_falls(out)
    assert not (out / "adapter_config.json").exists()
    assert f"--model vllm/{out} --metadata arm=adapter" in result.stdout

    model = Qwen2AudioForConditionalGeneration.from_pretrained(out)
    (learnt,) = (each for name, each in trained(out).items() if name.endswith("weight"))
    assert torch.equal(model.model.multi_modal_projector.linear.weight, learnt.bfloat16())
    assert AutoProcessor.from_pretrained(out).chat_template


def test_ultravox_interface_trains_by_both_methods(finetune, ultravox, dataset, tmp_path):
    for number, seconds in ((0, 0.2), (1, 0.7)):  # one chunk, and three
        soundfile.write(
            dataset.parent / f"clips/{number}.wav", tone(number, 16_000, seconds), 16_000
        )
    flags = (*STEPS, "--trust-remote-code", CHECKPOINTING)

    finetune(ultravox, *flags, method="adapter", output="adapter")
    result = finetune(ultravox, *flags, output="lora")

    projector = {name for name in weights(ultravox) if name.startswith("multi_modal_projector")}
    assert changed(ultravox, tmp_path / "adapter") == projector
    assert (tmp_path / "adapter" / "ultravox_stand_in.py").is_file()
    lora = load_file(tmp_path / "lora" / "adapter_model.safetensors")
    assert set(lora) == {
        f"base_model.model.{name.removesuffix('weight')}lora_{half}.weight"
        for name in ATTENTION
        for half in "AB"
    }
    assert all(tensor.any() for tensor in lora.values())
    assert f"vllm/{ultravox}:{tmp_path / 'lora'} " in result.stdout
    assert_commands_work(tmp_path / "lora")
    assert_loss_falls(tmp_path / "adapter")
    assert_loss_falls(tmp_path / "lora")


@pytest.mark.parametrize("method", ["lora", "adapter"])
def test_a_resumed_run_ends_as_an_unbroken_one(finetune, qwen, tmp_path, monkeypatch, method):
    flags = ("--max-steps", 5, "--learning_rate", "1e-2", "--per_device_train_batch_size", 2)
    finetune(qwen, *flags, method=method, output="whole")
    batches, collate = [], Batcher.__call__

    def interrupt_at_the_fifth(self, examples):
        batches.append(examples)
        if len(batches) == 5:
            raise KeyboardInterrupt
        return collate(self, examples)

    monkeypatch.setattr(Batcher, "__call__", interrupt_at_the_fifth)
    finetune(qwen, *flags, "--save_steps", 3, method=method, exit_code=1)
    out = tmp_path / "out"
    assert record(out)["result"] is None
    torn = shutil.copytree(out / "checkpoints/checkpoint-3", out / "checkpoints/checkpoint-4")
    (torn / "trainer_state.json").write_text('{"global_st')
    refused = finetune(qwen, *flags, "--seed", 1, method=method, exit_code=2)
    resumed = finetune(qwen, *flags, method=method)

    assert "holds another run, which has seed 0, not 1" in refused.stderr
    assert "checkpoint-3" in resumed.stderr
    torch.testing.assert_close(trained(out), trained(tmp_path / "whole"), rtol=0, atol=0)
    assert losses(out) == losses(tmp_path / "whole")


def test_accumulated_batches_give_the_step_of_one_large_batch(finetune, qwen, tmp_path):
    flags = ("--max-steps", 1, "--optim", "sgd", "--learning_rate", 1, "--max_grad_norm", 0)
    finetune(qwen, *flags, output="one")
    split = ("--per-device-train-batch-size", 2, "--gradient_accumulation_steps=2")
    finetune(qwen, *flags, *split, CHECKPOINTING, output="two")

    assert losses(tmp_path / "two") == pytest.approx(losses(tmp_path / "one"), rel=1e-5)
    torch.testing.assert_close(trained(tmp_path / "two"), trained(tmp_path / "one"))


def test_bfloat16_keeps_the_trained_weights_in_float32(finetune, qwen, tmp_path):
    finetune(qwen, "--max-steps", 1, "--bf16", "--use_cpu", method="adapter")

    assert {each.dtype for each in trained(tmp_path / "out").values()} == {torch.float32}
    assert record(tmp_path / "out")["trainer"]["bf16"] is True


def test_the_record_and_a_finished_folder(finetune, qwen, dataset, tmp_path):
    flags = ("--max-steps", 1, "--seed", 7, "--mix", "conflict=2,control=1,audio_only=1")
    first = finetune(qwen, *flags)
    out = tmp_path / "out"
    saved, written = record(out), (out / "adapter_model.safetensors").stat().st_mtime_ns

    assert (saved["format"], saved["method"], saved["seed"]) == (1, "lora", 7)
    assert saved["mix"] == {"conflict": 0.5, "audio_only": 0.25, "control": 0.25}
    assert saved["data"]["examples"] == {"conflict": 4, "audio_only": 2, "control": 2}
    assert saved["data"]["stimulus_ids"] == ["s0", "s1", "s5", "s6"]
    assert all(command in first.stdout for command in saved["commands"])
    assert first.stdout.startswith("Trained lora")

    assert finetune(qwen, *flags).stdout == first.stdout
    for other, cause in [
        (("--method", "adapter"), "method lora, not adapter"),
        (("--max-steps", 2), "max_steps 1, not 2"),
        (("--mix", "conflict"), "mix {"),
        (("--weight_decay", 0.1), "weight_decay unset, not 0.1"),
        (("-T", "snr_db=5"), "snr_db None, not 5.0"),
    ]:
        assert cause in finetune(qwen, *flags, *other, exit_code=2).stderr
    soundfile.write(dataset.parent / "clips/0.wav", tone(30), 16_000)
    assert "other stimuli, clips or prompts" in finetune(qwen, *flags, exit_code=2).stderr
    assert record(out) == saved
    assert (out / "adapter_model.safetensors").stat().st_mtime_ns == written


def test_a_run_that_diverges_gives_no_model_and_frees_its_folder(finetune, qwen, tmp_path):
    flags = ("--max-steps", 3, "--learning_rate", "1e37")
    assert "not a number" in finetune(qwen, *flags, exit_code=2).stderr
    assert not (tmp_path / "out" / "adapter_model.safetensors").exists()

    finetune(qwen, "--max-steps", 1)
