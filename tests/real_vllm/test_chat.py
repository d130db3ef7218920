"""Requests reach real engines whole. The models know nothing, so no answer is judged."""

import json
import subprocess
import time
from collections import Counter

import pytest
import soundfile
from inspect_ai.log import read_eval_log

import alme_tasks
from alme_tasks.common.paths import PACKAGE_DIR
from tests.real_vllm.engines import ALME
from tests.support.stimuli import tone, write_stimuli

TOKENS_A_SECOND = 25


def run(engine, study, dataset="demo", task_args=None, **options):
    options = {"log_dir": "run", "check": False, "max_tokens": 4, "display": "none", **options}
    task_args = {"dataset": str(dataset), **(task_args or {})}
    model = f"vllm/{engine.name}"
    return alme_tasks.run(study, model, model_base_url=engine.url, task_args=task_args, **options)


def one_clip(folder, seconds):
    dataset = write_stimuli(folder, 1)
    soundfile.write(folder / "clips" / "0.wav", tone(0, seconds=seconds), 16_000)
    return dataset


def test_conflict_runs_and_its_tokens_are_the_engines_own(qwen2_audio):
    metrics = ("request_success", "prompt_tokens", "generation_tokens")
    before = [*map(qwen2_audio.counted, metrics)]
    result = run(qwen2_audio, "conflict", limit=4, price="2,2,10")
    requests, given, written = (
        qwen2_audio.counted(metric) - start for metric, start in zip(metrics, before, strict=True)
    )
    cost = result.cost
    assert result.finished and result.tasks[0].metrics["n_trials"] == requests == 4
    assert (cost.requests, cost.input_tokens, cost.output_tokens) == (requests, given, written)
    assert cost.dollars == pytest.approx((2 * given + 10 * written) / 1e6)


def test_a_clip_arrives_whole_and_one_past_the_window_is_never_sent(qwen2_audio, tmp_path):
    short, full = (
        run(qwen2_audio, "conflict", one_clip(tmp_path / name, seconds), log_dir=f"{name}-run")
        for name, seconds in {"short": 2, "full": 30}.items()
    )
    assert full.cost.input_tokens - short.cost.input_tokens == 28 * TOKENS_A_SECOND

    with pytest.raises(alme_tasks.InputError, match="s0") as refused:
        run(qwen2_audio, "conflict", one_clip(tmp_path / "long", 40))
    assert refused.value.code == "clip_too_long"
    assert qwen2_audio.is_healthy()


def test_an_agents_tools_and_history_reach_the_model(qwen2_audio, tmp_path):
    tool = {"name": "note", "description": "word " * 100, "parameters": {"type": "object"}}
    call = {"id": "c", "type": "function", "function": {"name": "note", "arguments": "{}"}}
    history = [
        {"role": "user", "content": "Hello."},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c", "content": "word " * 100},
        {"role": "assistant", "content": "What would you like?"},
    ]
    bare = {"system": "Take the order. On file: {value}."}
    with_tools = bare | {"tools": [{"type": "function", "function": tool}]}
    dataset, sizes = PACKAGE_DIR / "datasets" / "demo" / "agent" / "stimuli.jsonl", []
    for number, agent in enumerate([bare, with_tools, with_tools | {"history": history}]):
        (file := tmp_path / f"{number}.yaml").write_text(json.dumps(agent))
        result = run(qwen2_audio, "agent", dataset, {"agent": file}, limit=1, log_dir=str(number))
        assert result.finished, result.tasks[0].error
        sizes.append(result.cost.input_tokens)
    assert sizes[1] > sizes[0] + 100 and sizes[2] > sizes[1] + 100


def test_the_bundled_agent_runs(qwen2_audio):
    result = run(qwen2_audio, "agent", limit=2)
    assert result.finished and result.tasks[0].metrics["n_trials"] == 2


def test_a_killed_run_resumes(qwen2_audio, tmp_path):
    rows, at_kill, in_flight = 48, 40, 6
    dataset = write_stimuli(tmp_path / "data", rows)
    command = [ALME, "run", "audio_only", "--model", f"vllm/{qwen2_audio.name}", "--no-check"]
    command += ["--model-base-url", qwen2_audio.url, "-T", f"dataset={dataset}"]
    command += ["--log-dir", "run", "--max-tokens", "1", "--max-connections", "2"]
    before = qwen2_audio.counted("request_success")
    with subprocess.Popen(command) as process:
        while qwen2_audio.counted("request_success") < before + at_kill:
            assert process.poll() is None
            time.sleep(0.2)
        process.kill()
    assert not list((tmp_path / "run").glob("*.eval"))

    result = run(qwen2_audio, "audio_only", dataset, max_tokens=1)
    trials = Counter(sample.id for sample in read_eval_log(result.logs[0]).samples)
    assert trials == {f"s{number}": 1 for number in range(rows)}
    sent = qwen2_audio.counted("request_success") - before
    assert rows <= sent <= rows + (at_kill - 32) + in_flight  # a log is written every 32
    assert sent - in_flight <= result.cost.requests <= sent


def test_the_triplets_send_an_image_with_text_speech_or_both(omni):
    tokens = {}
    for modality in ("text", "speech", "joint"):
        result = run(omni, "mena", task_args={"modality": modality}, limit=1, log_dir=modality)
        assert result.finished, result.tasks[0].error
        assert result.cost.requests == 3
        tokens[modality] = result.cost.input_tokens
    assert tokens["joint"] > tokens["text"] + 3 * TOKENS_A_SECOND


def test_a_server_that_would_drop_the_tools_is_refused(omni):
    before = omni.counted("request_success")
    with pytest.raises(alme_tasks.InputError) as refused:
        run(omni, "agent", limit=1)
    assert refused.value.code == "drops_tools"
    assert omni.counted("request_success") == before
