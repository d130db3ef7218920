"""The cascade's trials: what a recogniser heard takes the place of the audio."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from alme_tasks.assembly.condition import Condition
from alme_tasks.assembly.context import tell
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.assembly.trials import BareTrial
from alme_tasks.audio.degrade import Degradation
from alme_tasks.audio.synthesis import synthesiser
from alme_tasks.audio.transcription import Recording, transcribe_all, transcriber
from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path
from alme_tasks.common.seeding import digest
from alme_tasks.datasets.clips import Clip, Source, check_sources
from alme_tasks.datasets.transcripts import read_transcripts
from alme_tasks.datasets.trials import Trial
from alme_tasks.solvers.audio import trial_waveform


def check_cascade_options(condition: Condition, options: AlmeOptions) -> None:
    """Refuse parameters that would label a result with audio that nothing heard."""
    shapes_audio = options.speech == "tts" or options.degradation != Degradation()
    if shapes_audio and (options.transcripts or not condition.uses_asr):
        cause = (
            "a transcripts file is read" if condition.uses_asr else "variant=c uses the true text"
        )
        raise InputError(
            f"speech, snr_db, noise, rt60, line and packet_loss have no effect when {cause}. "
            "Drop them."
        )
    if options.asr and options.transcripts:
        raise InputError("asr and transcripts each give the ASR text. Keep one.")
    if not condition.uses_asr and (options.asr or options.transcripts):
        tell("variant=c uses the true text, so it reads neither asr nor transcripts.")


def without_audio(trial: Trial) -> Trial:
    return trial.model_copy(update={"audio_path": None, "tts": None})


def with_asr(
    stimuli: Sequence[BareTrial], condition: Condition, options: AlmeOptions
) -> tuple[list[Trial], dict[str, Any]]:
    """The trials with ASR text and no audio, and what the log records of the ASR.

    Variant B keeps only the trials whose key element was heard.
    """
    from alme_tasks.datasets.key_element import key_element_heard  # slow to import

    trials = [each.under(condition) for each in stimuli]
    name, texts = _transcripts(trials, options)
    if not any(texts):
        raise InputError(f"Every transcript from {name} is empty. Check it, and the clips.")
    field = "transcript" if condition.transcript == "asr" else "verified_transcript"
    judged = []
    for bare, trial, text in zip(stimuli, trials, texts, strict=True):
        heard = key_element_heard(trial.ref_text, bare.conflict_text, text, trial.language)
        judged.append(
            without_audio(trial).model_copy(update={field: text, "key_element_heard": heard})
        )

    totals = Counter(trial.language for trial in judged)
    hits = Counter(trial.language for trial in judged if trial.key_element_heard)
    table = {code: {"heard": hits[code], "total": totals[code]} for code in sorted(totals)}
    shares = ", ".join(f"{code} {hits[code]}/{totals[code]}" for code in table)
    tell(f"Key element heard by {name}: {shares}.")

    kept = [trial for trial in judged if trial.key_element_heard or field == "transcript"]
    left_out = len(judged) - len(kept)
    if not kept:
        raise InputError(
            f"Cascade B has nothing to run: {name} missed the key element of all {left_out:,} "
            "stimuli. Use a better recogniser, or variant=c."
        )
    if left_out:
        tell(f"Cascade B leaves out {left_out:,} of {len(judged):,} stimuli as misheard.")
    heard_hash = digest(
        {trial.stimulus_id: text for trial, text in zip(trials, texts, strict=True)}
    )
    record = {"asr": name, "asr_hash": heard_hash, "key_element": table, "n_left_out": left_out}
    return kept, record


def _transcripts(trials: list[Trial], options: AlmeOptions) -> tuple[str, list[str]]:
    if options.transcripts:
        file = user_path(options.transcripts)
        ids = [trial.stimulus_id for trial in trials]
        texts = read_transcripts(file, ids)
        return file.name, [texts[stimulus_id] for stimulus_id in ids]
    recogniser, degradation = transcriber(options.asr), options.degradation
    if options.max_stimuli is None:
        tell("--limit does not shorten transcription. To transcribe less, set -T max_stimuli=N.")
    degraded = degradation.fingerprint(options.seed)
    clips = check_sources(
        (Path(each.audio_path), each.segment) for each in trials if each.audio_path
    )
    recordings = [
        Recording(
            # Noise differs by stimulus, so only clean audio is shared between stimuli.
            content_key=digest(_clip_key(trial, clips), degraded and [degraded, trial.stimulus_id]),
            language=trial.language,
            load=partial(trial_waveform, trial, degradation),
        )
        for trial in trials
    ]
    return recogniser.name, transcribe_all(recordings, recogniser)


def _clip_key(trial: Trial, clips: Mapping[Source, Clip | str]) -> str:
    if trial.audio_path:
        clip = clips[Path(trial.audio_path), trial.segment]
        # The cache may hold the transcript of as much of it as the first decoder read.
        was_cut_short = isinstance(clip, Clip) and clip.header_misleads
        return f"{trial.audio_hash}{' whole' * was_cut_short}"
    return synthesiser(trial.tts).clip_path(trial.ref_text, trial.language, trial.voice or "").name
