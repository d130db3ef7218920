"""Whether cutting a call loses words: what Whisper hears in each clip, and in the whole recording.

Run with `python benchmarks/cuts.py TRANSCRIPT...`, each in English and beside its recording of up
to 10 minutes. Exits with 1 under 95%.

Every place that can be flipped in a clip of the default length is a key word. The figure is the
share that whisper-base hears in the clip, of those that it hears in the uncut recording.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from rapidfuzz import fuzz

from alme_tasks.audio.decode import decode
from alme_tasks.audio.transcription import Recording, transcribe_all, transcriber
from alme_tasks.builders.calls.cutting import Cutter
from alme_tasks.builders.flips import load_flipper
from alme_tasks.builders.funnel import Funnel
from alme_tasks.builders.stimuli.recipe import STEPS, StimuliRecipe
from alme_tasks.builders.stimuli.sources import open_corpora
from alme_tasks.datasets.clips import Clip, check_clips
from alme_tasks.text.key_element import key_element_heard

ASR = transcriber("whisper/base")
TARGET = 0.95


def transcripts(files: list[Path]) -> list[str]:
    checked = check_clips(files)
    hashes = [clip.content_hash for file in files if isinstance(clip := checked[file], Clip)]
    pairs = zip(hashes, files, strict=True)
    return transcribe_all([Recording(key, "EN", partial(decode, file)) for key, file in pairs], ASR)


def passage(sentence: str, whole: str) -> str:
    """The words of the whole transcript that are most like the sentence."""
    found = fuzz.partial_ratio_alignment(sentence.lower(), whole.lower())
    assert found
    end = whole.find(" ", found.dest_end - 1)
    return whole[whole.rfind(" ", 0, found.dest_start + 1) + 1 : end if end > 0 else None]


def measure(transcript: Path, cutter: Cutter) -> list[bool]:
    """For each key word that is heard uncut, whether it is heard in its clip."""
    recipe, flipper = StimuliRecipe(transcript, ("en",)), load_flipper("en")
    (corpus,) = open_corpora(recipe, Funnel(STEPS), None)
    flips = {
        said: {flip.before: flip for flip in found}.values()
        for said in corpus.read()
        if recipe.min_seconds <= said.segment.end - said.segment.start <= recipe.max_seconds
        if (found := flipper.flips(said.text))
    }
    cutter.cut(corpus.root, flips)
    clips = [cutter.clip(corpus.root, said) for said in flips]
    whole, *parts = transcripts([corpus.root / next(iter(flips)).clip, *clips])
    kept = []
    for (said, own), part in zip(flips.items(), parts, strict=True):
        for flip in own:
            heard_in = partial(key_element_heard, said.text, flip.conflict_text, language="EN")
            if heard_in(passage(said.text, whole)):
                kept.append(heard_in(part))
                if not kept[-1]:
                    print(f"  lost {flip.ref_span!r} of {said.text!r} in {said.name}: {part!r}")
    print(f"{transcript}: {sum(kept)} of {len(kept)} key words, in {len(clips)} clips")
    return kept


def main(files: list[str]) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        cutter = Cutter(Path(scratch))
        kept = [each for file in files for each in measure(Path(file), cutter)]
    print(f"All: {sum(kept)} of {len(kept)}, {sum(kept) / len(kept):.1%} (target {TARGET:.0%})")
    return int(sum(kept) < TARGET * len(kept))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
