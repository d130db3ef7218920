"""A user's tools, which must reach the model as they were written.

Inspect rewrites a tool on its way: it drops the keywords that it has no field for, such as `$defs`,
adds `required`, and sets `strict` itself. So the tool carries its written form in `options`.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from inspect_ai.tool import ToolInfo, ToolParams

_WRITTEN = "alme_written"


def tool_as_written(function: Mapping[str, Any]) -> ToolInfo:
    """Inspect's tool for the `function` of one in OpenAI's format."""
    parameters = {"additionalProperties": None, **function.get("parameters", {})}
    return ToolInfo(
        name=function["name"],
        description=function.get("description", ""),
        parameters=ToolParams.model_validate(parameters),
        options={_WRITTEN: dict(function)},
    )


def written_form(tool: object) -> dict[str, Any] | None:
    """The `function` that a tool was made from, if it is a user's."""
    return (tool.options or {}).get(_WRITTEN) if isinstance(tool, ToolInfo) else None


def keywords_lost(written: object, sent: object) -> Iterator[str]:
    """The keys of `written`, at any depth, that `sent` lacks."""
    if isinstance(written, dict) and isinstance(sent, dict):
        for key, value in written.items():
            yield from keywords_lost(value, sent[key]) if key in sent else [key]
    elif isinstance(written, list) and isinstance(sent, list):
        for pair in zip(written, sent, strict=False):
            yield from keywords_lost(*pair)
