"""Whether cutting a call loses words: what Whisper hears in each clip, and in the whole recording.

Run with `python benchmarks/cuts.py TRANSCRIPT...`, each in English and beside its recording of up
to 10 minutes. Exits with 1 under 95%.

Of the key words that whisper-base hears in the uncut recording, it counts those heard in the clip.
Few words can be flipped, so it also counts every number and every word of four letters or more.
"""

import re
import sys
import tempfile
from collections import Counter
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
from alme_tasks.common.languages import FLIP_TYPES
from alme_tasks.datasets.clips import Clip, check_clips
from alme_tasks.text.key_element import key_element_heard

ASR = transcriber("whisper/base")
FLIPPER = load_flipper("en", None, ("values", *FLIP_TYPES))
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


def rivals(sentence: str) -> dict[str, list[str]]:
    """The sentence with one key word changed, for each kind of key word."""
    flips = {flip.before: flip.conflict_text for flip in FLIPPER.flips(sentence)}
    words = re.finditer(r"[A-Za-z']{4,}|\d[\d-]*", sentence)
    changed = [f"{sentence[: word.start()]}zebra{sentence[word.end() :]}" for word in words]
    return {"flips": list(flips.values()), "all words": changed}


def measure(transcript: Path, cutter: Cutter) -> Counter[tuple[str, bool]]:
    """The key words that are heard uncut, by their kind and whether they are heard in the clip."""
    recipe = StimuliRecipe(transcript, ("en",))
    (corpus,) = open_corpora(recipe, Funnel(STEPS), None)
    utterances = [
        said
        for said in corpus.read()
        if recipe.min_seconds <= said.segment.end - said.segment.start <= recipe.max_seconds
        if len(said.text.split()) >= recipe.min_words
    ]
    cutter.cut(corpus.root, utterances)
    clips = [cutter.clip(corpus.root, said) for said in utterances]
    whole, *parts = transcripts([corpus.root / utterances[0].clip, *clips])
    counts = Counter()
    for said, part in zip(utterances, parts, strict=True):
        own = Counter(
            (kind, key_element_heard(said.text, rival, part, "EN"))
            for kind, texts in rivals(said.text).items()
            for rival in texts
            if key_element_heard(said.text, rival, passage(said.text, whole), "EN")
        )
        if not all(heard for _, heard in own):
            print(f"  {said.name}: {said.text!r} became {part!r} ({shares(own)})")
        counts += own
    print(f"{transcript.name}, {len(clips)} clips: {shares(counts)}")
    return counts


def shares(counts: Counter[tuple[str, bool]]) -> str:
    return "; ".join(
        f"{kind} {counts[kind, True]} of {counts[kind, True] + counts[kind, False]}"
        for kind in ("flips", "all words")
    )


def main(files: list[str]) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        cutter = Cutter(Path(scratch))
        counts = sum((measure(Path(file), cutter) for file in files), Counter())
    print(f"All: {shares(counts)}")
    heard, lost = counts["flips", True], counts["flips", False]
    return int(heard < TARGET * (heard + lost))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
