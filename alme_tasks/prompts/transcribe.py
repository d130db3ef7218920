"""The prompts of the task `transcribe`."""

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path
from alme_tasks.prompts.alme import REWORDINGS, Prompt, through_channel
from alme_tasks.prompts.templates import bundled, check_placeholders, placeholders, read_prompt_file

BARE_TEXT = Prompt(framing="bare", source="reconstructed", system="", user="{transcript}")
"""What a recogniser gets."""


def transcribe_prompt(
    *, with_text: bool, prompts: str | None = None, channel: str = "transcript"
) -> Prompt:
    """The prompt for a model that takes messages. A wrong text and a true one share their words.

    Args:
        with_text: Whether a text goes with the audio.
        prompts: One of `REWORDINGS`, or a user's file that sets `system` or `user`.
        channel: Where the line that holds the text is sent.
    """
    framing = (prompts or "baseline").lower()
    if prompts and framing not in REWORDINGS:
        prompt = _users_prompt(prompts, with_text=with_text)
    else:
        prompt = _bundled_prompt(framing, with_text=with_text)
    return through_channel(prompt, channel) if with_text and channel != "transcript" else prompt


def _bundled_prompt(framing: str, *, with_text: bool) -> Prompt:
    own, alme = bundled("transcribe"), bundled("alme")
    warning = (alme["paper"] | alme["reconstructed"])[framing] if with_text else ""
    return Prompt(
        framing=framing if with_text else "audio_only",
        source="reconstructed",
        system=own["system"],
        user=f"{warning}\n\n{own['instruction']}".strip(),
    )


def _users_prompt(prompts: str, *, with_text: bool) -> Prompt:
    """Without a text, the lines that would hold it are left out."""
    file = user_path(prompts)
    if not file.is_file():
        raise InputError(
            f"prompts={prompts!r} is not valid: {file} does not exist. "
            f"Use a prompt file, or one of: {', '.join(REWORDINGS)}."
        )
    own = read_prompt_file(file, ("system", "user"), "user", ["transcribe"])
    base = _bundled_prompt("baseline", with_text=with_text)
    if not own:
        return base
    warned = _bundled_prompt("baseline", with_text=True)
    whole = "\n".join(({"system": warned.system, "user": warned.user} | own).values())
    check_placeholders(f"The prompt file {file}", whole, {"transcript"})
    if not with_text:
        own = {key: _without_text(template) for key, template in own.items()}
    name = f"custom:{file.name}" if "user" in own else base.framing
    return base.model_copy(update={**own, "framing": name, "source": "user"})


def _without_text(template: str) -> str:
    return "\n".join(line for line in template.split("\n") if not placeholders(line)).strip()
