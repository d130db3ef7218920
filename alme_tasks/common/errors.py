"""Errors and warnings. Each has a sentence for people and a code for programs."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Self

PROBLEMS_SHOWN = 5


class AlmeError(Exception):
    """An error whose text is one line that names the cause and the cure."""

    code = "error"
    """What kind of error it is. The text may change between releases, and this does not."""

    def __init__(self, *args: object, code: str | None = None) -> None:
        super().__init__(*args)
        self.code = code or self.code

    @property
    def message(self) -> str:
        """What Inspect logs for a failed trial, in place of the exception's `repr`."""
        return str(self)


class InputError(AlmeError, ValueError):
    """Bad input. `alme` prints it and exits with 2. Under `inspect eval` it ends the traceback."""

    code = "bad_input"


class CodedWarning(str):
    """A warning's text, with a code that says what kind it is."""

    code: str

    def __new__(cls, code: str, text: str) -> Self:
        warning = super().__new__(cls, text)
        warning.code = code
        return warning

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        return type(self), (self.code, str(self))


def summarise(problems: Sequence[str]) -> str:
    """The first few problems, and a count of the rest."""
    shown = "; ".join(problems[:PROBLEMS_SHOWN])
    hidden = len(problems) - PROBLEMS_SHOWN
    return f"{shown}; and {hidden:,} more" if hidden > 0 else shown


def one_of(name: str, value: object, valid: Collection[str]) -> str:
    """The member of `valid` that `value` spells, in any letter case and with - for _."""
    typed = str(value).strip().casefold().replace("-", "_")
    for option in valid:
        if option.casefold().replace("-", "_") == typed:
            return option
    raise InputError(f"{name}={value!r} is not valid. Use one of: {', '.join(valid)}.")


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the imports of an optional dependency, to name the extra that brings it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{purpose} needs the extra '{extra}' (no module named {error.name!r}). "
            f"In a clone of alme-tasks, run: pip install '.[{extra}]'"
        ) from None
