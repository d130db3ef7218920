import pytest

from tests.support.stimuli import stimulus, write_stimuli
from tests.support.transcription_server import transcription_server


@pytest.fixture
def endpoint(monkeypatch):
    with transcription_server(monkeypatch) as server:
        yield server


@pytest.fixture
def rooms(tmp_path):
    """Writes English rows with a speaker each, whose clips say three and whose texts say five."""

    def write(count):
        rows = [stimulus(n, language="EN", speaker_id=f"speaker{n}") for n in range(count)]
        return str(write_stimuli(tmp_path / "rooms", rows))

    return write
