"""A loopback `/audio/transcriptions` endpoint that records what is on the wire."""

import email
import io
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import soundfile

KEY = "sk-test-secret"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = email.message_from_bytes(
            f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body
        )
        fields = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        file = fields.pop("file")
        clip = soundfile.info(io.BytesIO(file))
        seen = {name: value.decode() for name, value in fields.items()}
        self.server.seen.append(
            seen | {"path": self.path, "key": self.headers["Authorization"], "clip": clip}
        )
        status, reply = self.server.answer(clip.frames) or (
            200,
            {"text": self.server.transcribe(soundfile.read(io.BytesIO(file))[0], seen)},
        )
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def transcription_server(monkeypatch):
    """Set `transcribe(samples, fields)`, or `answer(frames)` for a whole status and body.

    Left alone, its transcript is the clip's length and language.
    """
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.seen, server.answer = [], lambda frames: None
        server.transcribe = lambda samples, fields: f" {len(samples)} {fields.get('language')}"
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ALME_ASR_BASE_URL", server.url)
        monkeypatch.setenv("ALME_ASR_API_KEY", KEY)
        yield server
        server.shutdown()
