"""The format of a language's file, and the merging of a user's file over a bundled one."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from alme_tasks.common.errors import InputError, summarise

Lines = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class GuardSpec(_Strict):
    """Where a flip may stand. Each field lists patterns, of which any one counts as a match."""

    after: Lines = []
    before: Lines = []
    not_after: Lines = []
    not_before: Lines = []
    unless: Lines = []


class RuleSpec(GuardSpec):
    """One kind of flip: a table to `swap` by, or a `match` and its `to` or its `endings`."""

    swap: Lines = []
    match: str = ""
    to: str = ""
    endings: Lines = []

    @model_validator(mode="after")
    def _has_one_action(self) -> Self:
        actions = sum(map(bool, (self.swap, self.to, self.endings)))
        if actions != 1 or not (self.swap or self.match):
            raise ValueError("give `swap`, or `match` with either `to` or `endings`")
        return self


class JoinSpec(_Strict):
    """Words whose form follows the next word's sound, such as a|an and le|l'."""

    sounds: Lines = []
    forms: Lines = []


class ValuesSpec(_Strict):
    """What values are misheard as. The last three are regular expressions, the rest swaps."""

    confusions: Lines = []
    numbers: Lines = []
    digits: Lines = []
    letters: Lines = []
    first_names: Lines = []
    surnames: Lines = []
    before_digits: Lines = []
    not_after: Lines = []
    not_before: Lines = []


class LanguageSpec(_Strict):
    """A language's file. docs/flips.md describes each field."""

    version: Literal["1"] = "1"
    tokeniser: Literal["spaces", "sudachi", "jieba"] = "spaces"
    split: str = ""
    fold: dict[Annotated[str, Field(min_length=1, max_length=1)], str] = {}
    inflections: dict[str, str] = {}
    forms: dict[str, str] = {}
    words: dict[str, Lines] = {}
    tables: dict[str, Lines] = {}
    patterns: dict[str, Lines] = {}
    agreement: Lines = []
    joins: JoinSpec = JoinSpec()
    idioms: Lines = []
    skip: Lines = []
    guards: dict[str, GuardSpec] = {}
    rules: dict[str, list[RuleSpec]] = {}
    values: ValuesSpec = ValuesSpec()


def read_language(path: Path) -> dict[str, Any]:
    """The fields that a file sets, checked."""
    # A base loader builds only text, lists and mappings, so the words "no" and "on" stay words.
    try:
        text = path.read_text(encoding="utf-8-sig")
        fields = yaml.load(text, Loader=yaml.CBaseLoader)  # inspect-evals-lint: ignore[host_code_execution] -- a base loader builds no objects  # fmt: skip  # noqa: E501
        return LanguageSpec.model_validate(fields).model_dump(exclude_unset=True)
    except OSError as error:
        problem = str(error.strerror)
    except UnicodeDecodeError:
        problem = "it is not UTF-8 text"
    except yaml.YAMLError as error:
        problem = "it is not valid YAML: " + " ".join(str(error).split())
    except ValidationError as error:
        problem = summarise(
            [f"{'.'.join(map(str, e['loc'])) or 'top level'}: {e['msg']}" for e in error.errors()]
        )
    raise InputError(f"Cannot use the rules in {path}: {problem}. See docs/flips.md.")


def merged(base: Any, extra: Any) -> Any:
    """`extra` over `base`: mappings merge, lists join with `extra` first, and text replaces."""
    if isinstance(base, dict):
        return base | {key: merged(base.get(key), value) for key, value in extra.items()}
    return extra + base if isinstance(base, list) else extra
