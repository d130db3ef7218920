"""Where a study's task comes from: this package, or the user's own code."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from inspect_ai import Task
from inspect_ai.util import registry_info

from alme_tasks.assembly.plan import TaskPlan
from alme_tasks.common.errors import InputError, one_of
from alme_tasks.common.paths import user_path, working_in
from alme_tasks.common.seeding import digest
from alme_tasks.common.task_names import TASKS


@dataclass(frozen=True)
class TaskSource:
    """A function that Inspect's `@task` has registered."""

    name: str
    function: Callable[..., Task]
    planner: Callable[[Mapping[str, Any]], TaskPlan] | None = None
    """None for the user's own task, which can only be built."""
    file: Path | None = None
    file_hash: str | None = None
    function_name: str | None = None
    """In that file. The task may be registered under another."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker loads it by the name that the study gave."""
        return task_source, (f"{self.file}@{self.function_name}" if self.file else self.function,)

    @property
    def defaults(self) -> dict[str, Any]:
        """Each named parameter, with its default."""
        parameters = inspect.signature(self.function).parameters.values()
        return {each.name: each.default for each in parameters if each.kind != each.VAR_KEYWORD}

    def takes(self, parameter: str) -> bool:
        return parameter in self.defaults or self._passes_parameters_on

    def build(self, arguments: Mapping[str, Any]) -> Task:
        needed = [name for name, value in self.defaults.items() if value is inspect.Parameter.empty]
        if missing := [name for name in needed if name not in arguments]:
            raise InputError(f"It needs a value for {missing[0]}. Add -T {missing[0]}=...")
        with _as_inspect_loads(self.file) if self.file else nullcontext():
            return self.function(**dict(sorted(arguments.items())))

    @property
    def _passes_parameters_on(self) -> bool:
        return len(inspect.signature(self.function).parameters) > len(self.defaults)


def task_source(typed: object) -> TaskSource:
    """From a task's name, `FILE.py@NAME`, or a `@task` function."""
    if callable(typed):
        name = _registered_name(typed, repr(typed))
        is_ours = name in TASKS and typed is task_source(name).function
        return task_source(name) if is_ours else TaskSource(name, typed)
    path, at, name = str(typed).strip().rpartition("@")
    if at and path.endswith(".py"):
        return _from_file(user_path(path), name)
    if name.endswith(".py"):
        raise InputError(f"task={name!r} names a file, but no task in it. Write {name}@NAME.")
    name = one_of("task", str(typed).removeprefix("alme_tasks/"), TASKS)
    module = import_module(f"alme_tasks.{name}")
    return TaskSource(name, getattr(module, name), module.plan)


def _from_file(file: Path, name: str) -> TaskSource:
    if not file.is_file():
        raise InputError(f"{file} does not exist, so it has no task {name}.")
    file_hash = hashlib.sha256(file.read_bytes()).hexdigest()
    module_name = f"own_tasks_{digest(str(file), file_hash)[:12]}"
    if module_name not in sys.modules:
        _import(file, module_name)
    function = getattr(sys.modules[module_name], name, None)
    if function is None:
        raise InputError(f"{file} has no function named {name}.")
    registered = _registered_name(function, f"{file}@{name}")
    return TaskSource(registered, function, None, file, file_hash, name)


def _import(file: Path, module_name: str) -> None:
    spec = spec_from_file_location(module_name, file)
    assert spec and spec.loader, "a .py file always has a loader"
    sys.modules[module_name] = module = module_from_spec(spec)
    try:
        with _as_inspect_loads(file):
            spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[module_name]
        raise


def _registered_name(function: object, typed: str) -> str:
    try:
        info = registry_info(function)
    except ValueError:
        info = None
    if info is None or info.type != "task":
        raise InputError(f"{typed} is not a task. Mark its function with Inspect's @task.")
    return info.name.rpartition("/")[2]


@contextmanager
def _as_inspect_loads(file: Path) -> Iterator[None]:
    """In the file's folder, so that it finds its own modules and templates."""
    sys.path.append(str(file.parent))
    try:
        with working_in(file.parent):
            yield
    finally:
        sys.path.remove(str(file.parent))
