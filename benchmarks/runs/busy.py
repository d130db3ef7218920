"""How busy `alme run conflict` keeps a server with 32 slots, with each number of workers.

This goes by the clock, so it needs idle cores. Each figure is a median.
Usage: python benchmarks/runs/busy.py CLIPS [--trials N] [--seconds A_REQUEST] [--workers 1 2]
"""

import argparse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rig import Server, alme_run, measure

SLOTS = 32


def spans(clips: Path, trials: int, latency: float, workers: int) -> tuple[float, float]:
    """Seconds from the first request to the last, and of the whole command."""
    server = Server(SLOTS, latency)
    with TemporaryDirectory() as scratch:
        command = alme_run(Path(scratch), clips, trials)
        cost = measure(server, Path(scratch), [*command, "--workers", str(workers)])
    assert server.requests == trials
    starts, ends = zip(*server.served, strict=True)
    return max(ends) - min(starts), cost.wall_seconds


def main(clips: Path, trials: int, seconds: float, workers: list[int], repeats: int) -> None:
    for count in workers:
        runs = [spans(clips, trials, seconds, count) for _ in range(repeats)]
        names = ("from the first request to the last", "over the whole command")
        for name, span in zip(names, map(median, zip(*runs, strict=True)), strict=True):
            busy = trials * seconds / span / SLOTS
            print(
                f"{count} worker(s), {name}: {busy:.1%} busy, {trials / span:.1f} trials a second"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--trials", type=int, default=1_500)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--workers", type=int, nargs="+", default=[1])
    parser.add_argument("--repeats", type=int, default=3)
    main(**vars(parser.parse_args()))
