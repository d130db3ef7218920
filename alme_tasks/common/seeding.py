"""Randomness and hashes that depend on their inputs alone, never on scheduling."""

import hashlib
import json
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np


def digest(*parts: object) -> str:
    """The SHA-256 of JSON-serialisable values, in hex."""
    text = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def draw(seed: int, *keys: str | int) -> int:
    """A 64-bit number fixed by the seed and by keys such as a purpose and a sample's id."""
    return int(digest(seed, *keys)[:16], 16)


def generator(seed: int, *keys: str | int) -> "np.random.Generator":
    """A random generator fixed by the seed and the keys."""
    import numpy as np  # slow to import

    return np.random.default_rng(draw(seed, *keys))
