"""The stimuli that a task runs: checked, in order, and with their speech.

Checking 57,602 rows and their clips takes many seconds, and the result is the same for every task
of a study and every worker. So a large selection is kept in the cache.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from pydantic import BaseModel, TypeAdapter

from alme_tasks.assembly.condition import Condition
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.assembly.trials import BareTrial, Speech, bare_trials, find_speech, ordered
from alme_tasks.common.errors import CodedWarning, InputError
from alme_tasks.common.file_cache import CacheEntry
from alme_tasks.common.paths import user_path
from alme_tasks.common.sequences import Mapped
from alme_tasks.datasets.common_voice import TABLE
from alme_tasks.datasets.speech import speech_warnings
from alme_tasks.datasets.stimuli import STIMULI_FILE, DatasetKind, StimulusSet, load_stimuli
from alme_tasks.datasets.trials import Trial

MANY_ROWS = 1_000
"""Fewer are checked again in about the time that it takes to read them back."""

_CHOOSING = {"dataset", "audio_root", "languages", "flip_types", "seed", "max_stimuli"}
_VOICING = {"speech", "tts", "voice"}
_BARE_TRIAL = TypeAdapter(BareTrial)


class Outline(BaseModel, frozen=True):
    """What a plan needs of all the stimuli, so that it need not make all their trials."""

    name: str
    kind: DatasetKind
    dataset_hash: str
    audio_hash: str | None
    tts: str | None
    ids: list[str]
    seconds: list[float]
    """Of each stimulus's audio."""
    languages: list[str]
    clusters: list[str]
    coded_warnings: list[tuple[str, str]]

    @property
    def warnings(self) -> list[CodedWarning]:
        return [CodedWarning(code, text) for code, text in self.coded_warnings]

    def as_text(self, trials: Sequence[Trial]) -> Self:
        """The outline of these of its trials, once a text has taken the place of their audio."""
        return self.model_copy(update={**_listing(trials), "seconds": [0.0] * len(trials)})


@dataclass(frozen=True)
class Selection:
    outline: Outline
    trials: Sequence[BareTrial]


def select_stimuli(
    condition: Condition, options: AlmeOptions, loaded: StimulusSet | None = None
) -> Selection:
    """Check the rows and any clips, unless no file has changed since they were last checked."""
    has_values = bool(condition.context)
    needs_speech = condition.audio or (condition.uses_asr and not options.transcripts)
    entry = CacheEntry(
        "selections",
        options.model_dump(include=_CHOOSING | _VOICING),
        [has_values, needs_speech, condition.languages],
        [str(user_path("")), os.environ.get("ALME_CV_ROOT")],
    )
    if loaded is None and (lines := entry.load()):
        outline = Outline.model_validate_json(lines[0])
        return Selection(outline, Mapped(_BARE_TRIAL.validate_json, lines[1:]))

    whole = loaded or load_stimuli(options.dataset, options.audio_root, values=has_values)
    stimuli = _in_order(whole, condition, options)
    speech = find_speech(stimuli, options) if needs_speech else Speech()
    trials = bare_trials(stimuli, options, speech)
    outline = _outline(stimuli, speech, trials)
    # A voice also depends on keys and programs, which are looked for each time.
    is_from_files = loaded is None and not speech.voicings and _is_named_file(whole, options)
    if is_from_files and len(whole.rows) >= MANY_ROWS:
        dumped = (_BARE_TRIAL.dump_json(each, exclude_defaults=True) for each in trials)
        entry.save([outline.model_dump_json().encode(), *dumped], _files_read(stimuli, speech))
    return Selection(outline, trials)


def _in_order(stimuli: StimulusSet, condition: Condition, options: AlmeOptions) -> StimulusSet:
    present = sorted({row.language for row in stimuli.rows})
    languages = options.languages or [code for code in condition.languages if code in present]
    if condition.languages and not languages:
        raise InputError(
            f"{condition.task} runs on {' and '.join(condition.languages)} by default, and "
            f"{stimuli.name} has neither. Add -T languages={','.join(present)}"
        )
    stimuli = stimuli.select(languages, options.flip_types)
    return replace(stimuli, rows=ordered(stimuli.rows, options.seed)[: options.max_stimuli])


def _outline(stimuli: StimulusSet, speech: Speech, bare: Sequence[BareTrial]) -> Outline:
    trials = [each.trial for each in bare]
    warnings = [*stimuli.warnings, *speech_warnings(stimuli, speech.clips)]
    return Outline(
        name=stimuli.name,
        kind=stimuli.kind,
        dataset_hash=stimuli.content_hash,
        audio_hash=speech.content_hash,
        tts=next((voicing.tts for voicing in speech.voicings.values()), None),
        seconds=[*map(speech.seconds, trials)],
        coded_warnings=[(warning.code, str(warning)) for warning in warnings],
        **_listing(trials),
    )


def _listing(trials: Sequence[Trial]) -> dict[str, list[str]]:
    return {
        "ids": [trial.stimulus_id for trial in trials],
        "languages": sorted({trial.language for trial in trials}),
        "clusters": sorted({trial.cluster for trial in trials}),
    }


def _is_named_file(stimuli: StimulusSet, options: AlmeOptions) -> bool:
    """Whether the same parameters must lead to the same file. A Hub dataset can move on."""
    named = user_path(options.dataset or "")
    is_file = named.is_file() and stimuli.source == str(named)
    return is_file or stimuli.source == str(named / STIMULI_FILE) or stimuli.kind == "official"


def _files_read(stimuli: StimulusSet, speech: Speech) -> list[str]:
    named = [path for row in stimuli.rows if (path := stimuli.clip_path(row))]
    speaker_tables = {folder.parent / TABLE for folder in {path.parent for path in named}}
    clips = [*named, *(clip.path for clip in speech.clips.values())] if speech.clips else []
    return [stimuli.source, *map(str, [*sorted(speaker_tables), *clips])]
