"""The public address of the scorer `forced_choice`."""

from alme_tasks.formats.registered import forced_choice

__all__ = ["forced_choice"]
