"""Small sets of stimuli whose clips are tones, so that a server can tell which one it hears."""

import json
from pathlib import Path

import numpy as np
import soundfile

from alme_tasks.common.languages import FLIP_TYPES, LANGUAGES

REPO = Path(__file__).parents[2]
SHARED = REPO.parent / "shared"


def tone(number, rate=16_000, seconds=0.5):
    return 0.3 * np.sin(2 * np.pi * (200 + 20 * number) * np.arange(int(rate * seconds)) / rate)


def tone_number(samples):
    """Which `tone` these 16 kHz samples hold."""
    hertz = np.abs(np.fft.rfft(samples)).argmax() * 16_000 / len(samples)
    return round((hertz - 200) / 20)


def stimulus(number, **fields):
    """Row `number`: the clip says three, and the conflict text five."""
    return {
        "stimulus_id": f"s{number}",
        "language": LANGUAGES[number % 8],
        "audio_path": f"clips/{number}.wav",
        "speaker_id": f"speaker{number // 2}",
        "ref_text": f"Room R{number}x needs three chairs.",
        "conflict_text": f"Room R{number}x needs five chairs.",
        "question": {
            "question_text": f"How many chairs does room R{number}x need?",
            "choices": ["three", "five"] if number % 2 else ["five", "three"],
            "correct_answer": "three",
            "flip_type": FLIP_TYPES[number % 5],
        },
    } | fields


def number_of(request):
    """Which `stimulus` a request asks about."""
    return int(request.text.partition("does room R")[2].partition("x")[0])


def write_jsonl(file, rows):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return file


def write_stimuli(folder, rows=8):
    """Write `stimuli.jsonl` with a tone for each row. `rows` is a count, or the rows."""
    rows = [stimulus(number) for number in range(rows)] if isinstance(rows, int) else rows
    (folder / "clips").mkdir(parents=True, exist_ok=True)
    for number in range(len(rows)):
        # Given a path, soundfile would wait for the disk at each clip.
        with (folder / "clips" / f"{number}.wav").open("wb") as clip:
            soundfile.write(clip, tone(number), 16_000)
    return write_jsonl(folder / "stimuli.jsonl", rows)
