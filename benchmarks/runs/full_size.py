"""A run of ALME's size, with two workers, killed twice. About half an hour of CPU.

Usage: python benchmarks/runs/full_size.py CLIPS [TRIALS]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from inspect_ai.log import read_eval_log, read_eval_log_sample_summaries
from rig import OFFICIAL_TRIALS, Cost, Server, alme_run, bytes_in, follows_text, measure

KILLED_AT = (0.3, 0.7)


def main(clips: Path, trials: int) -> None:
    server, cost = Server(), Cost(0, 0, 0)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        command = [*alme_run(folder, clips, trials), "--workers", "2"]
        for share in (*KILLED_AT, 0):
            cost += measure(server, folder, command, kill_at=round(share * trials))
        (file,) = (folder / "run").rglob("*.eval")
        results = read_eval_log(file, header_only=True).results
        ids = [trial.id for trial in read_eval_log_sample_summaries(file)]
        logged = bytes_in(folder / "run")
    assert results is not None
    tdr = results.scores[0].metrics["tdr"].value
    planted = sum(map(follows_text, range(trials))) / trials
    print(f"{trials:,} trials, killed {len(KILLED_AT)} times")
    print(f"  TDR {tdr!r}, planted {planted!r}")
    print(f"  In the log: {len(ids):,} trials, {len(set(ids)):,} distinct")
    print(f"  Paid for twice: {server.requests - trials}")
    print(f"  Peak memory of a process: {cost.peak_bytes / 1e9:.2f} GB")
    print(f"  Logs: {logged / trials:,.0f} B a trial")
    print(f"  {cost.wall_seconds:.0f} s, {trials / cost.wall_seconds:.1f} trials a second")
    assert (tdr, len(ids), len(set(ids)), len(server.asked)) == (planted, trials, trials, trials)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else OFFICIAL_TRIALS)
