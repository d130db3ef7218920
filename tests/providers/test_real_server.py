"""Real audio through Inspect's `vllm` provider to a real inference server, from `alme serve`."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import numpy as np
import pytest
import soundfile

from alme_tasks.audio.decode import SAMPLE_RATE, decode
from alme_tasks.runs.check.probe import CHECK_FOLDER
from tests.support.routes import unused_port
from tests.support.stimuli import stimulus, write_jsonl

pytestmark = pytest.mark.models

TOKENS_A_SECOND = 25


@contextmanager
def served(folder, log_file):
    port = unused_port()
    flags = ["--transformers", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    command = [Path(sys.executable).with_name("alme"), "serve", folder, *flags]
    with log_file.open("w") as log:
        server = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
    try:
        deadline = time.monotonic() + 600
        while not is_up(f"http://127.0.0.1:{port}/health"):
            assert server.poll() is None and time.monotonic() < deadline, log_file.read_text()
            time.sleep(0.5)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        # The server runs its model in a child process.
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def is_up(url):
    try:
        return httpx.get(url).is_success
    except httpx.TransportError:
        return False


def test_the_server_takes_in_the_whole_clip(evaluate, tiny_checkpoint, tmp_path):
    """The tiny model knows nothing, but its prompt grows with the audio that it encoded."""
    speech = decode(CHECK_FOLDER / "clips" / "check_01a.mp3")
    (tmp_path / "clips").mkdir()
    for number, seconds in enumerate((2, 6)):
        clip = np.resize(speech, seconds * SAMPLE_RATE)
        soundfile.write(tmp_path / "clips" / f"{number}.wav", clip, SAMPLE_RATE)
    rows = [stimulus(0), stimulus(0, stimulus_id="s1", audio_path="clips/1.wav")]
    dataset = str(write_jsonl(tmp_path / "stimuli.jsonl", rows))

    with served(tiny_checkpoint, tmp_path / "server.log") as url:
        options = {"model": f"vllm/{tiny_checkpoint}", "model_base_url": url, "max_tokens": 4}
        log = evaluate("conflict", options | {"max_retries": 0}, dataset=dataset)

    assert log.status == "success", log.error.message
    short, long = (sample.output for sample in log.samples)
    assert long.usage.input_tokens - short.usage.input_tokens == 4 * TOKENS_A_SECOND
    assert short.usage.output_tokens > 0
    assert all(sample.scores for sample in log.samples)
