"""`python/FILE.py:FUNCTION`: the user's own function as a model."""

from alme_tasks.providers.function.request import Request

__all__ = ["Request"]
