"""Ask an Inspect model for a JSON object, through Inspect's cache."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from inspect_ai.model import (
    CachePolicy,
    ChatMessageUser,
    Content,
    ContentImage,
    ContentText,
    GenerateConfig,
    ModelOutput,
)

from alme_tasks.builders.funnel import FAILURES_IN_A_ROW, Dropped, request_failed
from alme_tasks.common.circuit_breaker import CircuitBreaker
from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import digest
from alme_tasks.datasets.validation import RowT
from alme_tasks.prompts.templates import bundled, fill
from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.loading import load_model
from alme_tasks.providers.requests import ask
from alme_tasks.scorers.outputs import read_output
from alme_tasks.scorers.replies import Reading, read_choice
from alme_tasks.scorers.replies.reasoning import without_reasoning
from alme_tasks.scorers.replies.refusals import why_invalid

MAX_UNUSABLE_REPLIES = 40
"""A step whose first replies are all unusable stops the build, before thousands are paid for."""

_FOR_EVER = CachePolicy(expiry=None, per_epoch=False)
_OBJECT_START = re.compile(r'\{\s*"')
_MOST_OBJECTS = 20
_UNUSABLE = {
    "parse_failure": "the reply was not in the form asked for",
    "refusal": "the model refused",
    "empty": "the reply was empty",
    "only_reasoning": "the reply held only reasoning",
    "only_tool_call": "the reply held only a tool call",
    "cut_off": "the reply was cut off",
    "filtered": "the provider's filter blocked the reply",
}


@dataclass(frozen=True)
class ModelOptions:
    """Inspect's settings of the same names. The address and the args are for `model` alone."""

    model: str | None = None
    model_base_url: str | None = None
    model_args: Mapping[str, Any] = field(default_factory=dict)
    max_connections: int = 10
    max_retries: int = 5
    max_tokens: int | None = None

    def __post_init__(self) -> None:
        # A reviewer would otherwise send private text to its provider's public address.
        if not self.model and (self.model_base_url or self.model_args):
            raise InputError(
                "--model-base-url and -M are for --model, which is not set. Give any other model "
                "its address in its provider's _BASE_URL variable."
            )


class ModelClient:
    """Sends a builder's prompts to one model at temperature 0, and caches the replies."""

    def __init__(self, name: str, options: ModelOptions) -> None:
        own = name == options.model
        config = GenerateConfig(
            temperature=0,
            max_connections=options.max_connections,
            max_retries=options.max_retries,
            max_tokens=options.max_tokens,
        )
        self.model = load_model(
            name,
            config=config,
            base_url=options.model_base_url if own else None,
            model_args=options.model_args if own else None,
        )
        self.name = name
        self._breaker = CircuitBreaker(FAILURES_IN_A_ROW)
        self._versions: set[str] = set()
        self._in_flight: dict[str, asyncio.Lock] = {}
        self._has_worked: set[str] = set()
        self._unusable: Counter[str] = Counter()

    @property
    def credit(self) -> str:
        """The model's name, and the versions that answered."""
        return f"{self.name} ({', '.join(sorted(self._versions))})" if self._versions else self.name

    async def ask(
        self, step: str, prompt: str, form: type[RowT], image: ContentImage | None = None
    ) -> RowT:
        """The one object in the reply that fits `form`. Raises `Dropped` if there is none."""
        output = await self._generate(step, prompt, image)
        found, reason = read_output(output, lambda text, cut_off: _read(text, cut_off, form))
        if found is None:
            raise self._drop_or_stop(step, reason, output)
        self._has_worked.add(step)
        return found

    async def choose(self, step: str, prompt: str, options: Sequence[str]) -> str | None:
        """The option that the model picks, or None if it declines. Otherwise raises `Dropped`."""
        output = await self._generate(step, prompt, None)
        choice, reason = read_output(
            output, lambda text, cut_off: read_choice(text, options, cut_off=cut_off)
        )
        if reason not in (None, "refusal"):
            raise self._drop_or_stop(step, reason, output)
        self._has_worked.add(step)
        return choice

    def _drop_or_stop(self, step: str, reason: str | None, output: ModelOutput) -> Exception:
        why, reply = _UNUSABLE[reason or "parse_failure"], repr(output.completion[:200])
        self._unusable[step] += 1
        if step in self._has_worked or self._unusable[step] < MAX_UNUSABLE_REPLIES:
            return Dropped(step, why, reply)
        return InputError(
            f"None of the first {MAX_UNUSABLE_REPLIES} replies of {self.name} could be used in "
            f"the step '{step}' ({why}: {reply}). Use a stronger model, or raise --max-tokens if "
            "replies are cut off."
        )

    async def _generate(self, step: str, prompt: str, image: ContentImage | None) -> ModelOutput:
        text: list[Content] = [ContentText(text=prompt)]
        message = ChatMessageUser(content=[image, *text] if image else prompt)
        # A request that two items share is paid for once: the second finds it in the cache.
        key = digest(prompt, image and image.image)
        turn = self._breaker.begin()
        async with self._in_flight.setdefault(key, asyncio.Lock()):
            try:
                output = await ask(self.model, [message], GenerateConfig(cache=_FOR_EVER))
            except RequestFailedError as failure:
                self._breaker.record_failure(turn)
                raise request_failed(self._breaker, self.name, step, _cause(failure)) from None
        self._versions.add(output.model)
        return output


def prompt(name: str, data: Mapping[str, object] | None = None, **values: str) -> str:
    """One of `prompts/builders.yaml`, filled in."""
    quoted = json.dumps(data, ensure_ascii=False)
    return fill(bundled("builders")[name], {"data": quoted, **values})


def prompt_hash() -> str:
    """A short hash of the builders' prompts, for a set's card."""
    return digest(bundled("builders"))[:12]


def language_name(code: str) -> str:
    """A language's name, for use in a prompt."""
    names: dict[str, str] = bundled("builders")["language_names"]
    return names.get(code, f"the language whose code is {code.lower()}")


def _read(reply: str, cut_off: bool, form: type[RowT]) -> Reading[RowT]:
    """Prose and fences around the object are passed over. Nothing is repaired or completed."""
    text, _ = without_reasoning(reply)
    found = set()
    for start in islice(_OBJECT_START.finditer(text), _MOST_OBJECTS):
        try:
            found.add(form.model_validate(json.JSONDecoder().raw_decode(text, start.start())[0]))
        except (ValueError, RecursionError):
            continue
    if len(found) == 1:
        return Reading(found.pop())
    return Reading(reason=why_invalid(text, cut_off=cut_off))


def _cause(failure: RequestFailedError) -> str:
    # Services quote a part of a refused key, and causes are written to `dropped.jsonl`.
    return str(RequestFailedError("bad_key", "refused") if failure.kind == "bad_key" else failure)
