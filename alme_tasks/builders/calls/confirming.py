"""Drop a key word that may not be what was said: a wrong one would score a model backwards."""

from pathlib import Path

import xxhash

from alme_tasks.audio.decode import SAMPLE_RATE, decode, resample
from alme_tasks.audio.transcription import Recording, Transcriber
from alme_tasks.audio.transcription.cache import transcribe_one
from alme_tasks.builders.flips import Flip
from alme_tasks.builders.funnel import Dropped
from alme_tasks.builders.stimuli.corpus import Utterance
from alme_tasks.text.key_element import which_element

CONFIDENCE_STEP, CONFIRMATION_STEP = "confidence", "confirmation"
_SLOWED_RATE = 14_400


def check_confidence(said: Utterance, flip: Flip) -> None:
    """Raise `Dropped` if the transcript's recogniser doubted any of the flipped words."""
    first, stop = len(flip.before), len(said.text) - len(flip.after)
    if any(start < stop and first < end for start, end in said.doubted):
        raise Dropped(CONFIDENCE_STEP, "the recogniser doubted the key word", flip.ref_span)


def confirm(clip: Path, said: Utterance, flip: Flip, language: str, asr: Transcriber) -> None:
    """Raise `Dropped` unless `asr` hears the key word in the clip."""
    # Given the same samples, the recogniser that wrote the text would only write it again.
    rate = _SLOWED_RATE if said.by_asr else SAMPLE_RATE
    heard = hear(clip, language, asr, rate)
    if which_element(flip.ref_text, flip.conflict_text, heard, language) != "said":
        detail = f"{flip.ref_span!r} is not in {heard[:200]!r}"
        raise Dropped(CONFIRMATION_STEP, "--asr did not hear the key word", detail)


def hear(clip: Path, language: str, asr: Transcriber, rate: int = SAMPLE_RATE) -> str:
    """What `asr` writes for a clip that is played at `rate`."""
    key = f"{xxhash.xxh3_64_hexdigest(clip.read_bytes())} at {rate}"
    return transcribe_one(Recording(key, language, lambda: resample(decode(clip), rate)), asr)
