"""Stimuli and a condition become trials."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from alme_tasks.assembly.condition import Condition
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import digest, draw
from alme_tasks.common.sequences import Mapped
from alme_tasks.datasets.clips import Clip
from alme_tasks.datasets.order import fair_order
from alme_tasks.datasets.rows import Stimulus
from alme_tasks.datasets.segments import segment_fields
from alme_tasks.datasets.speech import (
    Voicing,
    natural_speech,
    official_speech,
    speakers,
    synthetic_speech,
)
from alme_tasks.datasets.stimuli import StimulusSet
from alme_tasks.datasets.trials import SWAPPED, Trial

CHARACTERS_A_SECOND = 13
"""To estimate the length of speech that is not yet synthesised."""


@dataclass(frozen=True)
class Speech:
    """The audio of a set's stimuli, by id. Empty where the condition has none."""

    clips: Mapping[str, Clip] = field(default_factory=dict)
    voicings: Mapping[str, Voicing] = field(default_factory=dict)

    @property
    def content_hash(self) -> str | None:
        hashes = {row_id: clip.content_hash for row_id, clip in self.clips.items()}
        return digest(hashes, self.voicings) if hashes or self.voicings else None

    def seconds(self, trial: Trial) -> float:
        """The length of a trial's audio. It is an estimate for speech not yet synthesised."""
        if trial.tts:
            return len(trial.ref_text) / CHARACTERS_A_SECOND
        return self.clips[trial.stimulus_id].seconds if trial.audio_path else 0.0


def find_speech(stimuli: StimulusSet, options: AlmeOptions) -> Speech:
    """Check every clip, or choose every voice."""
    if options.speech == "natural":
        return Speech(clips=natural_speech(stimuli))
    if stimuli.kind != "official" or options.tts:
        return Speech(voicings=synthetic_speech(stimuli, options.tts, options.voice, options.seed))
    if options.voice:
        raise InputError(
            "The official synthetic speech has fixed voices. Also set tts, or drop voice."
        )
    return Speech(clips=official_speech(stimuli))


def ordered(rows: Iterable[Stimulus], seed: int) -> list[Stimulus]:
    """In an order whose every prefix has each language and flip type in proportion."""
    strata = (lambda row: row.language, lambda row: row.question.flip_type)
    return fair_order(rows, seed, key=lambda row: row.stimulus_id, strata=strata)


@dataclass(frozen=True)
class BareTrial:
    """A stimulus with its speech, under no condition yet."""

    trial: Trial
    conflict_text: str

    def under(self, condition: Condition) -> Trial:
        """The ASR's text is filled in later."""
        trial = self.trial
        texts: dict[str | None, str] = {
            "ref_text": trial.ref_text,
            "conflict_text": self.conflict_text,
        }
        fields: dict[str, object] = {
            "measure": condition.measure.name,
            "context": condition.context,
            "transcript": texts.get(condition.transcript),
        }
        if condition.verified_transcript:
            first = draw(trial.seed, "transcript order", trial.stimulus_id) % 2
            fields |= {"verified_transcript": trial.ref_text, "verified_first": bool(first)}
        return trial.model_copy(update=fields)


def bare_trials(stimuli: StimulusSet, options: AlmeOptions, speech: Speech) -> list[BareTrial]:
    """One a stimulus, in the set's order."""
    # Synthetic speech has no speaker but its voice.
    known_speakers = speakers(stimuli) if options.speech == "natural" else {}

    def trial(row: Stimulus) -> Trial:
        row_id = row.stimulus_id
        speaker = known_speakers.get(row_id)
        fields: dict[str, object] = {
            "cluster": f"speaker:{speaker}" if speaker else f"stimulus:{row_id}"
        }
        if own := stimuli.own_columns.get(stimuli.places[row_id]):
            fields["own_columns"] = own
        if clip := speech.clips.get(row_id):
            fields |= {"audio_path": str(clip.path), "audio_hash": clip.content_hash}
            fields |= segment_fields(clip.segment)
        if voicing := speech.voicings.get(row_id):
            fields |= {**voicing._asdict(), "cluster": f"voice:{voicing.voice}"}
        return Trial.of(row, measure="", seed=options.seed, **fields)

    return [BareTrial(trial(row), row.conflict_text) for row in stimuli.rows]


def in_both_orders(trials: Sequence[Trial]) -> Sequence[Trial]:
    """Each trial followed by its twin, so that any even `--limit` holds whole pairs."""

    def at(place: int) -> Trial:
        return trials[place // 2].with_choices_swapped() if place % 2 else trials[place // 2]

    return Mapped(at, range(2 * len(trials)))


def ids_in_both_orders(stimulus_ids: Sequence[str]) -> list[str]:
    """The ids of the samples of `in_both_orders`."""
    both = [each + ending for each in stimulus_ids for ending in ("", SWAPPED)]
    if len(set(both)) < len(both):
        raise InputError(
            f"counterbalance adds {SWAPPED!r} to ids, and some already end so. Rename them."
        )
    return both
