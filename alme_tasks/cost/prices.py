"""The price of a request: the user's own, or else the one that genai-prices lists."""

import math
import re
from datetime import datetime
from functools import cache
from typing import NamedTuple, Self

from genai_prices import Usage, calc_price
from genai_prices.types import ModelPrice

_CATALOGUE_NAMES = {"grok": "x-ai"}
_AUDIO_AT_TEXT_PRICE = {"google"}
"""Elsewhere a missing audio price is a gap in the catalogue, and audio may cost ten times more."""


class Tokens(NamedTuple):
    """Counts, as a provider reported them."""

    input: float = 0
    """All of it: text, media and what was cached."""
    output: float = 0
    """With reasoning and speech."""
    audio_input: float = 0
    unsplit_input: float = 0
    """The input of requests with audio, where the provider did not say how much was audio."""
    cached_input: float = 0
    audio_output: float = 0
    cache_written: float = 0

    def plus(self, other: Self) -> Self:
        return type(self)(*(own + its for own, its in zip(self, other, strict=True)))

    def times(self, factor: float) -> Self:
        return type(self)(*(count * factor for count in self))


class Price(NamedTuple):
    """Dollars a million tokens."""

    text_input: float
    audio_input: float
    output: float

    @classmethod
    def parse(cls, typed: object) -> Self:
        """From `2.5,32,10`, or three numbers."""
        parts = typed.split(",") if isinstance(typed, str) else typed
        try:
            price = cls._make(float(str(part).strip(" $")) for part in parts)  # type: ignore[attr-defined]
        except (TypeError, ValueError):
            price = None
        if price is None or not all(0 <= each < math.inf for each in price):
            raise ValueError(
                "--price: write TEXT_IN,AUDIO_IN,OUT in dollars a million tokens, such as "
                "2.5,32,10, or MODEL=2.5,32,10 for one model."
            )
        return price

    def of(self, tokens: Tokens) -> float:
        """Dollars. Input that is not split into text and audio has the higher of their prices."""
        text = tokens.input - tokens.audio_input - tokens.unsplit_input
        return (
            text * self.text_input
            + tokens.audio_input * self.audio_input
            + tokens.unsplit_input * max(self.text_input, self.audio_input)
            + tokens.output * self.output
        ) / 1e6

    def __str__(self) -> str:
        return ",".join(f"{each:g}" for each in self)


def listed_dollars(
    model: str, tokens: Tokens, *, images: bool = False, when: datetime | None = None
) -> float | None:
    """One request at the catalogue's price. None where that does not cover all that was sent."""
    audio = tokens.audio_input + tokens.unsplit_input
    if not is_listed(model, audio=audio > 0, images=images, speech=tokens.audio_output > 0):
        return None
    provider, name = _catalogue_name(model)
    usage = Usage(
        input_tokens=tokens.input,
        output_tokens=tokens.output,
        input_audio_tokens=audio,
        output_audio_tokens=tokens.audio_output,
        cache_read_tokens=tokens.cached_input,
        cache_write_tokens=tokens.cache_written,
        # Trials share their opening text and not their clips, so the text is cached first.
        cache_audio_read_tokens=max(0, tokens.cached_input - (tokens.input - audio)),
    )
    try:
        priced = calc_price(usage, name, provider_id=provider, genai_request_timestamp=when)
    except ValueError:  # counts that contradict each other
        return None
    return float(priced.total_price)


def is_listed(model: str, *, audio: bool, images: bool = False, speech: bool = False) -> bool:
    """Whether the catalogue prices such a request from the counts that we have."""
    price = _listing(model)
    if price is None or (images and price.input_image_mtok is not None):
        return False
    if speech and price.output_audio_mtok is None:
        return False
    # The catalogue may match a Live model to a text model whose name begins the same way.
    is_as_text = _catalogue_name(model)[0] in _AUDIO_AT_TEXT_PRICE and not model.startswith(
        "realtime/"
    )
    return not audio or price.input_audio_mtok is not None or is_as_text


def lists_audio_apart(model: str) -> bool:
    price = _listing(model)
    return price is not None and price.input_audio_mtok not in (None, price.input_mtok)


@cache
def _listing(model: str) -> ModelPrice | None:
    provider, name = _catalogue_name(model)
    try:
        priced = calc_price(Usage(input_tokens=0), name, provider_id=provider)
    except LookupError:
        return None
    # The catalogue matches providers loosely, and `openai-api/my-openai-copy/` is not OpenAI.
    is_usable = priced.provider.id == provider and priced.model_price.input_mtok is not None
    return priced.model_price if is_usable else None


def _catalogue_name(model: str) -> tuple[str, str]:
    """The provider and the model. Azure's deployments and Vertex have prices of their own."""
    provider, _, name = re.sub(r"^(realtime|openai-api|asr)/", "", model).partition("/")
    if name.startswith(("azure/", "vertex/", "bedrock/")):
        return "unlisted", name
    return _CATALOGUE_NAMES.get(provider, provider), name
