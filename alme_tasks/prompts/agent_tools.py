"""An agent's tools, checked, and the argument that a row's slot names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from inspect_ai.tool import ToolParams
from pydantic import ValidationError

from alme_tasks.common.errors import InputError

Json = dict[str, Any]

_KEYS = ("name", "description", "parameters", "strict")
_NAME = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_BRANCHES = ("items", "prefixItems", "anyOf", "oneOf", "allOf")


def read_tools(written: object) -> tuple[Json, ...]:
    """The `function` of each tool, as it was written."""
    tools = written.get("tools", [written]) if isinstance(written, dict) else written
    if not isinstance(tools, list):
        raise InputError("tools must be a list, or name a file with one.", code="bad_tool")
    functions: dict[str, Json] = {}
    for number, tool in enumerate(tools, 1):
        try:
            function = _function(tool)
            if function["name"] in functions:
                raise InputError(f"an earlier tool is also named {function['name']}.")
            _check_schema(function.get("parameters", {}))
        except InputError as error:
            raise InputError(f"tool {number}: {error}", code="bad_tool") from None
        functions[function["name"]] = function
    return tuple(functions.values())


def is_named(path: Sequence[str], slot: str) -> bool:
    """Whether a slot names the argument at this path: `zip_code` names `address.zipCode`."""
    wanted = [*map(_folded, slot.split("."))]
    return [*map(_folded, path[-len(wanted) :])] == wanted


def slot_options(functions: Sequence[Json], slot: str) -> list[object] | None:
    """The values that the slot's argument is held to: [] for any, and None if it has none."""
    schemas = [
        schema
        for function in functions
        for path, schema in _arguments(function.get("parameters", {}))
        if is_named(path, slot)
    ]
    if not schemas:
        return None
    listed = [each.get("enum", [each["const"]] if "const" in each else None) for each in schemas]
    open_types = {"string", "number", "integer", "object"}
    for schema, options in zip(schemas, listed, strict=True):
        if options is None and open_types & set(_as_list(schema.get("type"))):
            return []
    return [option for options in listed for option in options or () if option is not None]


def _function(tool: object) -> Json:
    """Chat Completions nests the function. The Realtime and Responses APIs do not."""
    if not isinstance(tool, dict) or tool.get("type", "function") != "function":
        raise InputError('write it as {"type": "function", "function": {"name": ...}}.')
    beside = {key: value for key, value in tool.items() if key != "type"}
    function = beside.pop("function") if isinstance(beside.get("function"), dict) else beside
    unknown = [key for key in function if key not in _KEYS]
    if unknown := unknown or ([] if function is beside else [*beside]):
        raise InputError(f"{unknown[0]} cannot be sent. A function has: {', '.join(_KEYS)}.")
    if not (isinstance(function.get("name"), str) and _NAME.fullmatch(function["name"])):
        raise InputError("it needs a name of letters, digits, _ and -.")
    if not isinstance(function.get("description", ""), str):
        raise InputError("its description must be text.")
    return dict(function)


def _check_schema(parameters: Any) -> None:
    from jsonschema import Draft202012Validator, SchemaError  # type: ignore[import-untyped]

    try:
        Draft202012Validator.check_schema(parameters)
        ToolParams.model_validate(parameters)
    except SchemaError as error:
        place = ".".join(map(str, ["parameters", *error.absolute_path]))
        raise InputError(f"{place} is not valid JSON Schema: {error.message[:200]}.") from None
    except ValidationError as error:
        finding = error.errors()[0]
        place = ".".join(map(str, ["parameters", *finding["loc"]]))
        raise InputError(f"{place} cannot be used: {finding['msg']}.") from None
    for path, schema in _arguments(parameters):
        typed = Draft202012Validator({key: schema[key] for key in schema.keys() & {"type"}})
        options = (option for option in schema.get("enum", ()) if option is not None)
        if wrong := [option for option in options if not typed.is_valid(option)]:
            raise InputError(
                f"the enum of {'.'.join(path)} has {wrong[0]!r}, which is not of its type. "
                "In YAML, put numbers in quotes to keep them text."
            )


def _arguments(root: Json) -> Iterator[tuple[tuple[str, ...], Json]]:
    """Every schema under `root`, with the names of the arguments that lead to it."""
    pending: list[tuple[tuple[str, ...], object, tuple[str, ...]]] = [((), root, ())]
    while pending:
        path, schema, followed = pending.pop(0)
        if not isinstance(schema, dict):
            continue
        yield path, schema
        if (reference := schema.get("$ref")) and reference not in followed:
            pending.append((path, _resolved(root, reference), (*followed, reference)))
        for keyword in _BRANCHES:
            pending += [(path, each, followed) for each in _as_list(schema.get(keyword))]
        for name, each in schema.get("properties", {}).items():
            pending.append(((*path, name), each, followed))


def _resolved(root: Json, reference: str) -> object:
    start, *names = reference.split("/")
    schema: object = root if start == "#" else None
    for name in names:
        schema = schema.get(name) if isinstance(schema, Mapping) else None
    if schema is None:
        raise InputError(f"$ref {reference!r} points to nothing in its parameters.")
    return schema


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())
