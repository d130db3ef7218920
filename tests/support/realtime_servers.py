"""Loopback servers for OpenAI Realtime and Gemini Live. Every event must pass the SDK's own type.

`respond` gets the chat server's `Request`, and returns text, its `Reply`, or a list of raw events,
in which a number is a pause, a string goes unchecked, and a `Close` hangs up.
"""

import base64
import io
import json
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import numpy as np
import soundfile
import trustme
from google.genai import types
from openai.types.realtime import RealtimeClientEvent, RealtimeServerEvent
from pydantic import TypeAdapter
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.chat_server import Reply, Request, first_choice

KEY = "realtime-loopback-secret-key"
_CLIENT_EVENT, _SERVER_EVENT = TypeAdapter(RealtimeClientEvent), TypeAdapter(RealtimeServerEvent)


class Close(NamedTuple):
    code: int
    reason: str = ""


class _SocketServer:
    """`refuse` is a list of (status, body) with which the next handshakes are answered."""

    def __init__(self, tls=None):
        self.respond, self.requests, self.refuse, self.faults = first_choice, [], [], []
        options = {"process_request": self._handshake, "max_size": None, "close_timeout": 1}
        self._server = serve(self._handle, "127.0.0.1", 0, ssl=tls, **options)
        self.port = self._server.socket.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        assert not self.faults, self.faults

    def _handshake(self, socket, _):
        return socket.respond(*self.refuse.pop(0)) if self.refuse else None

    def _handle(self, socket):
        try:
            with suppress(ConnectionClosed):
                headers = dict(socket.request.headers.raw_items(), path=socket.request.path)
                self.requests.append(request := Request(self.listen(socket), headers))
                self._answer(socket, self.respond(request))
                self.faults.append(f"after the turn: {socket.recv()}")
        except Exception as error:
            self.faults.append(error)

    def _answer(self, socket, reply):
        reply = Reply(reply) if isinstance(reply, str) else reply
        for event in reply if isinstance(reply, list) else self.events(reply):
            if isinstance(event, Close):
                socket.close(*event)
            elif isinstance(event, float):
                time.sleep(event)
            elif isinstance(event, str):
                socket.send(event)
            else:
                self.send(socket, event)


class OpenAIRealtimeServer(_SocketServer):
    model = "realtime/openai/gpt-realtime-2.1"
    model_version = "gpt-realtime-2.1-2026"
    rate = 24_000

    def __init__(self):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}/v1"
        self.env = {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY}

    def send(self, socket, event):
        _SERVER_EVENT.validate_python(event := {"event_id": "e", **event})
        socket.send(json.dumps(event))

    def listen(self, socket):
        session = {"type": "realtime", "model": self.model_version}
        self.send(socket, {"type": "session.created", "session": session})
        events = []
        while not events or events[-1]["type"] != "response.create":
            events.append(event := json.loads(socket.recv()))
            # A field that the type does not know would be kept as an extra.
            assert not _extras(_CLIENT_EVENT.validate_python(event))
        session, items = events[0]["session"], [event["item"] for event in events[1:-1]]
        system = {"role": "system", "content": session["instructions"]}
        return {"session": session, "items": items, "messages": [system, *map(self._chat, items)]}

    def _chat(self, item):
        parts = item.get("content") or [{"text": item.get("output") or item["arguments"]}]
        content = [_chat_part(part.get("text"), part.get("audio"), self.rate) for part in parts]
        return {"role": item.get("role"), "content": content}

    @staticmethod
    def events(reply):
        content = [{"type": "output_text", "text": reply.content}]
        said = [{"type": "message", "role": "assistant", "content": content}]
        calls = [
            {"type": "function_call", "call_id": call["id"], **call["function"]}
            for call in reply.tool_calls
        ]
        return [response_done(calls or said)]


def response_done(output=(), status="completed", **details):
    usage = {
        "input_tokens": 100,
        "output_tokens": 20,
        "input_token_details": {"audio_tokens": 30, "text_tokens": 70, "cached_tokens": 10},
        "output_token_details": {"audio_tokens": 15, "text_tokens": 5},
    }
    response = {"status": status, "status_details": details, "output": [*output], "usage": usage}
    return {"type": "response.done", "response": response}


