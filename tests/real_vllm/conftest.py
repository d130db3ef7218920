"""`make test-vllm` runs these, and names the engines' environment in TEST_VLLM_ENV."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tests.real_vllm.engines import Engine

ENVIRONMENT = os.environ.get("TEST_VLLM_ENV")
collect_ignore_glob = [] if ENVIRONMENT else ["*.py"]


def _qwen2_audio(folder):
    from alme_tasks.finetune.tiny import tiny_model

    return str(tiny_model()), ["--tools"]


def _omni(folder):
    script, model = Path(__file__).with_name("tiny_omni.py"), folder / "tiny-omni"
    subprocess.run([Path(ENVIRONMENT, "bin", "python"), script, model], check=True)
    return str(model), []


MODELS = {
    "whisper": lambda folder: ("openai/whisper-base", []),
    "qwen2_audio": _qwen2_audio,
    "omni": _omni,
}


@pytest.fixture(scope="session")
def engines(request, tmp_path_factory):
    """Those that the chosen tests need, starting side by side.

    TEST_VLLM_PORT_WHISPER and the like name one that is running already.
    """
    needed = {name for item in request.session.items for name in item.fixturenames}
    folder, found = tmp_path_factory.mktemp("engines"), {}
    with ExitStack() as stack:
        for kind in filter(needed.__contains__, MODELS):
            if port := os.environ.get(f"TEST_VLLM_PORT_{kind.upper()}"):
                (model,) = httpx.get(f"http://127.0.0.1:{port}/v1/models").json()["data"]
                found[kind] = Engine(model["id"], int(port))
                continue
            environment, log = Path(ENVIRONMENT).resolve(), folder / f"{kind}.log"
            found[kind] = Engine.start(environment, *MODELS[kind](folder), log)
            stack.callback(found[kind].stop)
        yield found


@pytest.fixture
def whisper(engines):
    """The real whisper-base."""
    return engines["whisper"].once_up()


@pytest.fixture
def qwen2_audio(engines):
    """The tiny Qwen2-Audio, which knows nothing, served with `--tools`."""
    return engines["qwen2_audio"].once_up()


@pytest.fixture
def omni(engines):
    """A Qwen2.5-Omni with random weights, whose chat template has no tools."""
    return engines["omni"].once_up()


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
