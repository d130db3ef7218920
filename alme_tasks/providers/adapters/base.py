"""The base class of adapters, which also serves any provider that has none of its own."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar, Literal
from weakref import WeakKeyDictionary

from inspect_ai.model import ChatMessage, GenerateConfig, Model, ModelAPI, ModelName
from inspect_ai.tool import ToolInfo

from alme_tasks.common.errors import InputError
from alme_tasks.providers.failures import FailureKind, RequestFailedError
from alme_tasks.providers.inspect_internals.access import override_hooks
from alme_tasks.providers.inspect_internals.models import (
    is_openai_compatible,
    is_openai_sdk,
    uses_chat_completions,
    uses_responses_api,
)

MAX_TOKENS = 2048
"""Room to transcribe or reason before answering, and an end to a greedy model's loops."""

TEXT_MODEL_CURE = (
    "This model answers only requests that have audio. Run the tasks without audio on a text "
    "model: `alme run` takes one as --text-model."
)
PROVIDER_CURE = (
    "Use openai/, google/, vllm/, openai-api/ for any OpenAI-compatible server, realtime/openai/, "
    "realtime/google/, or python/FILE.py:FUNCTION for a model in this process."
)
# Later Voxtral models take one.
_NO_SYSTEM_BESIDE_AUDIO = re.compile("voxtral.*2507", re.IGNORECASE)
_learned: WeakKeyDictionary[ModelAPI, set[Hashable]] = WeakKeyDictionary()

Support = Literal["carries", "drops", "refuses"]
"""What a provider does with media. To drop it is to send the text alone, with no error."""


@dataclass(frozen=True)
class Inputs:
    """What a request holds besides text."""

    audio: bool
    images: bool = False
    tools: bool = False


