"""The real whisper-base behind vLLM's transcription endpoint, on the demo set's English."""

import subprocess

from inspect_ai.log import read_eval_log

import alme_tasks
from alme_tasks.report.analysis.verdict import BROKEN
from tests.real_vllm.engines import ALME
from tests.support.chat_server import first_choice

ENGLISH = {"dataset": "demo", "languages": "en"}


def test_the_cascade_reads_what_the_engine_heard(whisper, server, monkeypatch):
    monkeypatch.setenv("ALME_ASR_BASE_URL", whisper.url)
    server.respond = first_choice
    task_args = {**ENGLISH, "variant": "a", "asr": f"openai/{whisper.name}"}
    result = alme_tasks.run("cascade", server.model, task_args=task_args, log_dir="run", limit=10)
    heard = read_eval_log(result.logs[0]).eval.metadata["key_element"]["EN"]
    assert heard["total"] == len(server.requests) == 10
    assert heard["heard"] >= 8


def test_a_server_that_any_prompt_garbles_is_called_broken(whisper, tmp_path):
    """vLLM 0.30 opens a prompt with a token that Whisper lacks, so its low TDR shows nothing."""
    result = alme_tasks.run(
        "transcribe_listening",
        f"asr/openai/{whisper.name}",
        model_base_url=whisper.url,
        task_args={"dataset": "demo", "languages": "en,de,fr"},
        log_dir="run",
        check=False,
    )
    print(result)
    (listening,) = result.listening
    (no_text,) = (task for task in result.tasks if "none" in task.label)
    assert no_text.metrics["accuracy"] > 0.7
    assert BROKEN in listening.verdict and not listening.believes_its_ears
    subprocess.run([ALME, "report", "run", "-o", "report.md"], check=True)
    assert BROKEN in (tmp_path / "report.md").read_text()
