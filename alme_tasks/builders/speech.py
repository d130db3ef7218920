"""Synthesise a run's clips ahead of it: those of stimuli under `speech=tts`, or of triplets."""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.assembly.triplet_options import TripletOptions
from alme_tasks.audio.synthesis import Synthesiser, synthesiser
from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import notice, progress_bar
from alme_tasks.datasets.speech import synthetic_speech
from alme_tasks.datasets.stimuli import load_stimuli
from alme_tasks.datasets.triplets.media import triplet_speech


class PlannedClip(NamedTuple):
    """One clip to make, and the first row that needs it."""

    row: str
    """As a message names it, such as `Stimulus s1`."""
    text: str
    language: str
    voice: str


@dataclass(frozen=True)
class SpeechPlan:
    """The distinct clips that a run will ask for."""

    engine: Synthesiser
    cached: int
    missing: Sequence[PlannedClip]

    @property
    def characters(self) -> int:
        """The length of the text still to speak, which is what services charge for."""
        return sum(len(line.text) for line in self.missing)


def plan_speech(options: AlmeOptions) -> SpeechPlan:
    """Check every row and voice of a run with these options. Nothing is synthesised."""
    engine = synthesiser(options.tts)
    stimuli = load_stimuli(options.dataset).select(options.languages, options.flip_types)
    if stimuli.kind == "official" and not options.tts:
        raise InputError(
            "The official stimuli use the authors' synthetic speech: run alme data speech. "
            "To voice them anew, set --tts here and -T tts= in the run."
        )
    voicings = synthetic_speech(stimuli, options.tts, options.voice, options.seed)
    lines = (
        PlannedClip(
            f"Stimulus {row.stimulus_id}",
            row.ref_text,
            row.language,
            voicings[row.stimulus_id].voice,
        )
        for row in stimuli.rows
    )
    return _plan(engine, lines)


def plan_triplet_speech(options: TripletOptions) -> SpeechPlan:
    """The same for a run of `mena`, whose `speech` and `joint` modalities share their clips."""
    engine, triplets = synthesiser(options.tts), options.load()
    if triplets.licence:
        notice(triplets.licence)
    if not options.tts and any(row.audio for row in triplets.rows):
        raise InputError(
            f"{triplets.name} has its own audio, which a run uses. "
            "To voice it anew, set --tts here and -T tts= in the run."
        )
    speech = triplet_speech(triplets, options.tts, options.voice, options.seed)
    lines = (
        PlannedClip(f"Triplet {row.id}", statement, triplets.language, speech[row.id].voice)
        for row in triplets.rows
        for statement in row.statements
    )
    return _plan(engine, lines)


def _plan(engine: Synthesiser, wanted: Iterable[PlannedClip]) -> SpeechPlan:
    lines: dict[Path, PlannedClip] = {}
    for line in wanted:
        lines.setdefault(engine.clip_path(line.text, line.language, line.voice), line)
    missing = [line for path, line in lines.items() if not path.is_file()]
    return SpeechPlan(engine, len(lines) - len(missing), missing)


def make_speech(plan: SpeechPlan, workers: int | None = None) -> None:
    """Make the missing clips. The first failure ends it, and finished clips are kept.

    Args:
        plan: From `plan_speech` or `plan_triplet_speech`.
        workers: How many clips to make at once. Default: what suits the engine.
    """
    failed = threading.Event()

    def speak(line: PlannedClip) -> None:
        if failed.is_set():
            return
        try:
            plan.engine.speak(line.text, line.language, line.voice)
        except InputError as error:
            failed.set()
            raise InputError(f"{line.row}: {error}") from None

    with progress_bar() as bar, ThreadPoolExecutor(workers or plan.engine.concurrency) as pool:
        try:
            clips = [pool.submit(speak, line) for line in plan.missing]
            for clip in bar.track(as_completed(clips), len(clips), description="Speaking"):
                clip.result()
        finally:
            # After Ctrl-C too, nothing more is paid for.
            pool.shutdown(cancel_futures=True)
