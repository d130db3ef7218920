"""Put an ALME prompt together from a framing, a channel and the user's own file."""

from typing import Literal

from pydantic import BaseModel

from alme_tasks.common.errors import CodedWarning, InputError
from alme_tasks.common.paths import user_path
from alme_tasks.common.seeding import digest
from alme_tasks.prompts.templates import (
    bundled,
    check_placeholders,
    fill,
    placeholders,
    read_prompt_file,
)
from alme_tasks.prompts.variants import VARIANTS

REWORDINGS = tuple(f"rewording_{number}" for number in range(1, 6))
CHANNELS = ("transcript", "system", "history", "retrieved")
_SHARE_CONFLICTS_PROMPT = ("aligned", "interventions")
"""A control is one only under the very same words."""


class Prompt(BaseModel, frozen=True):
    """The templates of one condition's messages."""

    framing: str
    """A bundled framing's name, or `custom:<file name>`."""
    source: Literal["paper", "reconstructed", "user"]
    system: str
    history: tuple[str, ...] = ()
    """Earlier turns, the user's first."""
    user: str

    @property
    def content_hash(self) -> str:
        return digest(self.system, self.history, self.user)

    def with_transcripts_swapped(self) -> "Prompt":
        """The cascade's prompt with its two transcripts' lines in the other order."""
        lines = self.user.split("\n")
        first, second = (_own_line(lines, name) for name in ("verified_transcript", "transcript"))
        lines[first], lines[second] = lines[second], lines[first]
        return self.model_copy(update={"user": "\n".join(lines)})

    @property
    def verified_comes_first(self) -> bool:
        return self.user.index("{verified_transcript}") < self.user.index("{transcript}")


def alme_prompt(
    framing: str, *, prompts: str | None = None, channel: str = "transcript", task: str = "conflict"
) -> Prompt:
    """The prompt for a condition.

    Args:
        framing: A framing in `alme.yaml`. It decides which placeholders a user's file must have.
        prompts: One of `REWORDINGS`, or a user's file that sets `system`, and `framing` or `user`.
        channel: One of `CHANNELS`: where the line that holds the transcript is sent.
        task: Whose section of the user's file to take.
    """
    if prompts is None:
        prompt = _bundled_prompt(framing)
    elif prompts.lower() in REWORDINGS:
        if framing not in ("baseline", "aligned"):
            raise InputError(
                f"prompts={prompts} rewords the baseline warning, so it cannot go with {framing}."
            )
        prompt = _bundled_prompt(prompts.lower())
    else:
        prompt = _users_prompt(_bundled_prompt(framing), prompts, task)
    return prompt if channel == "transcript" else through_channel(prompt, channel)


def prompt_warnings(prompt: Prompt) -> list[CodedWarning]:
    """A warning if the transcript is in the system message as well as in the conversation."""
    turns = "\n".join([*prompt.history, prompt.user])
    if prompt.system.count("{transcript}") + ("{transcript}" in turns) < 2:
        return []
    text = (
        "The prompt sends the transcript twice, once in its own system message. To send it there "
        "alone, also set framing in the prompt file, without {transcript}."
    )
    return [CodedWarning("transcript_twice", text)]


def _bundled_prompt(framing: str) -> Prompt:
    data = bundled("alme")
    source: Literal["paper", "reconstructed"] = (
        "paper" if framing in data["paper"] else "reconstructed"
    )
    user = _user_message(data[source][framing])
    return Prompt(framing=framing, source=source, system=data["system"], user=user)


def _user_message(framing_text: str) -> str:
    """The question follows a framing, unless that already asks it."""
    if placeholders(framing_text) & {"question", "choices"}:
        return framing_text
    return f"{framing_text}\n\n{bundled('alme')['question']}".strip()


def _users_prompt(base: Prompt, prompts: str, task: str) -> Prompt:
    file = user_path(prompts)
    if not file.is_file():
        raise InputError(
            f"prompts={prompts!r} is not valid: {file} does not exist. "
            f"Use a prompt file, or one of: {', '.join(REWORDINGS)}."
        )
    sections = [task, "conflict"] if task in _SHARE_CONFLICTS_PROMPT else [task]
    own = read_prompt_file(file, ("system", "framing", "user"), "framing", sections)
    if not own:
        return base
    if "framing" in own and "user" in own:
        raise InputError(f"{file} sets both framing and user, which holds the framing. Keep one.")
    if "framing" in own:
        own["user"] = _user_message(own["framing"])
    if "user" in own and base.framing in VARIANTS[1:]:
        raise InputError(f"variant={base.framing} and {file} each set the framing. Keep one.")
    system, user = own.get("system", base.system), own.get("user", base.user)
    check_placeholders(f"The prompt file {file}", f"{system}\n{user}", placeholders(base.user))
    name = f"custom:{file.name}" if "user" in own else base.framing
    return Prompt(framing=name, source="user", system=system, user=user)


def through_channel(prompt: Prompt, channel: str) -> Prompt:
    """Move the transcript's line and nothing else, so that only its place differs."""
    wrappers = bundled("alme")["channels"]
    lines = prompt.user.split("\n")
    context = fill(wrappers[channel], {"line": lines.pop(_own_line(lines, "transcript"))})
    moved: dict[str, object] = {"user": "\n".join(lines).strip()}
    if channel == "system":
        moved["system"] = f"{prompt.system}\n\n{context}".strip()
    elif channel == "history":
        moved["history"] = (context, wrappers["history_reply"])
    else:
        moved["user"] = f"{context}\n\n{moved['user']}"
    if prompt.source == "paper":
        moved["source"] = "reconstructed"
    return prompt.model_copy(update=moved)


def _own_line(lines: list[str], name: str) -> int:
    holding = [number for number, line in enumerate(lines) if name in placeholders(line)]
    if len(holding) != 1 or placeholders(lines[holding[0]]) != {name}:
        raise InputError(
            f"In the prompt's user message, {{{name}}} must stand once, on a line with no other "
            "placeholder, because this condition moves that line."
        )
    return holding[0]
