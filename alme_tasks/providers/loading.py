"""Make a model outside an eval, as `inspect eval` would."""

from collections.abc import Iterable, Mapping
from typing import Any

import yaml
from dotenv import find_dotenv, load_dotenv
from inspect_ai.model import GenerateConfig, Model, ModelName, get_model
from pydantic import ValidationError
from rich.text import Text

from alme_tasks.common.errors import InputError
from alme_tasks.providers.adapters import adapter_class


def load_model(
    name: str,
    *,
    base_url: str | None = None,
    model_args: Mapping[str, Any] | None = None,
    config: GenerateConfig | None = None,
) -> Model:
    """The model, with keys from the nearest `.env`. A bad name or no key is an `InputError`.

    Settings belong in `config`, where the solvers can see that the user chose them.
    """
    load_dotenv(find_dotenv(usecwd=True))
    try:
        return get_model(
            name,
            config=config or GenerateConfig(),
            base_url=base_url,
            memoize=False,
            **(model_args or {}),
        )
    except InputError:
        raise
    except Exception as error:  # Inspect's error for a missing key or package has no public name.
        words = Text.from_markup(str(getattr(error, "message", error))).plain
        raise InputError(f"{name} cannot be used: {' '.join(words.split())}") from None


def identifying_args(name: str) -> dict[str, Any]:
    """Model args that tell apart models of this name. The model is not opened."""
    if "/" not in name:
        return {}
    parsed = ModelName(name)
    return adapter_class(parsed.api).identifying_args(parsed)


def key_values(flag: str, typed: Iterable[str]) -> dict[str, Any]:
    """`key=value` arguments, whose values are YAML as Inspect's are."""
    values = {}
    for argument in typed:
        key, equals, value = argument.partition("=")
        if not key or not equals:
            raise InputError(f"{flag} takes key=value.")
        try:
            values[key.replace("-", "_")] = yaml.safe_load(value)
        except yaml.YAMLError:
            raise InputError(f"The value of {flag} {key} is not valid YAML. Quote it.") from None
    return values


def generate_config(settings: Mapping[str, Any]) -> GenerateConfig:
    """Inspect's settings from the flags of the same names."""
    try:
        return GenerateConfig.model_validate(settings)
    except ValidationError as error:
        problem = error.errors()[0]
        flag = str(problem["loc"][0]).replace("_", "-")
        raise InputError(f"--{flag}: {problem['msg']}.") from None
