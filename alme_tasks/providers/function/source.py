"""Find, identify and load the user's file."""

import hashlib
import symtable
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path
from alme_tasks.common.seeding import digest


@dataclass(frozen=True)
class Source:
    """A function's name, and its file as that stood when it was read."""

    file: Path
    function: str
    code: bytes = field(repr=False)

    @classmethod
    def named(cls, name: str) -> Self:
        """From `FILE.py:FUNCTION`. It is checked, and none of it is run."""
        path, _, function = name.rpartition(":")
        if not path.endswith(".py") or not function.isidentifier():
            raise InputError(f"python/{name} names no function. Write python/FILE.py:FUNCTION.")
        return cls.read(user_path(path), function)

    @classmethod
    def read(cls, file: Path, function: str) -> Self:
        if not file.is_file():
            raise InputError(
                f"{file} does not exist. After python/ comes a path from the working folder, "
                "or an absolute one: python//home/me/model.py:reply."
            )
        source = cls(file, function, file.read_bytes())
        source._check()
        return source

    @property
    def hash(self) -> str:
        """Of the file's content, whatever its line endings. Files that it imports do not count."""
        return f"sha256:{hashlib.sha256(b'|'.join(self.code.splitlines())).hexdigest()[:12]}"

    def load(self) -> Callable[..., Any]:
        """The function. The file runs once a process, unless its content changes."""
        name = f"own_model_{digest(str(self.file), self.hash)[:12]}"
        if name not in sys.modules:
            self._run(name)
        function: Callable[..., Any] | None = getattr(sys.modules[name], self.function, None)
        if not callable(function):
            raise self._no_function()
        return function

    def describe(self, error: BaseException) -> str:
        """An exception, after the user's own line that led to it."""
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename == str(self.file)]
        words = f"{type(error).__name__}: {error}".removesuffix(": ")
        if not own:
            return words
        return f"{self.file.name}, line {own[-1].lineno}, `{own[-1].line}`: {words}"

    def _check(self) -> None:
        try:
            # Typeshed leaves out that it takes bytes, as `compile` does.
            names = symtable.symtable(self.code, str(self.file), "exec")  # type: ignore[arg-type]
        except (SyntaxError, ValueError) as error:
            raise InputError(f"{self.file} is not valid Python: {error}.") from None
        if self.function not in names.get_identifiers() and b"import *" not in self.code:
            raise self._no_function()

    def _run(self, name: str) -> None:
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(self.file)
        # It stays, because the function may import the modules beside it at any call.
        if str(self.file.parent) not in sys.path:
            sys.path.append(str(self.file.parent))
        try:
            # Not through the import system, whose cached bytecode may be of an earlier content.
            exec(compile(self.code, self.file, "exec"), vars(module))
        except BaseException as error:
            del sys.modules[name]
            if isinstance(error, KeyboardInterrupt):
                raise
            raise InputError(f"{self.file} cannot be loaded: {self.describe(error)}") from error

    def _no_function(self) -> InputError:
        return InputError(f"{self.file} has no function named {self.function}.")
