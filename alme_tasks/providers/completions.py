"""Read what servers of OpenAI's chat completions really send, which its SDK does not check."""

import json
import re
from typing import Any

from openai import AsyncStream, PermissionDeniedError
from openai.resources.chat import AsyncCompletions
from openai.types.chat import ChatCompletion

from alme_tasks.providers.chat_format import Json, with_plain_content
from alme_tasks.providers.failures import RequestFailedError, failure_in_body, not_a_reply
from alme_tasks.providers.written_tools import restore_arguments

_FLAGGED = re.compile(r"\bwas flagged\b", re.IGNORECASE)


class CheckedCompletions(AsyncCompletions):
    """Gives a completion whose content is a string, or raises with the server's words."""

    async def create(self, **request: Any) -> Any:
        restore_arguments(request["messages"])
        try:
            completion = await super().create(**request)
        except json.JSONDecodeError as error:
            raise not_a_reply(error.doc) from None
        except PermissionDeniedError as error:
            if not _is_flagged(error.body):
                raise
            return _filtered(request["model"])
        if isinstance(completion, AsyncStream):
            return completion
        if not isinstance(completion, ChatCompletion):
            raise not_a_reply(str(completion))
        body: Json = completion.to_dict(warnings=False)
        if error_body := body.get("error"):
            if _is_flagged(error_body):
                return _filtered(request["model"])
            raise failure_in_body(error_body)
        if body.get("choices") is None and "id" in body:  # OpenRouter, while a model warms up
            raise RequestFailedError("server_error", "the response held no message")
        try:
            choices = [_plain(*each) for each in enumerate(body["choices"])]
        except (AttributeError, KeyError, TypeError):
            raise not_a_reply(json.dumps(body, ensure_ascii=False)) from None
        model = body.get("model") or request["model"]
        body.update(choices=choices, model=model)
        return ChatCompletion.construct(**body)


def _plain(position: int, choice: Json) -> Json:
    return {"index": position, **choice, "message": with_plain_content(choice["message"])}


def _is_flagged(error: object) -> bool:
    """OpenRouter's moderation answers with 403, as it does for a key that it refuses."""
    if not isinstance(error, dict):
        return False
    has_reasons = isinstance(error.get("metadata"), dict) and "reasons" in error["metadata"]
    return has_reasons or bool(_FLAGGED.search(str(error.get("message"))))


def _filtered(model: str) -> ChatCompletion:
    choice = {"index": 0, "message": {"role": "assistant"}, "finish_reason": "content_filter"}
    return ChatCompletion.construct(id="", model=model, choices=[choice])
