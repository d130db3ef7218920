"""A loopback recogniser and voice, whose results fill the caches."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

from tests.release1.support import run_task
from tests.release1.wire import PLAIN, any_reply, bodies
from tests.support.chat_server import ChatServer
from tests.support.stimuli import tone


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.owner.requests.append(self.path)
        if self.path.endswith("/transcriptions"):
            kind, reply = "application/json", json.dumps({"text": "椅子が三つ"}).encode()
        else:
            kind, reply = "audio/basic", (tone(5, seconds=0.2) * 2**15).astype("<i2").tobytes()
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@contextmanager
def open_services(monkeypatch):
    """One server for both. Its `requests` are paths."""
    services = ChatServer()
    services._http.RequestHandlerClass = _Handler
    monkeypatch.setenv("ALME_ASR_BASE_URL", services.url)
    monkeypatch.setenv("AZURE_SPEECH_ENDPOINT", services.url.removesuffix("/v1"))
    monkeypatch.setenv("AZURE_SPEECH_KEY", "loopback-secret-key")
    monkeypatch.setenv("ALME_CACHE_DIR", "cache")
    with services:
        yield services


def _sent(server, task, **parameters):
    server.respond = any_reply
    server.requests.clear()
    run_task(server, task, PLAIN | parameters)
    return bodies(server)


def sent_with_synthesis(server):
    return _sent(server, "conflict", speech="tts", tts="azure")


def sent_with_transcription(server):
    return _sent(server, "cascade", variant="a", asr="openai/recogniser", snr_db=10)
