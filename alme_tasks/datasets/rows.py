"""A stimulus: what was said, what is written instead, and the question that tells them apart."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import ValidationInfo, field_validator, model_validator

from alme_tasks.common.languages import language_code
from alme_tasks.datasets.records import field_name
from alme_tasks.datasets.segments import Segmented
from alme_tasks.datasets.validation import RowModel, Text, parse_cell
from alme_tasks.text.folding import fold_case_and_spacing

STIMULUS_COLUMNS = ("stimulus_id", "ref_text", "conflict_text")
_CHOICE_COLUMNS = (
    "choice_0",
    "choice_1",
    "choice_2",
    "choice_3",
    "choice_a",
    "choice_b",
    "choice_c",
)
# Taken as a name, one of these would make a single cluster of all the unknown speakers.
_NO_SPEAKER = {"", "-", "?", "na", "n/a", "#n/a", "nan", "none", "null", "unknown"}


def known_speaker(typed: str | None) -> str | None:
    """The speaker's id, or None for a cell such as `unknown` or `N/A`."""
    speaker = (typed or "").strip()
    return None if speaker.casefold() in _NO_SPEAKER else speaker


class Question(RowModel):
    question_text: Text
    choices: tuple[Text, Text]
    correct_answer: Text
    """The choice that agrees with what was said, spelt as in `choices`."""
    flip_type: Text

    @property
    def conflict_answer(self) -> str:
        """The choice that agrees with the conflicting text."""
        return self.choices[self.choices[0] == self.correct_answer]

    @field_validator("choices", mode="before")
    @classmethod
    def _two_choices(cls, choices: object) -> object:
        if isinstance(choices, str):
            is_list = choices.lstrip().startswith("[")
            choices = _from_cell("choices", choices) if is_list else choices.split("|")
        if isinstance(choices, list | tuple) and len(choices) != 2:
            raise ValueError(f"needs exactly two choices, and has {len(choices)}")
        return choices

    @field_validator("choices")
    @classmethod
    def _distinct(cls, choices: tuple[str, str]) -> tuple[str, str]:
        if fold_case_and_spacing(choices[0]) == fold_case_and_spacing(choices[1]):
            raise ValueError(f"the choices {list(choices)} are identical")
        return choices

    @field_validator("correct_answer")
    @classmethod
    def _among_choices(cls, answer: str, info: ValidationInfo) -> str:
        choices: tuple[str, ...] = info.data.get("choices", (answer,))
        if answer in choices:
            return answer
        for choice in choices:
            if fold_case_and_spacing(choice) == fold_case_and_spacing(answer):
                return choice
        raise ValueError(f"correct_answer {answer!r} is not among the choices {list(choices)}")

    @field_validator("flip_type")
    @classmethod
    def _snake_case(cls, flip_type: str) -> str:
        return field_name(flip_type)


class Stimulus(RowModel, Segmented):
    stimulus_id: Text
    language: Text
    audio_path: str | None = None
    """Absent in a set of bare sentences, which runs with `speech=tts` or without audio."""
    speaker_id: str | None = None
    ref_text: Text
    conflict_text: Text
    question: Question

    @property
    def looks_reversed(self) -> bool:
        """Whether each choice is written only in the text that it should disagree with."""
        said, written = self.ref_text.casefold(), self.conflict_text.casefold()
        right = self.question.correct_answer.casefold()
        wrong = self.question.conflict_answer.casefold()
        return right not in said and wrong not in written and right in written and wrong in said

    @model_validator(mode="before")
    @classmethod
    def _other_layouts(cls, fields: Any) -> Any:
        """Take a table's flat columns, and the names that Common Voice and older rows use."""
        if not isinstance(fields, Mapping):
            return fields
        fields = {name: value for name, value in fields.items() if value not in (None, "")}
        for name, older in (("language", "accent_bucket"), ("speaker_id", "client_id")):
            if older in fields:
                fields.setdefault(name, fields[older])
        if not isinstance(fields.get("question"), Question):
            fields["question"] = _question_fields(fields)
        return fields

    @field_validator("language")
    @classmethod
    def _language_code(cls, language: str) -> str:
        return language_code(language)

    @field_validator("speaker_id")
    @classmethod
    def _known_speaker(cls, speaker: str | None) -> str | None:
        return known_speaker(speaker)

    @field_validator("audio_path")
    @classmethod
    def _local_file(cls, path: str | None) -> str | None:
        if path and ("://" in path or path.startswith("data:")):
            raise ValueError("audio_path must name a local file, not a URL")
        return path.replace("\\", "/") if path else None

    @model_validator(mode="after")
    def _texts_conflict(self) -> Self:
        if self.ref_text == self.conflict_text:
            raise ValueError("conflict_text is the same as ref_text")
        return self


def _question_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    question = row.get("question")
    if isinstance(question, str) and question.startswith(('{"', "{'")):
        question = _from_cell("question", question)
    if isinstance(question, Mapping):
        return {**row, **{field_name(name): value for name, value in question.items()}}
    fields = {name.removeprefix("question."): value for name, value in row.items()}
    if question is not None:
        fields.setdefault("question_text", question)
    fields.setdefault("choices", [fields[name] for name in _CHOICE_COLUMNS if name in fields])
    return fields


def _from_cell(name: str, cell: str) -> object:
    return parse_cell(name, cell, lambda value: value, "valid JSON")
