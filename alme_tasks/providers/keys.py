"""Keep a key out of messages when a server quotes it back, as Gemini and gateways do."""

import os

from inspect_ai.model import Model

HIDDEN = "[key hidden]"
# Shorter ones are placeholders for a server that checks none, and may be ordinary words.
_SHORTEST_KEY = 10
_keys: set[str] = set()


def remember_key(model: Model) -> None:
    """Add the model's key to those that `without_keys` hides."""
    # Google's SDK reads this variable itself, so Inspect never holds its value.
    keys = (model.api.api_key, os.environ.get("GEMINI_API_KEY"))
    # A key saved with its line break is refused as a header, in words that quote it escaped.
    parts = (part for key in keys if key for part in key.split())
    _keys.update(part for part in parts if len(part) >= _SHORTEST_KEY)


def without_keys(text: str) -> str:
    """The text without the key of any model that has been asked."""
    for key in sorted(_keys, key=len, reverse=True):  # One key may hold another.
        text = text.replace(key, HIDDEN)
    return text
