"""Read a speech service's address and key from the environment, so that no log holds them."""

import os
from urllib.parse import urlsplit

from alme_tasks.common.errors import InputError


def key_from(variable: str) -> str:
    """The key in an environment variable, or an empty string."""
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that no key has. Set it again.")
    return key


def address_from(variable: str) -> str:
    """The base URL in an environment variable, or an empty string."""
    address = os.environ.get(variable, "").strip().rstrip("/")
    if address and urlsplit(address).scheme not in ("http", "https"):
        raise InputError(f"{variable} must start with https:// or http://.")
    return address


def openai_server(own_prefix: str) -> tuple[str, str, str]:
    """The prefix of the variables in force, and their base URL and key.

    A key goes only to the server that it was set for, so `own_prefix` never gets OpenAI's.
    """
    prefix = own_prefix if address_from(f"{own_prefix}_BASE_URL") else "OPENAI"
    return prefix, address_from(f"{prefix}_BASE_URL"), key_from(f"{prefix}_API_KEY")