SPEECH = {
    "serverContent": {
        "modelTurn": {"parts": [{"inlineData": {"mimeType": "audio/pcm", "data": "AAAA"}}]}
    }
}
TURN_COMPLETE = {
    "serverContent": {"turnComplete": True},
    "usageMetadata": {
        "promptTokenCount": 100,
        "cachedContentTokenCount": 10,
        "responseTokenCount": 20,
        "promptTokensDetails": [
            {"modality": "AUDIO", "tokenCount": 30},
            {"modality": "TEXT", "tokenCount": 70},
        ],
        "responseTokensDetails": [{"modality": "AUDIO", "tokenCount": 15}],
    },
}


def transcript(text, finished=None):
    return {"serverContent": {"outputTranscription": {"text": text, "finished": finished}}}


class GeminiLiveServer(_SocketServer):
    model = "realtime/google/gemini-3.8-live"
    model_version = "gemini-3.8-live"
    rate = 16_000

    def __init__(self, folder):
        authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(tls)
        authority.cert_pem.write_to_path(certificate := str(folder / "authority.pem"))
        super().__init__(tls)
        self.url = f"https://127.0.0.1:{self.port}"
        self.env = {"GOOGLE_BASE_URL": self.url, "GOOGLE_API_KEY": KEY}
        self.env["SSL_CERT_FILE"] = certificate

    def send(self, socket, event):
        types.LiveServerMessage.model_validate_json(text := json.dumps(event))
        socket.send(text)

    def listen(self, socket):
        def receive():
            return types.LiveClientMessage.model_validate_json(socket.recv())

        # The SDK sends this field, but its type for a setup lacks it.
        opening = json.loads(socket.recv())["setup"]
        detection = types.RealtimeInputConfig.model_validate(opening.pop("realtimeInputConfig"))
        assert detection.automatic_activity_detection.disabled
        setup = types.LiveClientSetup.model_validate(opening)
        self.send(socket, {"setupComplete": {}})
        history = receive().client_content.turns if setup.history_config else []
        assert receive().realtime_input.activity_start
        inputs = []
        while not (each := receive().realtime_input).activity_end:
            inputs.append(each)
        instruction = opening.get("systemInstruction")
        system = [types.Content.model_validate(instruction)] if instruction else []
        texts = [[_text(part) for part in turn.parts] for turn in system + history]
        turn = [_chat_part(each.text, each.audio and each.audio.data, self.rate) for each in inputs]
        messages = [*({"content": "\n".join(each)} for each in texts), {"content": turn}]
        return {"session": setup, "history": history, "inputs": inputs, "messages": messages}

    @staticmethod
    def events(reply):
        if reply.tool_calls:
            functions = [call["function"] for call in reply.tool_calls]
            calls = [{"name": f["name"], "args": json.loads(f["arguments"])} for f in functions]
            return [{"toolCall": {"functionCalls": calls}}]
        said = reply.content
        return [SPEECH, transcript(said[:5]), transcript(said[5:], True), TURN_COMPLETE]


@contextmanager
def open_realtime(vendor, folder, monkeypatch):
    """A running server, which its `model` reaches through the environment."""
    with OpenAIRealtimeServer() if vendor == "openai" else GeminiLiveServer(folder) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server


def _text(part):
    return part.text or json.dumps(part.model_dump(exclude_none=True))


def _chat_part(text, pcm, rate):
    """Samples get a WAV header, with the rate that the service would take them to have."""
    if pcm is None:
        return {"type": "image"} if text is None else {"type": "text", "text": text}
    samples = np.frombuffer(base64.b64decode(pcm) if isinstance(pcm, str) else pcm, "<i2")
    soundfile.write(wav := io.BytesIO(), samples, rate, format="WAV", subtype="PCM_16")
    return {"type": "input_audio", "input_audio": {"data": base64.b64encode(wav.getvalue())}}


def _extras(value):
    if isinstance(value, list):
        return [name for each in value for name in _extras(each)]
    if not hasattr(value, "model_extra"):
        return []
    return [*value.model_extra, *_extras(list(vars(value).values()))]
