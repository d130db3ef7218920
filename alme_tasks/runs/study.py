"""A study is data: tasks and their parameters. docs/runs.md gives the format."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationError,
    model_validator,
)

from alme_tasks.common.errors import InputError, one_of
from alme_tasks.common.paths import user_path
from alme_tasks.common.task_names import TASKS
from alme_tasks.datasets.records import field_name
from alme_tasks.datasets.validation import describe
from alme_tasks.runs.tasks import TaskSource, task_source

MAX_TASKS = 1_000
_BUNDLED = Path(__file__).with_name("studies")


@dataclass(frozen=True)
class Entry:
    """One task of a study, with all its arguments."""

    label: str
    """Tells it from the study's other tasks, whatever the command line adds."""
    task: TaskSource
    arguments: Mapping[str, Any]
    languages_of: str | None = None


def _tidy_keys(mapping: object) -> object:
    if isinstance(mapping, dict):
        return {field_name(str(key)): value for key, value in mapping.items()}
    return mapping


_Task = Annotated[TaskSource, PlainValidator(task_source)]
_Values = Annotated[list[Any], Field(min_length=1)]


class _Line(BaseModel, extra="allow", coerce_numbers_to_str=True):
    """An item of `tasks`. Its other keys are the task's own parameters."""

    task: _Task
    name: str | None = None
    each: Annotated[dict[str, _Values], BeforeValidator(_tidy_keys)] = {}
    languages_of: _Task | None = None

    @model_validator(mode="before")
    @classmethod
    def _flat(cls, line: object) -> object:
        fields = _tidy_keys(line)
        if not isinstance(fields, dict):
            return {"task": line}
        nested = _tidy_keys(fields.get("parameters"))
        if isinstance(nested, dict):  # written as the study's own are
            del fields["parameters"]
            return nested | fields
        return fields

    @property
    def own(self) -> dict[str, Any]:
        return self.model_extra or {}

    def is_open_to(self, key: str) -> bool:
        """Whether the task takes the parameter, and the study leaves it unset."""
        return self.task.takes(key) and key not in {*self.own, *self.each}

    def entries(self, shared: Mapping[str, Any]) -> Iterator[Entry]:
        _refuse_unknown([*self.own, *self.each], [self.task])
        taken = {key: value for key, value in shared.items() if self.is_open_to(key)}
        leader = self.languages_of.name if self.languages_of else None
        for values in product(*self.each.values()):
            varied = dict(zip(self.each, values, strict=True))
            shown = _given(varied if self.name else self.own | varied)
            label = " ".join([self.name or self.task.name, *map(_setting, shown, shown.values())])
            yield Entry(label, self.task, _given(taken | self.own | varied), leader)


class Study(BaseModel, extra="forbid"):
    format: Literal[1] = 1
    name: str
    description: str = ""
    parameters: Annotated[dict[str, Any], BeforeValidator(_tidy_keys)] = {}
    tasks: Annotated[list[_Line], Field(min_length=1)]

    def entries(self, typed: Mapping[str, Any]) -> list[Entry]:
        """Every task, given the command line's `-T` values."""
        shared = self.parameters | dict(typed)
        _refuse_unknown(shared, [line.task for line in self.tasks])
        picks = [key for key in shared if not any(line.is_open_to(key) for line in self.tasks)]
        for key in picks:
            if key not in typed or not any(key in line.each for line in self.tasks):
                raise InputError(
                    f"The study {self.name} sets {key} for each task itself. "
                    "Drop it, or write a study of your own."
                )
        entries: list[Entry] = []
        for entry in (entry for line in self.tasks for entry in line.entries(shared)):
            if len(entries) == MAX_TASKS:
                raise InputError(f"{self.name} is over the limit of {MAX_TASKS:,} tasks a study.")
            entries.append(entry)
        for key in picks:
            entries = _picked(entries, key, typed[key])
        for position, entry in enumerate(entries):
            earlier = (each.task.name for each in entries[:position])
            if entry.languages_of and entry.languages_of not in earlier:
                raise InputError(f"languages_of: list {entry.languages_of} before {entry.label}.")
        return entries


def _picked(entries: list[Entry], key: str, value: object) -> list[Entry]:
    """Without the tasks that have another value for `key`."""
    values = {
        each.label: _spelled(each.arguments[key]) for each in entries if key in each.arguments
    }
    chosen = one_of(key, _spelled(value), dict.fromkeys(values.values()))
    return [each for each in entries if values.get(each.label, chosen) == chosen]


def bundled_studies() -> list[str]:
    return sorted(file.stem for file in _BUNDLED.glob("*.yaml"))


def load_study(study: object) -> Study:
    """A task, a bundled study's name, a YAML or JSON file, or what such a file would hold."""
    if callable(study):
        return _checked("The study", task_source(study).name, [study])
    if not isinstance(study, str | os.PathLike):
        return _checked("The study", "study", study)
    typed = str(study)
    name = field_name(typed.removeprefix("alme_tasks/"))
    if name in TASKS or ".py@" in typed or typed.endswith(".py"):
        task = name if name in TASKS else typed
        return _checked(typed, task_source(task).name, [task])
    file = _BUNDLED / f"{name}.yaml" if name in bundled_studies() else user_path(typed)
    if not file.is_file():
        raise InputError(
            f"{typed!r} is not a task ({', '.join(TASKS)}), a bundled study "
            f"({', '.join(bundled_studies())}) or a file."
        )
    # JSON may be indented with tabs, which YAML forbids.
    kind, parse = (
        ("JSON", json.loads) if file.suffix.lower() == ".json" else ("YAML", yaml.safe_load)
    )
    try:
        content = parse(file.read_bytes())
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{file} is not valid {kind}: {' '.join(str(error).split())}") from None
    return _checked(str(file), file.stem, content)


def _checked(source: str, name: str, content: object) -> Study:
    fields = _tidy_keys({"tasks": content} if isinstance(content, list | tuple) else content)
    if not isinstance(fields, dict):
        raise InputError(f"{source} must hold a list of tasks, as in: tasks: [conflict, aligned]")
    if unknown := sorted(set(fields) - set(Study.model_fields)):
        raise InputError(
            f"{source} has the unknown key {unknown[0]!r}. Use: {', '.join(Study.model_fields)}."
        )
    try:
        return Study.model_validate({"name": name} | _given(fields))
    except ValidationError as error:
        raise InputError(f"{source}: {describe(error)}") from None


def _setting(key: str, value: object) -> str:
    return f"{key}={_spelled(value)}"


def _spelled(value: object) -> str:
    """A value as `-T` spells it."""
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _given(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Without the values that are None. A path becomes text, as Inspect would log only its name."""
    given = {key: value for key, value in arguments.items() if value is not None}
    return {key: str(each) if isinstance(each, Path) else each for key, each in given.items()}


def _refuse_unknown(keys: Iterable[str], tasks: list[TaskSource]) -> None:
    if unknown := sorted(key for key in keys if not any(task.takes(key) for task in tasks)):
        names = dict.fromkeys(task.name for task in tasks)
        valid = {name for task in tasks for name in task.defaults}
        raise InputError(
            f"{unknown[0]} is not a parameter of {' or '.join(names)}. "
            f"Use any of: {', '.join(sorted(valid))}."
        )
