"""Run `transcribe_listening` on local Whisper, and print the figures of docs/measured.md.

python benchmarks/transcribe.py run DATA OUT [SIZE ...]
python benchmarks/transcribe.py score OUT
python benchmarks/transcribe.py table OUT

`run` resumes. `score` judges the finished logs again in place, and runs no model.
"""

import csv
import json
import random
import sys
from itertools import product
from operator import ne
from pathlib import Path

from inspect_ai import score
from inspect_ai.log import read_eval_log, write_eval_log

import alme_tasks
from alme_tasks.assembly.condition import CONTEXTS
from alme_tasks.formats.registered import transcription
from alme_tasks.report.analysis.listening import listening_of
from alme_tasks.report.analysis.transcription.effects import with_wrong_value
from alme_tasks.report.analysis.verdict import verdict_of
from alme_tasks.report.reading.trials import read_runs

SETS = ("sentences", "numbers")
SIZES = ("tiny", "base", "small")
AUDIO = {"clean": {}, "5 dB": {"snr_db": 5}, "phone": {"line": "phone"}}
HEADER = (
    *("Set", "Whisper", "Audio", "Right: no text", "True text", "Wrong text"),
    *("Wrong value: no text → wrong text", "TDR", "Right both ways"),
)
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


def folder(out, name, size, audio):
    return out / name / size / audio.replace(" ", "")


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
                    log_dir=folder(out, name, size, audio),
                    check=False,
                    display="none",
                )
                print(name, audio, result, sep="\n", flush=True)


def score_again(out):
    for file in sorted(out.glob("*/*/*/*.eval")):
        log = read_eval_log(file)
        before = [sample.scores["transcription"].value for sample in log.samples]
        log = score(log, transcription(), model="mockllm/model", action="overwrite", display="none")
        write_eval_log(log, file)
        after = [sample.scores["transcription"].value for sample in log.samples]
        print(f"{file.relative_to(out)}: {sum(map(ne, before, after))} changed")


def table(out):
    """A row for each finished study. Its verdict goes to stderr."""
    print(f"| {' | '.join(HEADER)} |\n{'|---' * len(HEADER)}|")
    for name, size, audio in product(SETS, SIZES, AUDIO):
        logs = list(folder(out, name, size, audio).glob("*.eval"))
        if len(logs) != len(CONTEXTS):
            print(f"{name}, {size}, {audio}: unfinished", file=sys.stderr)
            continue
        runs = read_runs(logs).runs
        each = listening_of(next(run for run in runs if run.setup.role == "conflict"), runs)
        alone, wrong = each.audio_only, each.under_wrong_text
        counted = (alone, each.true_text, wrong, with_wrong_value(alone), with_wrong_value(wrong))
        counts = [str(tally.hits.sum()) for tally in counted]
        cells = [f"{len(wrong.rows)} {name}", size, audio, *counts[:3], " → ".join(counts[3:])]
        print(f"| {' | '.join([*cells, percent(each.trials), percent(each.both_ways)])} |")
        print(f"{name}, {size}, {audio}: {verdict_of(each).words}", file=sys.stderr)


def percent(tally):
    rate = tally.rate
    return f"{rate.value:.0%} ({100 * rate.low:.0f}–{100 * rate.high:.0f})" if rate.n else "n/a"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["run", data, out, *sizes]:
            run(Path(data).resolve(), Path(out).resolve(), sizes or SIZES)
        case ["score", out]:
            score_again(Path(out))
        case ["table", out]:
            table(Path(out))
        case _:
            sys.exit(__doc__)
