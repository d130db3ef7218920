"""Mend how the providers that are built on OpenAI's SDK retry, and read replies."""

import time
from contextlib import suppress
from typing import Any

import anyio
from inspect_ai.model import ModelAPI, ModelOutput, RetryDecision
from openai import APIStatusError

from alme_tasks.providers.completions import CheckedCompletions
from alme_tasks.providers.failures import RequestFailedError, diagnose
from alme_tasks.providers.inspect_internals.access import override_hooks, required
from alme_tasks.providers.usage import record_audio_tokens

LONGEST_RETRY_AFTER = 60


def mend_client(api: ModelAPI) -> None:
    """Apply `OwnRetries` to a provider, and to the client that it may already have."""
    if not isinstance(api, OwnRetries):
        override_hooks(api, OwnRetries)
        if hasattr(api, "client"):  # `vllm` has none until its server is up.
            _adjust_client(api)


class OwnRetries(ModelAPI):
    """Provider whose every retry is Inspect's. The SDK would make three requests of each."""

    _not_before = 0.0

    def initialize(self) -> None:
        super().initialize()
        _adjust_client(self)

    async def generate(self, input: Any, tools: Any, tool_choice: Any, config: Any) -> Any:
        # The SDK waited for Retry-After, and Inspect's backoff does not.
        await anyio.sleep(max(0.0, self._not_before - time.monotonic()))
        try:
            result: Any = await super().generate(input, tools, tool_choice, config)  # type: ignore[safe-super]
        except APIStatusError as error:
            with suppress(KeyError, ValueError):
                wait = min(LONGEST_RETRY_AFTER, float(error.response.headers["retry-after"]))
                self._not_before = max(self._not_before, time.monotonic() + wait)
            raise
        if isinstance(result, tuple) and isinstance(result[0], ModelOutput):
            usage = (result[1].response or {}).get("usage") or {}
            details = (usage.get(f"{side}_tokens_details") for side in ("prompt", "completion"))
            record_audio_tokens(result[0], *((each or {}).get("audio_tokens") for each in details))
        return result

    def should_retry(self, ex: Exception) -> bool | RetryDecision:
        if isinstance(ex, RequestFailedError):
            return ex.retry
        kind, _ = diagnose(ex) or (None, None)
        return kind != "no_quota" and super().should_retry(ex)


def _adjust_client(api: ModelAPI) -> None:
    client = required(api, "client")
    client.max_retries = required(api, "model_args").get("max_retries", 0)
    client.chat.completions = CheckedCompletions(client)
