"""What a command costs before its first request. Each figure is a median of three.

Usage: python benchmarks/runs/start.py CLIPS
"""

import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rig import OFFICIAL_TRIALS, Server, alme_run, measure

REPEATS = 3
IMPORTS = """
from time import perf_counter
start = perf_counter()
import inspect_ai
middle = perf_counter()
import alme_tasks._registry
print(middle - start, perf_counter() - middle)
"""


def twenty_trials(clips: Path, rows: int) -> float:
    server = Server()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        command = [*alme_run(folder, clips, rows), "--limit", "20"]
        runs = []
        for _ in range(1 + REPEATS):
            runs.append(measure(server, folder, command))
            shutil.rmtree(folder / "run")
    first, later = runs[0], median(each.wall_seconds for each in runs[1:])
    print(
        f"20 trials from {rows:,} rows: {first.wall_seconds:.1f} s and "
        f"{first.peak_bytes / 1e9:.2f} GB at first, then {later:.1f} s"
    )
    return later


def main(clips: Path) -> None:
    small, large = twenty_trials(clips, 80), twenty_trials(clips, OFFICIAL_TRIALS)
    print(f"On a second run, the large set takes {large / small:.2f} times as long")
    timed = [subprocess.check_output([sys.executable, "-c", IMPORTS]) for _ in range(REPEATS)]
    inspect, ours = (median(float(each.split()[part]) for each in timed) for part in (0, 1))
    print(f"The entry point adds {ours:.3f} s to Inspect's {inspect:.2f} s: {ours / inspect:.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
