import pytest

from tests.release1.support import copy_here, planted


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    """Each test has its own copy of the data, far from where release 1 read it."""
    monkeypatch.chdir(tmp_path)
    copy_here("data")


@pytest.fixture
def server(server):
    """Replies as it did to release 1."""
    server.respond = planted
    return server
