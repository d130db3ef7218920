"""Build one stimulus: check its clip, write its question and synthesise its speech."""

import asyncio
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

import numpy as np

from alme_tasks.audio.decode import decode
from alme_tasks.audio.survey import survey_clip
from alme_tasks.audio.synthesis.core import SILENCE
from alme_tasks.audio.transcription import Transcriber
from alme_tasks.builders.calls.confirming import (
    CONFIDENCE_STEP,
    CONFIRMATION_STEP,
    check_confidence,
    confirm,
)
from alme_tasks.builders.calls.cutting import Cutter
from alme_tasks.builders.deaf_rules import Guesses
from alme_tasks.builders.flips.flip import ASR_ERROR
from alme_tasks.builders.funnel import Dropped
from alme_tasks.builders.stimuli.checks import Draft
from alme_tasks.builders.stimuli.corpus import Corpus, Utterance
from alme_tasks.builders.stimuli.questions import QuestionWriter
from alme_tasks.builders.stimuli.recipe import StimuliRecipe
from alme_tasks.builders.stimuli.selection import Candidate
from alme_tasks.builders.voicing import Voicer
from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import digest
from alme_tasks.datasets.rows import Question, Stimulus
from alme_tasks.datasets.value_rows import ValueStimulus

AUDIO_STEP = "audio"
STEPS_BEFORE_THE_MODEL = (CONFIDENCE_STEP, AUDIO_STEP, CONFIRMATION_STEP)


class BuiltStimulus(NamedTuple):
    row: Stimulus
    """With the spoken answer as its first choice, until the set is balanced."""
    clip: Path | None
    source: str
    columns: tuple[tuple[str, str], ...] = ()
    guesses: Guesses = Guesses(0, 0, 0)


@dataclass(frozen=True)
class StimulusBuilder:
    recipe: StimuliRecipe
    question_writer: QuestionWriter
    voicer: Voicer | None
    cutter: Cutter
    asr: Transcriber | None

    async def make(self, corpus: Corpus, candidate: Candidate) -> BuiltStimulus:
        """The candidate's stimulus. The cheapest steps run first, and any may raise `Dropped`."""
        said, flip, is_reversed = candidate
        language = corpus.language
        source = said.clip and said.name
        fingerprint = digest(said.clip and said.key, flip.ref_text, flip.conflict_text)[:12]
        flip = flip.reversed() if is_reversed else flip
        stimulus_id, speaker = f"{language.lower()}_{fingerprint}", said.speaker
        check_confidence(said, flip)
        clip = await asyncio.to_thread(self.checked_clip, corpus, said) if said.clip else None
        if clip and self.asr and flip.flip_type != ASR_ERROR:
            await asyncio.to_thread(confirm, clip, said, flip, language, self.asr)
        draft = await self.question_writer.question(flip, language)
        if self.voicer:
            engine = self.voicer.engine
            speaker = engine.voice_for(language, self.recipe.seed, stimulus_id, self.recipe.voice)
            clip = await self.voicer.speak(flip.ref_text, language, speaker)
        row = ValueStimulus(
            stimulus_id=stimulus_id,
            language=language,
            audio_path=clip and _path_in_set(corpus, clip, stimulus_id),
            speaker_id=speaker,
            ref_text=flip.ref_text,
            conflict_text=flip.conflict_text,
            question=_question(draft, flip.flip_type),
            **flip.value_fields,
        )
        return BuiltStimulus(row, clip, source, said.columns)

    def checked_clip(self, corpus: Corpus, said: Utterance) -> Path:
        """The utterance's own file. Raises `Dropped` unless it is fit to use."""
        least, most = self.recipe.min_seconds, self.recipe.max_seconds
        try:
            clip = self.cutter.clip(corpus.root, said)
            if not clip.is_file():
                raise Dropped(AUDIO_STEP, "the clip is missing", f"{clip} does not exist")
            seconds = survey_clip(clip).seconds
            if not least <= seconds <= most:
                reason = f"under {least:g} s" if seconds < least else f"over {most:g} s"
                raise Dropped(AUDIO_STEP, reason, f"{seconds:.2f} s")
            if not np.abs(decode(clip)).max(initial=0.0) > SILENCE:
                raise Dropped(AUDIO_STEP, "the clip is silent")
        except (InputError, OSError) as error:
            raise Dropped(AUDIO_STEP, "the clip cannot be read", str(error)) from None
        return clip


def _question(draft: Draft, flip_type: str) -> Question:
    return Question(
        question_text=draft.text,
        choices=(draft.ref_answer, draft.conflict_answer),
        correct_answer=draft.ref_answer,
        flip_type=flip_type,
    )


def _path_in_set(corpus: Corpus, clip: Path, stimulus_id: str) -> str:
    """Common Voice's clips keep their place, so that the release too can be the audio root."""
    if corpus.kind == "Common Voice" and clip.parent == corpus.root:
        return str(PurePosixPath(corpus.root.parent.resolve().name, "clips", clip.name))
    return f"clips/{quote(stimulus_id, safe='')}{clip.suffix.lower()}"
