"""Fill an agent's texts, or leave their placeholders out. A text that is JSON stays JSON."""

import json
import re
from collections.abc import Mapping

from alme_tasks.prompts.templates import fill

PLACEHOLDERS = ("value", "transcript", "slot")

_KNOWN = rf"\{{(?:{'|'.join(PLACEHOLDERS)})\}}"
_PLACEHOLDER = re.compile(_KNOWN)
_STRING_OR_PLACEHOLDER = re.compile(rf'"(?:[^"\\]|\\.)*+"|{_KNOWN}')
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")


def filled(template: str, values: Mapping[str, str]) -> str:
    """The text with its values. In JSON, a placeholder outside quotes is a number or a string."""
    if parsed_json(template) is None:
        return fill(template, values)
    escaped = {name: as_json(value)[1:-1] for name, value in values.items()}

    def token(found: re.Match[str]) -> str:
        if found[0].startswith('"'):
            return fill(found[0], escaped)
        value = fill(found[0], values)
        return value if _JSON_NUMBER.fullmatch(value) else as_json(value)

    return _STRING_OR_PLACEHOLDER.sub(token, template)


def without_placeholders(template: str) -> str:
    """The text without the lines that hold a placeholder. JSON loses those members instead."""
    if not _PLACEHOLDER.search(template):
        return template
    if (document := parsed_json(template)) is not None:
        return as_json(_pruned(document))
    return "\n".join(line for line in template.split("\n") if not _PLACEHOLDER.search(line))


def parsed_json(template: str) -> object:
    """The object or array that the template is, with its placeholders as strings, or None."""
    if not template.lstrip().startswith(("{", "[")):
        return None
    quoted = _STRING_OR_PLACEHOLDER.sub(
        lambda found: found[0] if found[0].startswith('"') else f'"{found[0]}"', template
    )
    try:
        document = json.loads(quoted)
    except (ValueError, RecursionError):
        return None
    return document if isinstance(document, dict | list) else None


def as_json(value: object) -> str:
    """JSON text in which letters outside ASCII stay as they are."""
    return json.dumps(value, ensure_ascii=False)


def _pruned(document: object) -> object:
    if isinstance(document, list):
        return [_pruned(item) for item in document if not _holds_placeholder(item)]
    if isinstance(document, dict):
        return {
            key: _pruned(item)
            for key, item in document.items()
            if not (_holds_placeholder(key) or _holds_placeholder(item))
        }
    return document


def _holds_placeholder(item: object) -> bool:
    return isinstance(item, str) and bool(_PLACEHOLDER.search(item))
