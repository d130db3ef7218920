"""CPU time and peak memory of `alme build stimuli` on one long call.

Run with `python benchmarks/calls.py [HOURS] [wav|mp3]`. Exits with 1 at a minute an hour or more.

The call has two channels at 8 kHz and a transcript in Deepgram's format. Every four seconds someone
says a sentence with a number. Up to 900 are cut, which for an hour is all of them.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

RATE = 8_000
TURN_SECONDS = 4
THINGS = ("chairs", "tables", "lamps", "plates", "cups", "boxes", "pens", "bags", "maps", "keys")


def write_call(recording: Path, turns: int) -> None:
    channels: list[list[dict[str, object]]] = [[], []]
    voice = 0.3 * np.sin(np.arange(3 * RATE) / 5)
    with soundfile.SoundFile(recording, "w", RATE, 2) as file:
        for turn in range(turns):
            samples = np.zeros((TURN_SECONDS * RATE, 2))
            samples[RATE // 2 :][: len(voice), turn % 2] = voice
            file.write(samples)
            sentence = f"We have ordered {turn % 97 + 2} more {THINGS[turn % 10]}."
            for place, word in enumerate(sentence.split(), 1):
                start = turn * TURN_SECONDS + place / 2
                times = {"start": start, "end": start + 0.5}
                channels[turn % 2].append({"word": word, "confidence": 0.99, **times})
    results = {"channels": [{"alternatives": [{"words": words}]} for words in channels]}
    recording.with_suffix(".json").write_text(json.dumps({"results": results}))


def main(hours: float = 1, suffix: str = "wav") -> int:
    turns = round(hours * 3600 / TURN_SECONDS)
    with tempfile.TemporaryDirectory() as scratch:
        write_call(recording := Path(scratch, f"call.{suffix}"), turns)
        alme = Path(sys.executable).with_name("alme")
        limits = ("--language", "en", "--per-speaker", "900")
        started = time.perf_counter()
        subprocess.run(
            [alme, "build", "stimuli", recording, *limits, "--output", f"{scratch}/set"], check=True
        )
        elapsed = time.perf_counter() - started
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(
        f"{hours:g} h of {suffix}: {elapsed:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} CPU "
        f"seconds, peak memory {megabytes:.0f} MB"
    )
    return int(elapsed >= 60 * max(hours, 1))


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if len(sys.argv) > 1 else 1, *sys.argv[2:]))
