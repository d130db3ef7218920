import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from alme_tasks.audio.decode import wav_bytes
from alme_tasks.audio.synthesis import retries

TONE = (0.5 * np.sin(np.arange(8000) / 5)).astype(np.float32)


@dataclass
class Request:
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class SpeechServer:
    """Answers each request with the next of `script`, (status, headers, body), then with a tone."""

    url: str = ""
    key: str = "secret-speech-key"
    requests: list = field(default_factory=list)
    script: list = field(default_factory=list)
    tone = TONE

    def answer(self, path):
        if self.script:
            return self.script.pop(0)
        if path.endswith("/audio/speech"):
            return 200, {"Content-Type": "audio/wav"}, wav_bytes(TONE)
        return 200, {"Content-Type": "audio/basic"}, (TONE * 32767).astype("<i2").tobytes()


@pytest.fixture
def speech_server(monkeypatch):
    """One loopback server behind both services."""
    state = SpeechServer()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            state.requests.append(Request(self.path, dict(self.headers), body, time.monotonic()))
            status, headers, reply = state.answer(self.path)
            if status is None:  # The connection drops.
                return
            self.send_response(status)
            for name, value in ({"Content-Length": str(len(reply))} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{http.server_port}"
        monkeypatch.setenv("AZURE_SPEECH_ENDPOINT", state.url)
        monkeypatch.setenv("AZURE_SPEECH_KEY", state.key)
        monkeypatch.setenv("ALME_TTS_BASE_URL", f"{state.url}/v1/")
        monkeypatch.setenv("ALME_TTS_API_KEY", state.key)
        monkeypatch.setattr(retries, "BACKOFF_SECONDS", 0)
        yield state
        http.shutdown()
