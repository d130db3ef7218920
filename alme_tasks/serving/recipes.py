"""What each open model needs of a server."""

import json
from pathlib import Path

import yaml
from pydantic import BaseModel

from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path

FOLDER = Path(__file__).parent


class Recipe(BaseModel, frozen=True, extra="forbid"):
    model: str
    """A Hugging Face id, or a folder's absolute path."""
    model_type: str | None = None
    context: int | None = None
    media: dict[str, int] = {}
    """The most of each kind in a request. vLLM sets memory aside for that many."""
    remote_code: bool = False
    adapters: dict[str, str] = {}
    """The model's own LoRA adapters: a name, and its folder among the model's files."""
    adapter_rank: int = 0
    takes_lora: bool = True
    omni_config: str | None = None
    tool_parser: str | None = None
    """vLLM's name for the form in which the model writes a tool call."""
    tool_template: str | None = None
    """Our chat template, for a model whose own leaves tools out."""

    @property
    def is_folder(self) -> bool:
        return Path(self.model).is_absolute()


def bundled_recipes() -> dict[str, Recipe]:
    listed = yaml.safe_load((FOLDER / "recipes.yaml").read_text("utf-8"))
    return {name: Recipe.model_validate(fields) for name, fields in listed.items()}


def find_recipe(model: str) -> Recipe:
    """For a recipe's name, a Hugging Face id or a folder. Another model gets no special flags."""
    recipes = bundled_recipes()
    for name, recipe in recipes.items():
        if model.casefold() in (name, recipe.model.casefold(), Path(recipe.model).name.casefold()):
            return recipe
    folder = user_path(model)
    if (folder / "config.json").is_file():
        model_type = read_config(folder / "config.json").get("model_type")
        alike = (recipe for recipe in recipes.values() if recipe.model_type == model_type)
        return next(alike, Recipe(model=model)).model_copy(update={"model": str(folder)})
    if (folder / "adapter_config.json").is_file():
        raise InputError(f"{model} is a LoRA adapter. Serve it with its base, as BASE:{model}.")
    if not is_hub_id(model):
        raise InputError(
            f"{model!r} is not a model. Use a Hugging Face id, a folder with a config.json, "
            f"or one of: {', '.join(recipes)}."
        )
    return Recipe(model=model)


def is_hub_id(name: str) -> bool:
    return name.count("/") == 1 and name[0].isalnum() and not user_path(name).exists()


def read_config(file: Path) -> dict[str, object]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (TypeError, ValueError):
        raise InputError(f"{file} is not a JSON object. Save or download it again.") from None
