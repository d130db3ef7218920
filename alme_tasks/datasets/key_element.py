"""The public address of `key_element_heard`, which lives in `alme_tasks.text`."""

from alme_tasks.text.key_element import key_element_heard

__all__ = ["key_element_heard"]
