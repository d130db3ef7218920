"""Descriptions of callables and commands, in a form that JSON holds."""

import dataclasses
import inspect
from importlib import import_module

import click
from pydantic import BaseModel

from alme_tasks.cli import main

_PLAIN = (str, int, float, bool, type(None))


def find(name):
    """What `module:attribute.attribute` names."""
    module, _, path = name.partition(":")
    found = import_module(module)
    for attribute in path.split("."):
        found = getattr(found, attribute)
    return found


def parameters_of(function):
    """Each parameter's kind and, if it has one, its default. None where there is no signature."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    described = {}
    for each in parameters:
        described[each.name] = {"kind": each.kind.name}
        if each.default is not each.empty:
            is_plain = isinstance(each.default, _PLAIN)
            described[each.name]["default"] = each.default if is_plain else "..."
    return described


def members_of(cls):
    """A class's public fields, and the attributes that this package gives it."""
    own = [each for each in cls.__mro__ if each.__module__.startswith("alme_tasks")]
    names = {name for each in own for name in (*vars(each), *inspect.get_annotations(each))}
    if issubclass(cls, BaseModel):
        names = names - {"model_config"} | set(cls.model_fields)
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    return sorted(name for name in names if not name.startswith("_"))


def commands(command=main, name="alme"):
    """By command, its arguments in order and its flags."""
    context = click.Context(command)
    if isinstance(command, click.Group):
        found = {}
        for child in command.list_commands(context):
            found |= commands(command.get_command(context, child), f"{name} {child}")
        return found
    arguments, flags = [], {}
    for parameter in command.params:
        about = parameter.to_info_dict()
        default = about["default"]
        described = {
            "required": parameter.required,
            "many": parameter.multiple or parameter.nargs != 1,
            "default": default if isinstance(default, (*_PLAIN, list)) else None,
            "choices": list(about["type"].get("choices", [])),
        }
        if isinstance(parameter, click.Argument):
            arguments.append(described)
        else:
            for flag in (*parameter.opts, *parameter.secondary_opts):
                flags[flag] = described | {"takes_value": not parameter.is_flag}
    return {name: {"arguments": arguments, "flags": flags}}
