"""No clip goes to a model that is known not to take its length."""

import math

import pytest
import soundfile
from inspect_ai import eval as inspect_eval

import alme_tasks
from alme_tasks.conflict import conflict
from alme_tasks.providers.audio_window import OVERRIDE, window_seconds
from tests.support.stimuli import tone, write_stimuli

MODEL = "openai-api/loopback/Qwen2-Audio-7B-Instruct"


@pytest.fixture
def dataset(tmp_path):
    """s0 just fits 30 s, and s1 does not."""
    file = write_stimuli(tmp_path / "data", 2)
    for number, seconds in enumerate([30, 30.02]):
        soundfile.write(file.parent / "clips" / f"{number}.wav", tone(0, seconds=seconds), 16_000)
    return str(file)


@pytest.mark.parametrize(
    ("model", "seconds"),
    [
        ("vllm/Qwen/Qwen2-Audio-7B-Instruct", 30),
        ("vllm/Qwen/Qwen2.5-Omni-7B:me/adapter", 300),
        ("openrouter/google/gemma-3n-e4b-it", 30),
        ("asr/whisper/base", 30),
        ("asr/openai/openai/whisper-base", 30),
        ("vllm/fixie-ai/ultravox-v0_6-llama-3_1-8b", math.inf),
        ("python/qwen2_audio.py:answer", math.inf),
    ],
)
def test_a_window_is_known_by_name(model, seconds):
    assert window_seconds(model) == seconds


def test_a_folder_is_known_by_its_config(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "qwen2_audio"}')
    assert window_seconds(f"vllm/{tmp_path}") == 30


def test_rows_are_named_before_a_run_unless_overridden(server, dataset, tmp_path, monkeypatch):
    def run(task="conflict", **options):
        options |= {"task_args": {"dataset": dataset}, "log_dir": tmp_path / "run", "check": False}
        return alme_tasks.run(task, MODEL, **options)

    with pytest.raises(alme_tasks.InputError) as refused:
        run(dry_run=True)
    assert refused.value.code == "clip_too_long"
    assert "s1 (" in str(refused.value) and "s0 (" not in str(refused.value)
    assert run("text_only", dry_run=True).tasks[0].requests_left == 2

    monkeypatch.setenv(OVERRIDE, "soon")
    with pytest.raises(alme_tasks.InputError):
        run()
    monkeypatch.setenv(OVERRIDE, "31")
    assert run().finished and len(server.requests) == 2


def test_inspect_eval_refuses_too(server, evaluate, dataset):
    with pytest.raises(alme_tasks.InputError, match="s1"):
        evaluate("conflict", {"model": MODEL}, dataset=dataset)
    assert not server.requests


def test_a_task_built_without_its_model_fails_the_trial_unsent(server, dataset, tmp_path):
    options = {"model_base_url": server.url, "fail_on_error": False, "display": "none"}
    (log,) = inspect_eval(conflict(dataset=dataset), MODEL, log_dir=str(tmp_path / "l"), **options)
    assert [sample.id for sample in log.samples if sample.error] == ["s1"]
    assert [len(request.samples) for request in server.requests] == [30 * 16_000]
