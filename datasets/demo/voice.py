"""Voice the bundled demo sets and hearing check: python datasets/demo/voice.py [alme|agent|check]

Each sentence is tried in one voice after another until Whisper recovers its key word from the
very MP3 that ships. What Whisper heard is kept beside the sentences, in <set>-heard.jsonl.
A clip whose text has not changed is judged as it is: delete a set's clips to voice them anew.
Needs the extras `speech` and `local`, and espeak-ng.
"""

import hashlib
import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import soundfile
import yaml

from alme_tasks.audio.decode import SAMPLE_RATE, decode
from alme_tasks.audio.synthesis import synthesiser
from alme_tasks.audio.synthesis.local import LocalEngine
from alme_tasks.audio.transcription import Recording, Transcriber, transcribe_all, transcriber
from alme_tasks.common.paths import PACKAGE_DIR
from alme_tasks.common.progress import notice
from alme_tasks.datasets.key_element import key_element_heard

SOURCES = Path(__file__).resolve().parent
BUNDLED = PACKAGE_DIR / "datasets" / "demo"
# The larger Whisper is asked only when the smaller misses. Any model must pass the check's clips.
JUDGES = {
    "alme": ("whisper/base", "whisper/small"),
    "agent": ("whisper/base",),
    "check": ("whisper/base",),
}
FLIP = re.compile(r"\{(.*?)\|(.*?)\}")
ARABIC_VOWELS = re.compile("[\u064b-\u0652]")
MP3_COMPRESSION = 0.75  # 48 kbit/s


@dataclass(frozen=True)
class Trial:
    """A row that has no voice yet, and the text to give the voice."""

    row: dict
    script: str


@dataclass(frozen=True)
class Take:
    """A trial in one voice, and what Whisper made of it."""

    voice: str
    mp3: bytes
    asr: str
    transcript: str
    heard: bool


def trial(stimulus_id: str, language: str, flip: str, entry: dict, said: int, first: int) -> Trial:
    """One sentence, with side `said` of its flip spoken and side `first` as the first choice."""
    sides = [FLIP.sub(rf"\{side}", entry["text"]) for side in (1, 2)]
    texts = [ARABIC_VOWELS.sub("", side) for side in sides]
    answers = entry.get("answers") or FLIP.search(ARABIC_VOWELS.sub("", entry["text"])).groups()
    row = {
        "stimulus_id": stimulus_id,
        "language": language,
        "audio_path": f"clips/{stimulus_id}.mp3",
        "ref_text": texts[said],
        "conflict_text": texts[1 - said],
    }
    if "question" in entry:
        row["question"] = {
            "question_text": entry["question"],
            "choices": [answers[first], answers[1 - first]],
            "correct_answer": answers[said],
            "flip_type": flip,
        }
    else:
        row |= {"said_value": answers[said], "text_value": answers[1 - said], "slot": flip}
    return Trial(row, sides[said])


def groups(name: str) -> Iterator[tuple[int, list[Trial]]]:
    """Each sentence's number within its language, and its trials, which share a voice."""
    source = yaml.safe_load((SOURCES / f"{name}.yaml").read_text(encoding="utf-8"))
    for language, flips in source.items():
        entries = [(flip, entry) for flip, listed in flips.items() for entry in listed]
        for number, (flip, entry) in enumerate(entries, start=1):
            first = number % 2
            if name != "check":
                prefix = "demo" if name == "alme" else name
                stimulus_id = f"{prefix}_{language.lower()}_{number:02}"
                yield number, [trial(stimulus_id, language, flip, entry, 0, first)]
            else:
                pair = f"check_{number:02}"
                trials = [
                    trial(f"{pair}{letter}", language, flip, entry, said, first)
                    for said, letter in enumerate("ab")
                ]
                for each in trials:
                    each.row["pair"] = pair
                yield number, trials


def shipped_clips(name: str) -> dict[tuple[str, str], bytes]:
    """The clips that a set has now, by their text and voice."""
    folder = BUNDLED / name
    lines = (folder / "stimuli.jsonl").read_text(encoding="utf-8").splitlines()
    return {
        (row["ref_text"], row["speaker_id"]): clip.read_bytes()
        for row in map(json.loads, lines)
        if (clip := folder / row["audio_path"]).is_file()
    }


def spoken(each: Trial, voice: str) -> bytes:
    """A trial in one voice, as MP3."""
    mp3 = io.BytesIO()
    soundfile.write(
        mp3,
        decode(synthesiser("local").speak(each.script, each.row["language"], voice)),
        SAMPLE_RATE,
        format="MP3",
        bitrate_mode="CONSTANT",
        compression_level=MP3_COMPRESSION,
    )
    return mp3.getvalue()


def take(each: Trial, voice: str, shipped: dict, judges: list[Transcriber]) -> Take:
    """Speak a trial, and have Whisper listen."""
    row, language = each.row, each.row["language"]
    clip = shipped.get((row["ref_text"], voice)) or spoken(each, voice)
    recording = Recording(hashlib.sha256(clip).hexdigest(), language, lambda: decode(clip))
    for judge in judges:
        [transcript] = transcribe_all([recording], judge)
        if heard := key_element_heard(row["ref_text"], row["conflict_text"], transcript, language):
            break
    notice(f"{row['stimulus_id']} {voice} {'heard' if heard else 'MISSED'}: {transcript}")
    return Take(voice, clip, judge.name, transcript, heard)


def best_takes(
    number: int, trials: list[Trial], shipped: dict, judges: list[Transcriber]
) -> list[Take]:
    """The takes of the first voice that Whisper follows, else those of the last that was tried."""
    voices = [voice.name for voice in LocalEngine().voices(trials[0].row["language"])]
    # Voices take turns, two sentences each, so that a voice says nothing of the answer's position.
    start = (number - 1) // 2 % len(voices)
    for voice in voices[start:] + voices[:start]:
        takes = [take(each, voice, shipped, judges) for each in trials]
        if all(each.heard for each in takes):
            break
    return takes


def write_lines(path: Path, records: list[dict]) -> None:
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


def build(name: str) -> None:
    """Replace one bundled set, and name the sentences that Whisper followed in no voice."""
    shipped, judges = shipped_clips(name), [transcriber(asr) for asr in JUDGES[name]]
    kept = [
        (each.row, best)
        for number, trials in groups(name)
        for each, best in zip(trials, best_takes(number, trials, shipped, judges), strict=True)
    ]
    folder = BUNDLED / name
    (folder / "clips").mkdir(exist_ok=True)
    clips = {folder / row["audio_path"]: best.mp3 for row, best in kept}
    for stale in set((folder / "clips").iterdir()) - set(clips):
        stale.unlink()
    for path, mp3 in clips.items():
        path.write_bytes(mp3)
    write_lines(folder / "stimuli.jsonl", [row | {"speaker_id": best.voice} for row, best in kept])
    write_lines(
        SOURCES / f"{name}-heard.jsonl",
        [
            {"stimulus_id": row["stimulus_id"], "asr": best.asr, "text": best.transcript}
            for row, best in kept
        ],
    )
    print(name, dict(Counter(row["language"] for row, best in kept if best.heard)))
    if missed := [row["stimulus_id"] for row, best in kept if not best.heard]:
        print(f"No voice was understood in {', '.join(missed)}. Reword them in {name}.yaml.")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or JUDGES:
        build(chosen)
