"""An agent file: the user's own system prompt, history and tools. See docs/prompts.md."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path
from alme_tasks.common.seeding import digest
from alme_tasks.prompts.agent_history import Turn, read_history
from alme_tasks.prompts.agent_templates import (
    PLACEHOLDERS,
    as_json,
    filled,
    without_placeholders,
)
from alme_tasks.prompts.agent_tools import Json, read_tools
from alme_tasks.prompts.alme import Prompt
from alme_tasks.prompts.templates import placeholders

MAX_FILE_BYTES = 1_000_000
_BUNDLED = Path(__file__).with_name("agents")
_KEYS = ("system", "history", "tools")


class _Loader(yaml.SafeLoader):
    """Guesses JSON's types alone. YAML would make true of `Yes`, 450 of 7:30 and 1116 of 02134."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012


for _tag, _pattern in {
    "null": "|~|null",
    "bool": "[Tt]rue|[Ff]alse",
    "int": "-?(0|[1-9][0-9]*)",
    "float": r"-?(0|[1-9][0-9]*)\.[0-9]+(e[-+]?[0-9]+)?|-?[1-9]e[-+]?[0-9]+",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"({_pattern})$"), None)


class Agent(Prompt, frozen=True):
    """A prompt that is all the user's. Its system message is the first of its turns."""

    turns: tuple[Turn, ...]
    tools: tuple[Json, ...] = ()
    """The `function` of each, in OpenAI's format."""

    @property
    def content_hash(self) -> str:
        # As text, because the order of a schema's keys can change a reply.
        return digest(self.model_dump_json(include={"turns", "tools"}))

    @property
    def placeholders(self) -> set[str]:
        """The names in braces. A count such as `{5}` is none."""
        names = {name for turn in self.turns for text in turn.texts for name in placeholders(text)}
        return {name for name in names if not name[0].isdigit()}

    def conversation(self, values: Mapping[str, str] | None) -> list[Turn]:
        """The turns with these values filled in, or with None, without the lines for them."""
        change = without_placeholders if values is None else partial(filled, values=values)
        turns = (turn.rewritten(change) for turn in self.turns)
        return [turn for turn in turns if turn.parts or turn.calls or turn.result_of]


def bundled_agents() -> list[str]:
    return sorted(file.stem for file in _BUNDLED.glob("*.yaml"))


def load_agent(name: str) -> Agent:
    """A bundled agent, or the one in a YAML or JSON file. Any other file is a system prompt."""
    file = _BUNDLED / f"{name}.yaml" if name in bundled_agents() else user_path(name)
    if not file.is_file():
        raise InputError(
            f"agent={name!r} is not valid: {file} does not exist. Use one agent file, or one of: "
            f"{', '.join(bundled_agents())}. To run several, list them in a study file."
        )
    try:
        return _checked(_agent(file))
    except InputError as error:
        raise InputError(f"The agent file {file}: {error}", code=error.code) from None


def _agent(file: Path) -> Agent:
    content = _read(file)
    if isinstance(content, str) and file.suffix.lower() not in (".json", ".yaml", ".yml"):
        content = {"system": content}
    if not isinstance(content, dict):
        raise InputError(f"it must set one or more of: {', '.join(_KEYS)}.")
    fields = {key.strip().lower(): value for key, value in content.items()}
    if unknown := [key for key in fields if key not in _KEYS]:
        raise InputError(f"it has the unknown key {unknown[0]!r}. Use: {', '.join(_KEYS)}.")
    system = fields.get("system") or ""
    if not isinstance(system, str):
        raise InputError(
            "system must be text. Write `system: |`, and indent it on the lines below."
        )
    history, tools = (_in_place(fields.get(key) or [], file.parent) for key in _KEYS[1:])
    opening = [Turn(role="system", parts=(system,))] if system.strip() else []
    return Agent(
        framing=f"custom:{file.name}",
        source="user",
        system="",
        user="",
        turns=(*opening, *read_history(history)),
        tools=read_tools(tools),
    )


def _in_place(value: object, folder: Path) -> object:
    """The value, or the content of the file that it names."""
    if not isinstance(value, str):
        return value
    file = folder / Path(value).expanduser()
    try:
        return _read(file)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _read(file: Path) -> Any:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise InputError("it is over the limit of 1 MB.")
        text = file.read_text(encoding="utf-8-sig")
        if file.suffix.lower() == ".json":
            return json.loads(text)
        if file.suffix.lower() not in (".yaml", ".yml"):
            return _plain(text)
        content = yaml.load(text, _Loader)
        _refuse_unquoted(content)
        return json.loads(json.dumps(content, default=str))  # A key becomes text.
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text. Save it as UTF-8.") from None
    except InputError:
        raise
    except (OSError, TypeError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise InputError(f"it cannot be read: {' '.join(str(error).split())}") from None


def _plain(text: str) -> str:
    if any(line.startswith(f"{key}:") for line in text.splitlines() for key in _KEYS):
        raise InputError("it looks like YAML, but would be sent as plain text. Name it .yaml.")
    return text


def _refuse_unquoted(content: object) -> None:
    """To YAML, a bare `{value}` is a mapping with one empty key."""
    for mapping in _mappings(content):
        if name := next((name for name in PLACEHOLDERS if mapping == {name: None}), None):
            raise InputError(f'YAML reads a bare {{{name}}} as a mapping. Write "{{{name}}}".')


def _mappings(content: object) -> Iterator[dict[Any, Any]]:
    if isinstance(content, dict):
        yield content
    if isinstance(content, dict | list):
        for item in content.values() if isinstance(content, dict) else content:
            yield from _mappings(item)


def _checked(agent: Agent) -> Agent:
    valid = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
    if unknown := sorted(agent.placeholders - set(PLACEHOLDERS)):
        raise InputError(
            f"it has the unknown placeholder {{{unknown[0]}}}. Write what a caller's prompt would "
            f"have there, or use: {valid}.",
            code="unknown_placeholder",
        )
    texts = [text for turn in agent.turns for text in turn.texts]
    for name in PLACEHOLDERS:
        if any(f"{{{{{name}}}}}" in text for text in texts):
            raise InputError(f"it has doubled braces around {name}. Write single ones.")
        if name in placeholders(as_json(agent.tools)):
            raise InputError(f"{{{name}}} is in a tool. It may stand in system and history only.")
    if not agent.placeholders - {"slot"}:
        raise InputError(
            "it has no {value} or {transcript}, so nothing would disagree with the caller. Put "
            "one where your agent holds what is on file.",
            code="no_placeholder",
        )
    return agent
