import gc
import os
from tempfile import mkdtemp

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers
from inspect_ai import eval as inspect_eval
from rich.console import Console
from rich.syntax import Syntax

from alme_tasks.finetune.tiny import tiny_model
from tests.support.chat_server import ChatServer
from tests.support.stimuli import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis would also draw literals from those of our modules that a worker has loaded so far.
pytest.MonkeyPatch().setattr(providers, "is_local_module_file", lambda _: False)

# At the default of 700, the collector walks every imported library several times a test.
gc.set_threshold(100_000)

_SETTINGS = ("ALME_", "INSPECT_", "OPENAI_", "AZURE_", "GOOGLE_", "GEMINI_", "VLLM_")
# What lets a person watch or steer an eval. Tests that call Inspect themselves leave both on.
_UNWATCHED = {"log_realtime": False, "ctl_server": False}
_SLOW_FILES = ("test_processes.py", "test_worker_edges.py", "test_docs.py")


def pytest_collection_modifyitems(items):
    """Files that start models, browsers or workers go first, so that no core idles at the end."""
    slow = {
        item.path
        for item in items
        if item.path.name in _SLOW_FILES or any(map(item.get_closest_marker, ("models", "browser")))
    }
    items.sort(key=lambda item: item.path not in slow)


@pytest.fixture(scope="session")
def caches(tmp_path_factory):
    return tmp_path_factory.mktemp("caches")


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, caches):
    """No test sees the developer's keys, settings or cache."""
    for name in list(os.environ):
        if name.startswith(_SETTINGS):
            monkeypatch.delenv(name)
    monkeypatch.setenv("ALME_CACHE_DIR", mkdtemp(dir=caches))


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


@pytest.fixture(scope="session")
def tiny_checkpoint(tmp_path_factory):
    """The folder of `tiny_model()`, built once for all of xdist's workers."""
    own = tmp_path_factory.getbasetemp()
    common = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALME_CACHE_DIR", str(common / "tiny"))
        return tiny_model()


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
