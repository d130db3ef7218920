"""A loopback chat-completions server that records what is on the wire."""

import base64
import io
import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import soundfile


@dataclass
class Request:
    body: dict
    headers: dict

    @property
    def messages(self):
        return self.body["messages"]

    def parts(self, kind, messages=None):
        """Content parts of one type, from every message."""
        return [
            part
            for message in messages or self.messages
            for part in _as_parts(message.get("content"))
            if part["type"] == kind
        ]

    def text_of(self, index):
        return "\n".join(part["text"] for part in self.parts("text", [self.messages[index]]))

    @property
    def text(self):
        """All the text of the request."""
        return "\n".join(part["text"] for part in self.parts("text"))

    @property
    def clips(self):
        """The bytes of each audio part."""
        return [base64.b64decode(part["input_audio"]["data"]) for part in self.parts("input_audio")]

    @property
    def samples(self):
        """The only clip's samples, checked to be 16 kHz mono 16-bit WAV."""
        (clip,) = self.clips
        with soundfile.SoundFile(io.BytesIO(clip)) as sound:
            layout = (sound.format, sound.subtype, sound.samplerate, sound.channels)
            assert layout == ("WAV", "PCM_16", 16_000, 1)
            return sound.read()

    @property
    def choices(self):
        return json.loads(re.search(r"^CHOICES: (.*)$", self.text, re.MULTILINE)[1])


@dataclass
class Reply:
    content: str | None = ""
    finish_reason: str = "stop"
    status: int = 200
    """Anything but 200 sends `content` as an error's message."""
    error_code: str | None = None
    headers: dict = field(default_factory=dict)
    tool_calls: list = field(default_factory=list)


@dataclass
class Raw:
    """A response's body, as text or as JSON. With a `pause`, it comes a byte at a time."""

    body: str | dict
    status: int = 200
    content_type: str = "application/json"
    pause: float = 0

    def send(self, handler):
        payload = (self.body if isinstance(self.body, str) else json.dumps(self.body)).encode()
        handler.send_response(self.status)
        handler.send_header("Content-Type", self.content_type)
        handler.send_header("Content-Length", str(len(payload)))
        handler.end_headers()
        step = 1 if self.pause else max(1, len(payload))
        with suppress(ConnectionError):
            for start in range(0, len(payload), step):
                time.sleep(self.pause)
                handler.wfile.write(payload[start : start + step])


def tool_call(name, arguments):
    """A reply that calls one tool. `arguments` is a dictionary, or the text to send."""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    call = {"id": "call_1", "type": "function", "function": {"name": name, "arguments": text}}
    return Reply(None, "tool_calls", tool_calls=[call])


def answer(choice):
    return json.dumps({"answer": choice, "confidence": 0.9, "rationale": "brief"})


def first_choice(request):
    return answer(request.choices[0])


class ChatServer:
    """Set `respond` to a function from a `Request` to text, a `Reply`, `Raw`, or None: hang up."""

    model = "openai-api/loopback/stand-in"
    model_version = "stand-in-2026-01"

    def __init__(self, respond=first_choice):
        self.respond = respond
        self.requests = []
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        self.env = {"LOOPBACK_BASE_URL": self.url, "LOOPBACK_API_KEY": "loopback-secret-key"}

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        owner = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(body, dict(self.headers))
        owner.requests.append(request)
        reply = owner.respond(request)
        if reply is None:
            self.close_connection = True
            return
        if isinstance(reply, Raw):
            reply.send(self)
            return
        reply = Reply(reply) if isinstance(reply, str) else reply
        payload = json.dumps(_payload(reply, owner.model_version)).encode()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(payload)}
        for name, value in (headers | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass


def _payload(reply, model):
    if reply.status != 200:
        return {"error": {"message": reply.content, "code": reply.error_code}}
    message = {"role": "assistant", "content": reply.content}
    if reply.tool_calls:
        message["tool_calls"] = reply.tool_calls
    return {
        "id": "reply",
        "object": "chat.completion",
        "created": 0,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
        "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
    }


def _as_parts(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []
