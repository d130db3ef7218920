"""What the user asks of a run, beside its study."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    model_validator,
)

from alme_tasks.assembly.options import Names, Typed
from alme_tasks.cost.prices import Price
from alme_tasks.providers.loading import identifying_args

MAX_WORKERS = 256


class Share(NamedTuple):
    """`--shard K/N`: the K-th of N commands, counted from 1."""

    number: int = 1
    of: int = 1

    def owns(self, shard: int) -> bool:
        return shard % self.of == self.number - 1


@dataclass(frozen=True)
class ModelChoice:
    """A model that has not been opened, and so needs no key yet."""

    name: str
    base_url: str | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "arguments", {**identifying_args(self.name), **self.arguments})

    @property
    def address(self) -> tuple[str, str | None]:
        return self.name, self.base_url

    @property
    def service(self) -> list[str]:
        """What models must have in common to share a server and a key."""
        parts = self.name.split("/")
        return parts[:2] if parts[0] == "openai-api" else parts[:1]


def _share(typed: object) -> Share | None:
    if typed is None:
        return None
    found = re.fullmatch(r"(\d+)/(\d+)", str(typed).strip())
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise ValueError("--shard: write K/N with K from 1 to N, such as 1/4.")
    return Share(int(found[1]), int(found[2]))


def _model_names(typed: object) -> object:
    if not isinstance(typed, str | list | tuple | None):
        raise ValueError("model must be a name, such as openai/gpt-audio-1.5, or a list of names.")
    return typed or os.environ.get("INSPECT_EVAL_MODEL")


def _prices(typed: object) -> dict[str, Price]:
    """By model. The price that names none has the key ""."""
    if isinstance(typed, Mapping):
        return {str(model): Price.parse(price) for model, price in typed.items()}
    if not typed:
        return {}
    flags = [typed] if isinstance(typed, str) else typed
    if not (isinstance(flags, list | tuple) and all(isinstance(each, str) for each in flags)):
        return {"": Price.parse(typed)}
    parts = [each.rpartition("=") for each in flags]
    prices = {model.strip(): Price.parse(price) for model, _, price in parts}
    if len(prices) < len(parts):
        raise ValueError("--price is given twice for one model. Write MODEL=TEXT_IN,AUDIO_IN,OUT.")
    return prices


_Pairs = Annotated[dict[str, Any], BeforeValidator(lambda pairs: pairs or {})]


class Settings(BaseModel, frozen=True, protected_namespaces=()):
    """The options of `alme run` and `alme_tasks.run`. docs/runs.md gives their meanings."""

    model: Annotated[Names, BeforeValidator(_model_names)]
    model_base_url: str | None
    model_args: _Pairs
    text_model: str | None
    text_model_base_url: str | None
    model_roles: Annotated[dict[str, str], BeforeValidator(lambda pairs: pairs or {})]
    task_args: _Pairs
    log_dir: Typed
    workers: Annotated[int, Field(ge=1, le=MAX_WORKERS)]
    shard: Annotated[Share | None, BeforeValidator(_share)]
    price: Annotated[dict[str, Price], BeforeValidator(_prices)]
    max_cost: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None
    check: bool
    limit: PositiveInt | None
    epochs: PositiveInt
    max_connections: PositiveInt | None
    max_retries: NonNegativeInt
    timeout: PositiveInt | None
    attempt_timeout: PositiveInt | None
    retry_attempts: NonNegativeInt
    fail_on_error: bool
    max_tokens: PositiveInt | None
    temperature: NonNegativeFloat | None
    reasoning_effort: str | None
    log_images: bool
    metadata: _Pairs
    tags: Names
    display: Literal["full", "rich", "plain", "log", "none"]

    @model_validator(mode="after")
    def _has_models(self) -> Self:
        if not self.model:
            raise ValueError("No model is named. Add --model PROVIDER/NAME.")
        if self.text_model_base_url and not self.text_model:
            raise ValueError("--text-model-base-url needs --text-model. Add that, or drop it.")
        if self.max_connections and self.max_connections < self.workers:
            raise ValueError(
                f"--max-connections is a total, and {self.max_connections} cannot be shared among "
                f"{self.workers} workers. Raise it, or use fewer."
            )
        return self

    def of_worker(self, number: int, workers: int) -> Self:
        """The same with a worker's share of the connections. `number` counts from 0."""
        total = self.max_connections
        share = total and len(range(number, total, workers))
        return self.model_copy(update={"max_connections": share, "workers": workers})

    @property
    def models(self) -> list[ModelChoice]:
        names = dict.fromkeys(self.model)
        return [ModelChoice(name, self.model_base_url, self.model_args) for name in names]

    @property
    def prices(self) -> dict[str, Price]:
        """By model. One that names no model is for each `--model`, and not for the text model."""
        shared = dict.fromkeys(self.model, self.price[""]) if "" in self.price else {}
        return shared | {model: price for model, price in self.price.items() if model}

    @property
    def reader(self) -> ModelChoice | None:
        """The text model. On the same service as another, it shares that one's address and `-M`."""
        if not self.text_model:
            return None
        reader = ModelChoice(self.text_model, self.text_model_base_url)
        if all(each.service != reader.service for each in self.models):
            return reader
        return ModelChoice(reader.name, reader.base_url or self.model_base_url, self.model_args)

    @property
    def generation(self) -> dict[str, Any]:
        """Inspect's settings that change a reply."""
        return self._given("max_tokens", "temperature", "reasoning_effort")

    @property
    def config(self) -> dict[str, Any]:
        """All of Inspect's settings."""
        transport = self._given("max_connections", "max_retries", "timeout", "attempt_timeout")
        return self.generation | transport

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(self, name)) is not None}
