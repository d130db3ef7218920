"""The audio of a trial, as the model receives it."""

import base64
from pathlib import Path

from inspect_ai.model import ContentAudio

from alme_tasks.audio.decode import WHOLE, Segment, Waveform, decode, wav_bytes
from alme_tasks.audio.degrade import Degradation
from alme_tasks.audio.synthesis import synthesiser
from alme_tasks.common.errors import InputError
from alme_tasks.datasets.trials import BaseTrial, Trial


def waveform(trial: BaseTrial, path: str | None, text: str, segment: Segment = WHOLE) -> Waveform:
    """That part of the recording at `path`, or else `text` in the trial's voice. This blocks."""
    if path is None:
        return decode(synthesiser(trial.tts).speak(text, trial.language, trial.voice or ""))
    return decode(Path(path), *segment)


def trial_waveform(trial: Trial, degradation: Degradation) -> Waveform:
    """A stimulus's audio as the model gets it. This blocks."""
    try:
        samples = waveform(trial, trial.audio_path, trial.ref_text, trial.segment)
    except InputError as error:
        raise InputError(f"Stimulus {trial.stimulus_id}: {error}") from None
    return degradation.apply(samples, trial.seed, trial.stimulus_id)


def audio_content(samples: Waveform) -> ContentAudio:
    """A message part with the samples as 16 kHz mono WAV."""
    encoded = base64.b64encode(wav_bytes(samples)).decode("ascii")
    return ContentAudio(audio=f"data:audio/wav;base64,{encoded}", format="wav")
