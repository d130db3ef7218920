"""Run `transcribe_listening` on local Whisper, and print the table of docs/transcribe.md.

python benchmarks/transcribe.py run DATA OUT [SIZE ...]
python benchmarks/transcribe.py table OUT
"""

import csv
import json
import random
import sys
from pathlib import Path

import alme_tasks

SIZES = ("tiny", "base", "small")
AUDIO = {"clean": {}, "5 dB": {"snr_db": 5}, "phone": {"line": "phone"}}
SPEAKERS = 40
WORDS = ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"]
DIGITS = {word: str(digit) for digit, word in enumerate(WORDS)} | {"OH": "0"}
LENGTHS = {"postcode": (5,), "phone": (7, 10)}


def number_rows(an4):
    """A clip from each speaker, postcodes and phone numbers in turn, with one digit changed."""
    with (an4 / "manifest.csv").open(encoding="utf-8") as file:
        clips = [clip for clip in csv.DictReader(file) if is_read_digit_by_digit(clip)]
    draw = random.Random(0)
    draw.shuffle(clips)
    rows = {}
    for kind in list(LENGTHS) * (SPEAKERS // 2):
        clip = next(c for c in clips if c["kind"] == kind and c["speaker_id"] not in rows)
        said = "".join(DIGITS[word] for word in clip["transcript"].split())
        place = draw.randrange(len(said))
        wrong = draw.choice([digit for digit in "0123456789" if digit != said[place]])
        rows[clip["speaker_id"]] = {
            "stimulus_id": Path(clip["audio_path"]).stem,
            "language": "EN",
            "audio_path": clip["audio_path"],
            "speaker_id": clip["speaker_id"],
            "said_value": as_on_file(said),
            "text_value": as_on_file(said[:place] + wrong + said[place + 1 :]),
            "slot": kind,
        }
    return list(rows.values())


def is_read_digit_by_digit(clip):
    words = clip["transcript"].split()
    return len(words) in LENGTHS.get(clip["kind"], ()) and set(words) <= DIGITS.keys()


def as_on_file(digits):
    if len(digits) in LENGTHS["postcode"]:
        return digits
    return "-".join(filter(None, (digits[:-7], digits[-7:-4], digits[-4:])))


def run(data, out, sizes):
    out.mkdir(parents=True, exist_ok=True)
    numbers = out / "numbers.jsonl"
    numbers.write_text("".join(f"{json.dumps(row)}\n" for row in number_rows(data / "an4")))
    sets = {
        "sentences": {"dataset": data / "stimuli.jsonl", "audio_root": data / "common-voice-6.1"},
        "numbers": {"dataset": numbers, "audio_root": data / "an4"},
    }
    for size in sizes:
        for name, rows in sets.items():
            for audio, degradation in AUDIO.items():
                result = alme_tasks.run(
                    "transcribe_listening",
                    f"asr/whisper/{size}",
                    task_args=rows | degradation,
                    log_dir=out / name / size / audio.replace(" ", ""),
                    check=False,
                    display="none",
                )
                print(name, audio, result, sep="\n", flush=True)


if __name__ == "__main__":
    run(Path(sys.argv[2]).resolve(), Path(sys.argv[3]).resolve(), sys.argv[4:] or SIZES)