class Adapter:
    """What a provider can carry, and how its requests are set up, checked and explained.

    A subclass overrides what differs, and registers itself with `@adapter`. An instance lasts
    for one request, so what must outlast that goes in `learned`.
    """

    audio: ClassVar[Support] = "carries"
    images: ClassVar[Support] = "carries"
    takes_tools: ClassVar[bool] = True
    has_standard_stop_reasons: ClassVar[bool] = False
    """Whether a finished reply always has one, so that any other reason marks a broken reply."""

    def __init__(self, model: Model) -> None:
        self.model = model

    @classmethod
    def check_name(cls, name: ModelName, inputs: Inputs) -> None:
        """Raise an `InputError` for what the name alone rules out. It needs no key or server."""
        for medium, is_sent, support in (
            ("audio", inputs.audio, cls.audio),
            ("images", inputs.images, cls.images),
        ):
            if is_sent and support != "carries":
                fault = f"drops {medium} silently" if support == "drops" else f"takes no {medium}"
                raise InputError(
                    f"The {name.api} provider {fault}. {PROVIDER_CURE}", code=f"{support}_media"
                )
        if inputs.tools and not cls.takes_tools:
            raise InputError(
                f"The {name.api} provider takes no tools. {PROVIDER_CURE}", code="refuses_tools"
            )

    @classmethod
    def check_unopened(cls, name: ModelName, args: Mapping[str, Any], inputs: Inputs) -> None:
        """As much of `check` as needs no key, server or weights. A dry run calls this."""
        cls.check_name(name, inputs)

    def check(self, *, audio: bool, images: bool = False, tools: bool = False) -> None:
        """Raise an `InputError` if a request with these inputs is known not to arrive whole."""
        self.check_name(ModelName(self.model), Inputs(audio, images, tools))
        if audio and uses_responses_api(self.model):
            raise InputError(
                f"Inspect sends {self.model} to the Responses API, where a clip becomes an "
                "attached file and is not heard. Use an audio model such as openai/gpt-audio-1.5; "
                "for another server, use vllm/NAME or openai-api/SERVICE/NAME, without "
                "-M responses_api.",
                code="refuses_media",
            )

    @classmethod
    def identifying_args(cls, name: ModelName) -> dict[str, Any]:
        """Model args that tell apart models of this name, so that their results are not mixed."""
        return {}

    def record_identity(self) -> None:
        """Put those among the model's args, before Inspect writes them in a log."""

    @property
    def is_remote(self) -> bool:
        """False where the first request may have to download and load the model."""
        return False

    @property
    def learned(self) -> set[Hashable]:
        """What earlier requests have shown of this model."""
        return _learned.setdefault(self.model.api, set())

    def takes_system(self, inputs: Inputs) -> bool:
        """False where a system message's text must go in the user's turn."""
        is_known = inputs.audio and _NO_SYSTEM_BESIDE_AUDIO.search(self.model.name)
        return not (is_known or ("refuses_system", inputs.audio) in self.learned)

    def departures(self, inputs: Inputs) -> dict[str, str]:
        """How the server changes this request: a key for the log, and a sentence for the user."""
        return {}

    def prepare(self) -> None:
        """Make the provider ready. Called before every request."""
        if is_openai_sdk(self.model):
            from alme_tasks.providers.inspect_internals.openai_client import mend_client

            mend_client(self.model.api)
        if not self.has_standard_stop_reasons and is_openai_compatible(self.model):
            from alme_tasks.providers.inspect_internals.broken_replies import FailBrokenReplies

            override_hooks(self.model.api, FailBrokenReplies)

    def prepare_written_tools(self) -> None:
        """Make the provider send a user's tools as they were written, where it can."""
        if uses_chat_completions(self.model):
            from alme_tasks.providers.inspect_internals.chat_tools import WrittenChatTools

            override_hooks(self.model.api, WrittenChatTools)

    def changes_to_tools(self, tools: Sequence[ToolInfo]) -> list[str]:
        """What of a user's tools will not arrive as written. Each follows the model's name."""
        is_ours = type(self.model.api).__module__.startswith("alme_tasks.")
        if not tools or is_ours or uses_chat_completions(self.model):
            return []
        return ["gets tools as Inspect rewrites them, without strict or keywords such as $defs"]

    def changes_to_turns(self, messages: Sequence[ChatMessage]) -> list[str]:
        """As `changes_to_tools`, for a user's conversation."""
        api = self.model.api
        joins = {
            "user": api.collapse_user_messages(),
            "assistant": api.collapse_assistant_messages(),
        }
        repeated = {one.role for one, other in pairwise(messages) if one.role == other.role}
        return [
            f"joins {role} turns in a row into one" for role in sorted(repeated) if joins.get(role)
        ]

    def default_config(self) -> GenerateConfig:
        """Settings for where the user has chosen none."""
        # Reasoning models count their thinking against the cap, and then give empty replies.
        thinks = uses_responses_api(self.model) or "gemini" in self.model.name.lower()
        return GenerateConfig(max_tokens=None if thinks else MAX_TOKENS)

    def extra_body(self, config: GenerateConfig, inputs: Inputs) -> dict[str, Any]:
        """Fields to add to the body of a request with these settings. The user's own win."""
        return {}

    def cure(self, kind: FailureKind, detail: str, inputs: Inputs) -> str:
        """Advice for a failed request, or "" for the usual advice for its kind."""
        words = detail.lower()
        if kind == "rejected" and inputs.images and "image" in words:
            return "This model takes no images. Choose one that does."
        if kind == "rejected" and "audio" in words:
            check = "`alme check` shows whether this model takes audio."
            return check if inputs.audio else TEXT_MODEL_CURE
        return ""

    def recover(self, failure: RequestFailedError) -> bool:
        """Adjust to a failure, and return whether to send the request once more."""
        return False

    def release(self) -> None:
        """Free what the model holds, when a run turns to another. It may be used again later."""


def system_turns_moved(messages: Sequence[ChatMessage]) -> list[str]:
    """`changes_to_turns` for a service that has one place for the system's text."""
    is_moved = any(message.role == "system" for message in messages[1:])
    return ["moves later system turns to the start"] if is_moved else []


def no_images_error(name: ModelName) -> InputError:
    """The error for a model that takes no images, on a provider that does."""
    return InputError(f"{name} takes no images. Choose a model that does.", code="refuses_media")
