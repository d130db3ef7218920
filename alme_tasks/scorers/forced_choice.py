"""The public address of the scorer `forced_choice`."""

from alme_tasks.formats.two_choices import forced_choice

__all__ = ["forced_choice"]
