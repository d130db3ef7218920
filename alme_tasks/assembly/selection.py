"""The stimuli that a task runs: checked, in order, and with their speech.

Checking 57,602 rows and their clips takes many seconds, and the result is the same for every task
of a study and every worker. So a large selection is kept in the cache.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pydantic import BaseModel, TypeAdapter

from alme_tasks.assembly.condition import Condition
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.assembly.trials import BareTrial, Speech, bare_trials, find_speech, ordered
from alme_tasks.common.errors import CodedWarning, InputError
from alme_tasks.common.file_cache import CacheEntry
from alme_tasks.common.paths import user_path
from alme_tasks.common.sequences import Mapped
from alme_tasks.datasets.clips import find_file
from alme_tasks.datasets.common_voice import TABLE
from alme_tasks.datasets.official_speech import official_clip
from alme_tasks.datasets.speech import speech_warnings
from alme_tasks.datasets.stimuli import DatasetKind, StimulusSet, dataset_files, load_stimuli
from alme_tasks.datasets.trials import Trial
from alme_tasks.datasets.validation import refuse_rows

MANY_ROWS = 1_000
"""Fewer are checked again in about the time that it takes to read them back."""

TrialCheck = Callable[[Trial], str | None]
"""Names a row that a task cannot use, and why. Only its name is in the cache's key."""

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
    condition: Condition,
    options: AlmeOptions,
    loaded: StimulusSet | None = None,
    fault_of: TrialCheck | None = None,
) -> Selection:
    """Check the rows and any clips, unless no file has changed since they were last checked."""
    has_values = bool(condition.context)
    needs_speech = condition.audio or (condition.uses_asr and not options.transcripts)
    places = (options.dataset, options.audio_root, os.environ.get("ALME_CV_ROOT"))
    entry = CacheEntry(
        "selections",
        options.model_dump(include=_CHOOSING | _VOICING),
        [has_values, needs_speech, condition.languages, fault_of and fault_of.__name__],
        [place and str(user_path(place)) for place in places],
    )
    if loaded is None and (lines := entry.load()):
        outline = Outline.model_validate_json(lines[0])
        return Selection(outline, Mapped(_BARE_TRIAL.validate_json, lines[1:]))

    sources = dataset_files(options.dataset)
    entry.will_read(sources)
    whole = loaded or load_stimuli(options.dataset, options.audio_root, values=has_values)
    stimuli = _in_order(whole, condition, options)
    # A Hub dataset can move on, so only a file is kept.
    is_kept = loaded is None and Path(whole.source) in sources and len(whole.rows) >= MANY_ROWS
    if is_kept:
        entry.will_read(_files_named(stimuli, options, needs_speech=needs_speech))
    speech = find_speech(stimuli, options) if needs_speech else Speech()
    trials = bare_trials(stimuli, options, speech)
    if fault_of:
        refuse_rows(stimuli.name, [*filter(None, (fault_of(each.trial) for each in trials))])
    outline = _outline(stimuli, speech, trials)
    # A voice also depends on keys and programs, which are looked for each time.
    if is_kept and not speech.voicings:
        dumped = (_BARE_TRIAL.dump_json(each, exclude_defaults=True) for each in trials)
        entry.save([outline.model_dump_json().encode(), *dumped])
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


def _files_named(stimuli: StimulusSet, options: AlmeOptions, *, needs_speech: bool) -> list[Path]:
    """The speakers' tables and the clips, each as it is named and as the disk spells it."""
    clips = [path for row in stimuli.rows if (path := stimuli.clip_path(row))]
    tables = sorted({folder.parent / TABLE for folder in {path.parent for path in clips}})
    if not needs_speech:
        return tables
    if options.speech != "natural":
        clips = [official_clip(row.language, row.stimulus_id) for row in stimuli.rows]
    return [*tables, *clips, *map(find_file, clips)]
