import gc
import os

import pytest
from hypothesis import settings
from inspect_ai import eval as inspect_eval
from rich.console import Console
from rich.syntax import Syntax

from tests.support.chat_server import ChatServer
from tests.support.stimuli import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# At the default of 700, the collector walks every imported library several times a test.
gc.set_threshold(100_000)

_SETTINGS = ("ALME_", "INSPECT_", "OPENAI_", "AZURE_", "GOOGLE_", "GEMINI_", "VLLM_")
# What lets a person watch or steer an eval. Tests that call Inspect themselves leave both on.
_UNWATCHED = {"log_realtime": False, "ctl_server": False}


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path_factory):
    """No test sees the developer's keys, settings or cache."""
    for name in list(os.environ):
        if name.startswith(_SETTINGS):
            monkeypatch.delenv(name)
    monkeypatch.setenv("ALME_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(autouse=True, scope="session")
def nothing_laid_out_unseen():
    """Inspect lays out its tables under `display="none"`, and the source of a failed request."""
    show = Console.print

    def unless_quiet(console, *objects, **options):
        if not console.quiet:
            show(console, *objects, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Console, "print", unless_quiet)
        patch.setattr(Syntax, "__rich_console__", lambda *_: iter(()))
        yield


@pytest.fixture
def shared():
    """The folder of real speech and images beside the checkout."""
    if not (SHARED / "data").is_dir():
        pytest.skip("no ../shared folder")
    return SHARED


@pytest.fixture
def server(monkeypatch):
    """A running `ChatServer`, which `server.model` reaches in this process and its children."""
    with ChatServer() as running:
        for name, value in running.env.items():
            monkeypatch.setenv(name, value)
        yield running


@pytest.fixture
def evaluate(server, tmp_path):
    """Run a task by name against `server`, and return its log. `options` go to Inspect."""

    def run(task, options=None, **parameters):
        usual = {"model": server.model, "log_dir": str(tmp_path / "logs")}
        options = usual | _UNWATCHED | (options or {})
        if "/loopback/" in str(options["model"]):
            # Inspect keeps a model by its arguments, so it would call an earlier test's port.
            options = {"model_base_url": server.url, "max_retries": 2} | options
        (log,) = inspect_eval(f"alme_tasks/{task}", task_args=parameters, display="none", **options)
        return log

    return run
