"""Why a request failed, as one line with the cure. A failed request is never an outcome."""

import json
import re
import socket
import ssl
from collections.abc import Iterator
from typing import Literal

from inspect_ai.model import ModelOutput, RetryDecision
from tenacity import RetryError

from alme_tasks.common.errors import AlmeError
from alme_tasks.providers.keys import without_keys

FailureKind = Literal[
    "unreachable",
    "timed_out",
    "bad_key",
    "no_such_model",
    "busy",
    "no_quota",
    "server_error",
    "rejected",
    "no_reply",
    "function_failed",
]

QUOTA_IS_SPENT = "quota is spent"
"""Words of that failure's message, which is all that a log keeps of it."""

_ADVICE: dict[FailureKind, tuple[str, str]] = {
    "unreachable": (
        "The server cannot be reached",
        "Start it, or correct --model-base-url or the provider's _BASE_URL variable.",
    ),
    "timed_out": ("The server did not answer in time", "Read its log, or raise --attempt-timeout."),
    "bad_key": ("The server does not accept the key", "Correct the provider's _API_KEY variable."),
    "no_such_model": (
        "The server has no such model or path",
        "Correct the model's name, and see that the base URL ends in /v1 if the server's does.",
    ),
    "busy": ("The server is limiting requests", "Lower --max-connections, or raise the limit."),
    "no_quota": (
        f"The account's {QUOTA_IS_SPENT}",
        "Add credit or raise the quota, then run again.",
    ),
    "server_error": ("The server failed", "Read its log, or try again later."),
    "rejected": ("The server rejected the request", ""),
    "no_reply": ("The request ended without a reply", ""),
    "function_failed": ("The model's function failed", ""),
}
_QUOTED_CHARACTERS = 400
_NEVER_CONNECTED = (ConnectionRefusedError, socket.gaierror, ssl.SSLError)
# By name, because each SDK brings an HTTP library of its own.
_CONNECT_ERRORS = {"ConnectError", "ConnectTimeout", "ClientConnectorError"}
_LOST_CONNECTION = re.compile("Connection|Disconnected|ClientOSError|ClientPayloadError")
_ACCESS_BLOCKED = re.compile(
    r"\b(?:account|key|ip|region|country|project|organi[sz]ation|billing|access)\b.{0,40}\bblocked",
    re.IGNORECASE,
)
# OpenAI's code, and Gemini's words for a model that the plan lacks. Its other 429s pass.
_NO_QUOTA = re.compile(r"insufficient_quota|\blimit: 0\b")
_MARKUP = re.compile(r"<(style|script)\b[^<]*|<[^<>]*>", re.IGNORECASE)
_CONTENT_BLOCKED = re.compile(
    "content|safety|moderation|filter|flagged|guardrail|usage polic", re.IGNORECASE
)
# What Inspect writes in the model's place when Gemini sends no candidate and gives no reason.
_NO_CANDIDATE = ("(no content)", "BLOCKED: UNKNOWN")
BROKE_OFF = "the server broke off"


class RequestFailedError(AlmeError, RuntimeError):
    """The provider gave an error in place of a reply. That is a failed trial, not an outcome."""

    def __init__(self, kind: FailureKind, detail: str, cure: str = "") -> None:
        cause, usual_cure = _ADVICE[kind]
        self.kind = kind
        self.detail = " ".join(without_keys(detail).split())[:_QUOTED_CHARACTERS].rstrip(".")
        super().__init__(f"{cause}: {self.detail}. {cure or usual_cure}".strip(), code=kind)

    @property
    def retry(self) -> RetryDecision:
        """Whether Inspect should send the request again."""
        if self.kind == "busy":
            return RetryDecision.rate_limit()
        return RetryDecision.transient() if self.kind == "server_error" else RetryDecision.no()


def failure_in_body(error: object) -> RequestFailedError:
    """For a response with status 200 that holds an `error`."""
    words = _words_of_body(error)
    code = str(error.get("code")) if isinstance(error, dict) else ""
    if re.fullmatch(r"[45]\d\d", code):
        return RequestFailedError(_kind_of_status(int(code), words), f"error {code}, {words}")
    return RequestFailedError("no_quota" if _NO_QUOTA.search(words) else "no_reply", words)


def not_a_reply(body: str) -> RequestFailedError:
    """For a response with status 200 that is something else, such as a web page."""
    cure = "See that the base URL is the API's own, and that no proxy or login page answers for it."
    return RequestFailedError("no_reply", f"it sent {_visible(body) or 'nothing'}", cure)


