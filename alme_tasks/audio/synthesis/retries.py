"""An HTTP POST that is retried while the server is busy, failing or out of reach."""

import random
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, retry_if_result

RETRIES = 8
CONNECT_RETRIES = 3
BACKOFF_SECONDS = 0.5
MAX_BACKOFF_SECONDS = 120
MAX_RETRY_AFTER_SECONDS = 6 * 3600
TIMEOUT_SECONDS = 120
RETRIED_STATUSES = (408, 429, 500, 502, 503, 504)

_RETRIED_ERRORS = (httpx.TimeoutException, httpx.NetworkError, httpx.RemoteProtocolError)


def post_with_retries(url: str, headers: Mapping[str, str], body: bytes) -> httpx.Response:
    """The last reply, whatever its status. Raises httpx's error if there is none."""
    failed_connections = 0
    # A redirect would carry the key to another host.
    with httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False) as client:

        def send() -> httpx.Response:
            nonlocal failed_connections
            request = client.build_request("POST", url, headers=headers, content=body)
            try:
                return client.send(request, stream=True)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                failed_connections += 1
                raise

        reply = Retrying(
            retry=retry_if_exception_type(_RETRIED_ERRORS) | retry_if_result(_is_temporary),
            stop=lambda state: (
                state.attempt_number > RETRIES or failed_connections > CONNECT_RETRIES
            ),
            wait=_wait_seconds,
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )(send)
        reply.read()  # Outside the retries: a body that breaks off has been paid for.
        return reply


def _is_temporary(reply: httpx.Response) -> bool:
    too_large_for_now = reply.status_code == 413 and "Retry-After" in reply.headers
    return reply.status_code in RETRIED_STATUSES or too_large_for_now


def _wait_seconds(state: RetryCallState) -> float:
    """What the server asks for. Otherwise nothing at first, and then an exponential backoff."""
    if state.outcome and not state.outcome.failed:
        asked = _retry_after(state.outcome.result().headers.get("Retry-After", ""))
        if asked > 0:
            return min(asked, MAX_RETRY_AFTER_SECONDS)
    if state.attempt_number == 1:
        return 0
    backoff = BACKOFF_SECONDS * (2.0 ** (state.attempt_number - 1) + random.random())
    return min(backoff, MAX_BACKOFF_SECONDS)


def _retry_after(header: str) -> float:
    """The seconds to wait, from a count or an HTTP date. Anything else is 0."""
    with suppress(ValueError, OverflowError):
        if header.isdecimal():
            return int(header)
        return parsedate_to_datetime(header).timestamp() - time.time()
    return 0
