"""One request to a speech service, retried, with errors that hold no key or address."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from alme_tasks.common.errors import InputError


class SynthesisError(InputError):
    """An engine gave no speech. The clips that it made before stay cached."""

    code = "synthesis_failed"


@dataclass(frozen=True)
class Service:
    """An endpoint that answers a POST with audio."""

    name: str
    variables: str
    """The environment variables to check when it fails."""
    url: str = field(repr=False)
    key: str = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)

    def post(self, body: bytes) -> bytes:
        """The audio in the reply. Busy and failing servers are retried, obeying Retry-After."""
        import httpx

        from alme_tasks.audio.synthesis.retries import post_with_retries

        try:
            reply = post_with_retries(self.url, self.headers, body)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self.failure(f"did not answer ({type(error).__name__})") from None
        # Services quote part of a refused key, so that reply is not shown.
        if reply.status_code in (401, 403):
            raise self.failure(f"refused the key (HTTP {reply.status_code})")
        if reply.status_code != 200:
            said = reply.text.replace(self.key, "***") if self.key else reply.text
            raise self.failure(f"answered HTTP {reply.status_code} {' '.join(said.split())[:200]}")
        kind = reply.headers.get("Content-Type", "").lower()
        if not kind.startswith(("audio/", "application/octet-stream")):
            raise self.failure(f"answered with {kind or 'an unnamed type'}, not audio")
        return reply.content

    def failure(self, what: str) -> SynthesisError:
        """An error that says what the service did, and where to look."""
        return SynthesisError(
            f"tts={self.name} {what.rstrip()}. Check the voice and {self.variables}, then run "
            "again: finished clips are kept."
        )
