"""Templates whose only syntax is `{name}`, so that JSON examples and users' text need no escape."""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from alme_tasks.common.errors import InputError
from alme_tasks.common.task_names import TASKS

_PLACEHOLDER = re.compile(r"\{([\w.-]+)\}")
_DOUBLED = re.compile(r'\{\{\s*["\w]')
_PARSERS: dict[str, Callable[[str], object]] = {
    ".json": json.loads,
    ".yaml": yaml.safe_load,
    ".yml": yaml.safe_load,
}


def fill(template: str, values: Mapping[str, str]) -> str:
    """Replace placeholders in one pass: braces inside a value stay text."""
    return _PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), template)


def placeholders(template: str) -> set[str]:
    """The names in a template."""
    return set(_PLACEHOLDER.findall(template))


def check_placeholders(source: object, template: str, expected: Collection[str]) -> None:
    """Refuse a template unless it has each of `expected`, and no other placeholder."""
    if _DOUBLED.search(template):
        raise InputError(f"{source} has doubled braces. Write single ones, in JSON examples too.")
    found = placeholders(template)
    faults = [f"has the unknown placeholder {{{name}}}" for name in sorted(found - set(expected))]
    faults += [f"is missing the placeholder {{{name}}}" for name in sorted(set(expected) - found)]
    if faults:
        valid = ", ".join(f"{{{name}}}" for name in sorted(expected)) or "none"
        raise InputError(f"{source} {' and '.join(faults)}. This condition takes: {valid}.")


@cache
def bundled(name: str) -> dict[str, Any]:
    """One of this package's YAML files."""
    content: dict[str, Any] = yaml.safe_load(
        Path(__file__).with_name(f"{name}.yaml").read_text(encoding="utf-8")
    )
    return content


def read_prompt_file(
    file: Path, keys: Collection[str], plain_key: str, sections: Sequence[str]
) -> dict[str, str]:
    """A user's templates for one task, by key.

    Args:
        file: YAML or JSON. Any other file is one template.
        keys: The templates that the task takes.
        plain_key: The key of a template that has none.
        sections: The tasks whose section of the file may serve, the task's own first.
    """
    content = _parsed(file, keys, plain_key)
    by_task = {name: content.pop(name) for name in {*TASKS, *sections} & content.keys()}
    shared = _templates(file, content, keys, also=TASKS)
    name = next((name for name in sections if name in by_task), None)
    if name is None:
        if by_task and shared.keys() <= {"system"}:
            # Falling back would set tasks under different prompts against each other, unseen.
            raise InputError(
                f"The prompt file {file} has no template for {sections[0]}. Add one, or add "
                f"`{sections[0]}: {{}}` to keep the bundled one."
            )
        return shared
    section = by_task[name]
    if section is None:
        raise InputError(
            f"In the prompt file {file}, {name} is empty. Add its template, or write "
            f"`{name}: {{}}` to keep the bundled one."
        )
    content = _tidy(section) if isinstance(section, dict) else {plain_key: section}
    own = _templates(file, content, keys)
    inherited = shared.keys() if own.keys() == {"system"} else shared.keys() & {"system"}
    return {key: shared[key] for key in inherited} | own


def _parsed(file: Path, keys: Collection[str], plain_key: str) -> dict[str, object]:
    try:
        text = file.read_text(encoding="utf-8-sig")
        parse = _PARSERS.get(file.suffix.lower())
        content = parse(text) if parse else {plain_key: text}
    except UnicodeDecodeError:
        raise InputError(f"The prompt file {file} is not UTF-8 text. Save it as UTF-8.") from None
    except (OSError, json.JSONDecodeError, yaml.YAMLError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"The prompt file {file} cannot be read: {cause}") from None
    if not parse and (key := _opening_key(text, keys)):
        raise InputError(
            f"The prompt file {file} starts with the key {key!r}, but would be sent as "
            "plain text. Write it as YAML, and name it .yaml."
        )
    if not isinstance(content, dict) or not content:
        raise InputError(f"The prompt file {file} must set one or more of: {', '.join(keys)}.")
    return _tidy(content)


def _opening_key(text: str, keys: Collection[str]) -> str | None:
    """The first key of a text that was meant as YAML. One task's name alone may be prose."""
    has_sections = len(re.findall(rf"^(?:{'|'.join(TASKS)}) *:", text, re.MULTILINE)) > 1
    names = [*keys, *TASKS] if has_sections else keys
    found = re.match(rf"\s*({'|'.join(names)}) *[:=]", text)
    return found[1] if found else None


def _tidy(content: Mapping[object, object]) -> dict[str, object]:
    return {str(key).strip().lower().replace("-", "_"): value for key, value in content.items()}


def _templates(
    file: Path, content: Mapping[str, object], keys: Collection[str], also: Collection[str] = ()
) -> dict[str, str]:
    templates = {}
    for key, template in content.items():
        if key not in keys:
            valid = ", ".join([*keys, *also])
            raise InputError(f"The prompt file {file} has the unknown key {key!r}. Use: {valid}.")
        if not isinstance(template, str):
            raise InputError(f"In the prompt file {file}, {key} must be text. Put it in quotes.")
        templates[key] = template.strip()
    return templates
