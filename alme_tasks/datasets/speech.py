"""Find each stimulus's speech: its recording, the official synthetic clip, or a voice."""

from collections.abc import Mapping
from typing import NamedTuple

from alme_tasks.audio.decode import WHOLE
from alme_tasks.audio.synthesis import spoken_line, synthesiser
from alme_tasks.common.errors import CodedWarning, InputError, summarise
from alme_tasks.datasets.clips import Clip, Source, check_sources, clip_warnings
from alme_tasks.datasets.common_voice import speakers_of
from alme_tasks.datasets.official_speech import official_clip, speech_folder
from alme_tasks.datasets.rows import Stimulus
from alme_tasks.datasets.segments import would_matter
from alme_tasks.datasets.stimuli import StimulusSet
from alme_tasks.datasets.validation import refuse_rows


class Voicing(NamedTuple):
    """Speech that is synthesised when its trial runs, so that `--limit` also limits its cost."""

    tts: str
    voice: str


def natural_speech(stimuli: StimulusSet) -> dict[str, Clip]:
    """Each stimulus's checked recording, by id."""
    if stimuli.audio_root is None:
        raise InputError(
            "The official stimuli need Common Voice 22.0: set -T audio_root=FOLDER or "
            "ALME_CV_ROOT to the folder that holds en/clips, or use -T speech=tts."
        )
    sources = {row.stimulus_id: stimuli.clip_source(row) for row in stimuli.rows}
    return _checked(stimuli, sources, stimuli.where_clips_are_sought)


def official_speech(stimuli: StimulusSet) -> dict[str, Clip]:
    """Each official stimulus's checked clip from the authors' release, by id."""
    languages = sorted({row.language for row in stimuli.rows})
    if absent := [language for language in languages if not speech_folder(language).is_dir()]:
        raise InputError(
            "The official synthetic speech is not here yet. "
            f"Run: alme data speech --languages {','.join(absent).lower()}"
        )
    sources = {
        row.stimulus_id: (official_clip(row.language, row.stimulus_id), WHOLE)
        for row in stimuli.rows
    }
    return _checked(stimuli, sources, "Delete that language's folder, and run: alme data speech")


def synthetic_speech(
    stimuli: StimulusSet, tts: str | None, voice: str | None, seed: int
) -> dict[str, Voicing]:
    """The engine and the voice that will say each stimulus's `ref_text`, by id."""
    _refuse_voiceless_rows(stimuli, tts, voice)
    _refuse_unspeakable_rows(stimuli)
    engine = synthesiser(tts)
    return {
        row.stimulus_id: Voicing(
            engine.name, engine.voice_for(row.language, seed, row.stimulus_id, voice)
        )
        for row in stimuli.rows
    }


def speech_warnings(stimuli: StimulusSet, clips: Mapping[str, Clip]) -> list[CodedWarning]:
    """Of the stimuli's clips, by id: those that may not be what the user means to send."""
    ignored = {
        row_id: columns
        for row_id, clip in clips.items()
        if (columns := would_matter(stimuli.unread.get(stimuli.places[row_id], {}), clip))
    }
    warnings = clip_warnings(clips.values())
    if ignored:
        names = sorted({name for columns in ignored.values() for name in columns})
        rows = summarise([f"{stimuli.places[row_id]} ({row_id})" for row_id in ignored])
        text = (
            f"The column(s) {', '.join(names)} are not read, so the model gets more of the "
            f"recording than they name in {len(ignored):,} row(s): {rows}. To send a part, use "
            "audio_start and audio_end, in seconds, and audio_channel, from 0."
        )
        warnings.append(CodedWarning("unread_segments", text))
    return warnings


def speakers(stimuli: StimulusSet) -> dict[str, str]:
    """The speakers that are known, by stimulus id: the row's own, else Common Voice's."""
    known = {row.stimulus_id: row.speaker_id for row in stimuli.rows if row.speaker_id}
    clips = {
        row.stimulus_id: clip
        for row in stimuli.rows
        if not row.speaker_id and (clip := stimuli.clip_path(row))
    }
    listed = speakers_of(clips.values())
    return known | {row_id: listed[clip] for row_id, clip in clips.items() if clip in listed}


def _refuse_voiceless_rows(stimuli: StimulusSet, tts: str | None, voice: str | None) -> None:
    """A missing key, program, extra or voice stops whole languages, so each is asked once."""
    causes = {}
    for language in sorted({row.language for row in stimuli.rows}):
        try:
            synthesiser(tts).voice_for(language, 0, "", voice)
        except InputError as error:
            causes[language] = str(error)
    if cause := next(iter(causes.values()), None):
        rows = [_named(stimuli, row) for row in stimuli.rows if causes.get(row.language) == cause]
        others = [language for language in causes if causes[language] != cause]
        also = f" The rows in {', '.join(others)} cannot be voiced either." if others else ""
        raise InputError(
            f"{stimuli.source} has {len(rows):,} row(s) that cannot be voiced: "
            f"{summarise(rows)}. {cause}{also}"
        )


def _refuse_unspeakable_rows(stimuli: StimulusSet) -> None:
    problems = []
    for row in stimuli.rows:
        try:
            spoken_line(row.ref_text)
        except InputError as error:
            problems.append(f"{_named(stimuli, row)}: ref_text {str(error).removesuffix('.')}")
    refuse_rows(stimuli.source, problems)


def _named(stimuli: StimulusSet, row: Stimulus) -> str:
    return f"{stimuli.places[row.stimulus_id]} ({row.stimulus_id})"


def _checked(
    stimuli: StimulusSet, sources: Mapping[str, Source | None], cure: str
) -> dict[str, Clip]:
    checked = check_sources(filter(None, sources.values()))
    clips, problems, incomplete = {}, [], set()
    for row in stimuli.rows:
        source = sources[row.stimulus_id]
        clip = checked[source] if source else "has no audio_path (to voice it, use -T speech=tts)"
        if isinstance(clip, Clip):
            clips[row.stimulus_id] = clip
        else:
            problems.append(f"{_named(stimuli, row)}: {clip}")
            incomplete.add(row.language)
    if complete := sorted({row.language for row in stimuli.rows} - incomplete):
        cure += f" To run the languages that are complete, add -T languages={','.join(complete)}"
    refuse_rows(stimuli.source, problems, cure)
    return clips
