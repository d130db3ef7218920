"""Tell a reply that an OpenAI-compatible server broke off from one that it finished."""

from typing import Any

# mypy cannot see into `_providers`, which has no __init__.py.
from inspect_ai.model._providers.openai_compatible import (  # type: ignore[import-not-found]
    OpenAICompatibleAPI,
)

from alme_tasks.providers.failures import BROKE_OFF, RequestFailedError


class FailBrokenReplies(OpenAICompatibleAPI):  # type: ignore[misc]
    """Provider which raises for a reply that was broken off.

    Such servers finish with reasons of their own, and Inspect gives them all as `unknown`. Only
    the hook for raw responses can tell `abort` from `eos_token`.
    """

    def on_response(self, response: dict[str, Any]) -> None:
        super().on_response(response)
        reasons = {choice.get("finish_reason") for choice in response.get("choices") or ()}
        if reasons & {"abort", "error"}:
            raise RequestFailedError("no_reply", BROKE_OFF)