def diagnose(error: BaseException) -> tuple[FailureKind, str] | None:
    """The kind of failure and the provider's words for it. None if the network had no part."""
    causes = list(_causes(error))
    for cause in reversed(causes):
        if isinstance(cause, RequestFailedError):
            return cause.kind, cause.detail
        if status := _http_status(cause):
            words = _server_words(cause)
            return _kind_of_status(status, words), f"HTTP {status}, {words}"
    for cause in reversed(causes):
        if isinstance(cause, _NEVER_CONNECTED) or type(cause).__name__ in _CONNECT_ERRORS:
            return "unreachable", str(cause) or type(cause).__name__
    for name in (type(cause).__name__ for cause in causes):
        if "Timeout" in name:
            return "timed_out", name
        if _LOST_CONNECTION.search(name):
            return "server_error", f"it dropped the connection ({name})"
    # Inspect passes on Gemini's words for a quota of 0 without their status.
    if _NO_QUOTA.search(words := getattr(error, "provider_message", None) or ""):
        return "no_quota", words
    # Retries that ran out, or an error inside a stream, which has no status of its own.
    if isinstance(error, RetryError) or hasattr(causes[-1], "body"):
        words = _server_words(causes[-1])
        return "no_quota" if _NO_QUOTA.search(words) else "server_error", words
    return None


def raise_if_failed(output: ModelOutput, *, has_standard_stop_reasons: bool = False) -> None:
    """Raise for the errors that Inspect hands back as if they were replies.

    Args:
        output: What `generate` returned.
        has_standard_stop_reasons: A finished reply always has one, so any other reason, such as
            vLLM's `abort`, marks a broken reply.
    """
    if output.error:
        raise RequestFailedError("no_reply", output.error)
    if not output.choices or output.completion in _NO_CANDIDATE:
        raise RequestFailedError("no_reply", "the response held no message")
    if output.stop_reason == "model_length":
        raise RequestFailedError(
            "rejected", output.completion, "Lower --max-tokens, or serve a longer context."
        )
    is_empty = not (output.completion.strip() or output.message.tool_calls)
    if output.stop_reason == "unknown" and (has_standard_stop_reasons or is_empty):
        raise RequestFailedError("no_reply", BROKE_OFF)
    # Inspect takes any invalid request that was "blocked" for the work of a content filter.
    words = output.completion
    is_filtered = output.stop_reason == "content_filter" and output.usage is None
    if is_filtered and _ACCESS_BLOCKED.search(words):
        raise RequestFailedError("bad_key", words)
    if is_filtered and "blocked" in words and not _CONTENT_BLOCKED.search(words):
        raise RequestFailedError("rejected", words)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def _http_status(error: BaseException) -> int | None:
    """Every SDK's error keeps the response, from httpx or from aiohttp."""
    response = getattr(error, "response", None)
    return getattr(response, "status_code", None) or getattr(response, "status", None)


def _server_words(error: BaseException) -> str:
    body = getattr(error, "body", None)
    if isinstance(body, dict):
        return _words_of_body(body)
    if isinstance(body, str) and (words := _visible(body)):
        return words
    # A socket's refused handshake.
    if isinstance(
        sent := getattr(getattr(error, "response", None), "body", None), bytes | bytearray
    ):
        return _visible(sent.decode(errors="replace")) or str(error)
    return _visible(str(getattr(error, "message", None) or error))


def _words_of_body(body: object) -> str:
    if not isinstance(body, dict):
        return str(body)
    words = str(body.get("message") or body.get("detail") or json.dumps(body, ensure_ascii=False))
    if "insufficient_quota" in (body.get("code"), body.get("type")):
        words = f"insufficient_quota, {words}"
    # OpenRouter's own message is only "Provider returned error".
    raw = body["metadata"].get("raw") if isinstance(body.get("metadata"), dict) else None
    return f"{words}: {raw}" if raw else words


def _visible(text: str) -> str:
    """A web page's text without its markup. Any other text is kept as it is."""
    return (_MARKUP.sub(" ", text) if text.lstrip().startswith("<") else text).strip()


def _kind_of_status(status: int, words: str) -> FailureKind:
    if status == 402 or _NO_QUOTA.search(words):
        return "no_quota"
    # Gemini answers a bad key with 400.
    if status in (401, 403) or (status == 400 and "api key" in words.lower()):
        return "bad_key"
    if status == 404:
        return "no_such_model"
    if status == 429:
        return "busy"
    return "server_error" if status >= 500 or status == 408 else "rejected"
