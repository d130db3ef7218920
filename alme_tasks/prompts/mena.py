"""The prompt of one modality of the triplets, bundled or from the user's own file."""

from typing import Literal

from pydantic import BaseModel

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path
from alme_tasks.common.seeding import digest
from alme_tasks.prompts.templates import bundled, check_placeholders, placeholders, read_prompt_file

MODALITIES = ("text", "speech", "joint")


class TripletPrompt(BaseModel, frozen=True):
    """The templates of each of a triplet's three requests."""

    framing: str
    """`baseline`, or `custom:<file name>`."""
    source: Literal["reconstructed", "user"]
    system: str = ""
    user: str

    @property
    def content_hash(self) -> str:
        return digest(self.system, self.user)


def triplet_prompt(modality: str, prompts: str | None = None) -> TripletPrompt:
    """The prompt for a modality.

    Args:
        modality: One of `MODALITIES`. In `speech`, no template may hold `{statement}`.
        prompts: A user's file that sets `system`, the modality's own template, or both.
    """
    user: str = bundled("mena")[modality]
    if prompts is None:
        return TripletPrompt(framing="baseline", source="reconstructed", user=user)
    file = user_path(prompts)
    if not file.is_file():
        raise InputError(f"prompts={prompts!r} is not valid: {file} does not exist.")
    own = read_prompt_file(file, ("system", *MODALITIES), plain_key=modality, sections=["mena"])
    if not own:
        return triplet_prompt(modality)
    if modality not in own and set(own) != {"system"}:
        # Falling back would compare modalities under different prompts, unseen.
        raise InputError(
            f"The prompt file {file} has no template for modality={modality}. Add one."
        )
    prompt = TripletPrompt(
        framing=f"custom:{file.name}",
        source="user",
        system=own.get("system", ""),
        user=own.get(modality, user),
    )
    if not prompt.user:
        raise InputError(f"The prompt file {file} has an empty template for modality={modality}.")
    whole = f"{prompt.system}\n{prompt.user}"
    check_placeholders(
        f"For modality={modality}, the prompt file {file}", whole, placeholders(user)
    )
    return prompt
