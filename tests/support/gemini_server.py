"""A loopback Gemini API, with its Files API, that records what is on the wire.

It gives `respond` the same `Request`, and takes the same `Reply`, as the chat server.
"""

import base64
import json
from http.server import BaseHTTPRequestHandler

from tests.support.chat_server import ChatServer, Raw, Reply, Request, first_choice

KEY = "AIza-loopback-secret-key"
_FINISH = {"stop": "STOP", "length": "MAX_TOKENS", "content_filter": "SAFETY", "abort": "OTHER"}
_FINISH["tool_calls"] = "STOP"


class GeminiServer(ChatServer):
    """`respond` may also return a dictionary: the whole body. `uploads` has each file's bytes."""

    model = "google/gemini-3.8-flash"
    model_version = "gemini-3.8-flash-001"

    def __init__(self, respond=first_choice):
        super().__init__(respond)
        self._http.RequestHandlerClass = _Handler
        self.url = self.url.removesuffix("/v1")
        self.env = {"GOOGLE_BASE_URL": self.url, "GOOGLE_API_KEY": KEY}
        self.uploads = []


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        owner = self.server.owner
        sent = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path.startswith("/upload/"):
            return self._send(200, {}, {"X-Goog-Upload-URL": f"{owner.url}/bytes"})
        if self.path == "/bytes":
            owner.uploads.append(sent)
            name = f"files/{len(owner.uploads) - 1}"
            file = {"name": name, "uri": name, "mimeType": "audio/wav", "state": "ACTIVE"}
            return self._send(200, {"file": file}, {"X-Goog-Upload-Status": "final"})
        body = json.loads(sent)
        request = Request(body | {"messages": _as_chat(body, owner.uploads)}, dict(self.headers))
        owner.requests.append(request)
        reply = owner.respond(request)
        if reply is None:
            self.close_connection = True
            return None
        if isinstance(reply, Raw):
            return reply.send(self)
        if isinstance(reply, dict):
            return self._send(200, reply, {})
        reply = Reply(reply) if isinstance(reply, str) else reply
        return self._send(reply.status, _payload(reply, owner.model_version), reply.headers)

    def _send(self, status, body, headers):
        streamed = "alt=sse" in self.path
        payload = (f"data: {json.dumps(body)}\n\n" if streamed else json.dumps(body)).encode()
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": len(payload)}
        for name, value in (usual | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass


def _as_chat(body, uploads):
    turns = [body["systemInstruction"]] if "systemInstruction" in body else []
    return [
        {"content": [_as_chat_part(part, uploads) for part in turn["parts"]]}
        for turn in turns + body["contents"]
    ]


def _as_chat_part(part, uploads):
    if "text" in part:
        return {"type": "text", "text": part["text"]}
    if part.keys() & {"functionCall", "functionResponse"}:
        return {"type": "function"}
    # The SDK spells a part's fields either way, and the API takes both.
    (media,) = ({k.replace("_", "").lower(): v for k, v in each.items()} for each in part.values())
    if media["mimetype"] != "audio/wav":
        return {"type": media["mimetype"]}
    if "fileuri" in media:
        clip = uploads[int(media["fileuri"].removeprefix("files/"))]
    else:
        clip = base64.urlsafe_b64decode(media["data"])
    return {"type": "input_audio", "input_audio": {"data": base64.b64encode(clip).decode()}}


def _call(function):
    return {"name": function["name"], "args": json.loads(function["arguments"])}


def _payload(reply, model):
    if reply.status != 200:
        return {"error": {"code": reply.status, "message": reply.content, "status": "FAILED"}}
    parts = [{"text": reply.content}] if reply.content else []
    reason = _FINISH[reply.finish_reason]
    try:
        parts += [{"functionCall": _call(each["function"])} for each in reply.tool_calls]
    except ValueError:
        parts, reason = [], "MALFORMED_FUNCTION_CALL"
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": reason, "index": 0}
    usage = {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2}
    return {"candidates": [candidate], "modelVersion": model, "usageMetadata": usage}
