"""Training stimuli that share no clip, sentence or speaker with the held-out flip types."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from alme_tasks.common.errors import InputError
from alme_tasks.datasets.clips import Clip, check_sources
from alme_tasks.datasets.records import field_name
from alme_tasks.datasets.rows import Stimulus
from alme_tasks.datasets.speech import natural_speech, speakers
from alme_tasks.datasets.stimuli import StimulusSet
from alme_tasks.text.normalisation import literal_words, normaliser

TRAINING_FLIP_TYPES = ("number_swap", "adjective_swap")
OVERLAPS = ("clip", "sentence", "speaker")
_FEW_STIMULI = 100


@dataclass(frozen=True)
class Split:
    training: StimulusSet
    clips: Mapping[str, Clip]
    """Of the training stimuli, by id."""
    held_out: Sequence[Stimulus]
    dropped: Mapping[str, str]
    """By id, the first of `OVERLAPS` that a stimulus shares with a held-out one."""
    warnings: Sequence[str]


def split_stimuli(
    stimuli: StimulusSet, languages: Sequence[str] = (), flip_types: Sequence[str] = ()
) -> Split:
    """Train on `flip_types` in `languages`, and hold out every other type in every language."""
    trained = _trained_types(stimuli, flip_types)
    candidates = stimuli.select(languages, trained)
    held_out = replace(
        stimuli, rows=[row for row in stimuli.rows if row.question.flip_type not in trained]
    )
    clips, held_out_clips = natural_speech(candidates), _readable_clips(held_out)
    known = speakers(stimuli)
    marks = _OverlapKeys({**clips, **held_out_clips}, known)
    taken = {mark for row in held_out.rows for mark in marks.of(row)}
    dropped = {
        row.stimulus_id: kind
        for row in candidates.rows
        if (kind := next((mark[0] for mark in marks.of(row) if mark in taken), None))
    }
    rows = [row for row in candidates.rows if row.stimulus_id not in dropped]
    if not rows:
        raise InputError(
            f"The training split is empty. {stimuli.name} has {len(dropped):,} stimuli of "
            f"{', '.join(trained)}, and {describe_dropped(dropped)}. {_cure(dropped)}"
        )
    return Split(
        training=replace(stimuli, rows=rows),
        clips={row.stimulus_id: clips[row.stimulus_id] for row in rows},
        held_out=held_out.rows,
        dropped=dropped,
        warnings=list(_warnings(rows, held_out.rows, dropped, known, len(held_out_clips))),
    )


def describe_dropped(dropped: Mapping[str, str]) -> str:
    """How many stimuli each kind of overlap removed."""
    counts = Counter(dropped.values())
    kinds = ", ".join(f"{counts[kind]:,} by {kind}" for kind in OVERLAPS)
    return f"overlap with the held-out types removed {len(dropped):,} ({kinds})"


@dataclass(frozen=True)
class _OverlapKeys:
    clips: Mapping[str, Clip]
    speakers: Mapping[str, str]

    def of(self, row: Stimulus) -> Iterator[tuple[str, str]]:
        """All that a row must not share with the other side, in the order of `OVERLAPS`."""
        if clip := self.clips.get(row.stimulus_id):
            yield "clip", clip.content_hash
        for text in (row.ref_text, row.conflict_text):
            # The language's reading also levels numerals, accents and scripts. The literal one
            # catches a sentence that stands under two languages.
            for read in (literal_words, normaliser(row.language.lower())):
                yield "sentence", "".join(word.key for word in read(text)) or text
        if speaker := self.speakers.get(row.stimulus_id):
            yield "speaker", speaker


def _trained_types(stimuli: StimulusSet, asked: Sequence[str]) -> list[str]:
    present = sorted({row.question.flip_type for row in stimuli.rows})
    trained = [field_name(name) for name in asked] or [
        name for name in TRAINING_FLIP_TYPES if name in present
    ]
    if not trained:
        raise InputError(
            f"The training split is empty: {stimuli.name} has no "
            f"{' or '.join(TRAINING_FLIP_TYPES)}. To train on others, add -T flip_types= with "
            f"some of: {', '.join(present)}."
        )
    return trained


def _readable_clips(stimuli: StimulusSet) -> dict[str, Clip]:
    """Training does not need the held-out clips, so a missing one is no error here."""
    sources = {row.stimulus_id: each for row in stimuli.rows if (each := stimuli.clip_source(row))}
    checked = check_sources(sources.values())
    return {key: clip for key, each in sources.items() if isinstance(clip := checked[each], Clip)}


def _cure(dropped: Mapping[str, str]) -> str:
    ((commonest, _),) = Counter(dropped.values()).most_common(1)
    return f"Add stimuli of those types whose {commonest}s are in no held-out stimulus."


def _warnings(
    training: Sequence[Stimulus],
    held_out: Sequence[Stimulus],
    dropped: Mapping[str, str],
    known_speakers: Mapping[str, str],
    held_out_clips: int,
) -> Iterator[str]:
    if len(dropped) > len(training):
        yield f"Most training stimuli are gone: {describe_dropped(dropped)}. {_cure(dropped)}"
    if len(training) < _FEW_STIMULI:
        yield f"The training split has only {len(training)} stimuli, which a model can memorise."
    if not held_out:
        yield "No flip type is held out. Evaluate on other data, whose overlap is not checked."
        return
    if unknown := sum(row.stimulus_id not in known_speakers for row in (*training, *held_out)):
        yield (
            f"Speakers are unknown for {unknown:,} stimuli, so one may be on both sides of the "
            "split. Give rows a speaker_id."
        )
    if unread := len(held_out) - held_out_clips:
        yield f"{unread:,} held-out clip(s) cannot be read, so training may hold copies of them."
