"""CPU of `alme run conflict`, merge included, against a plain Inspect text task.

Usage: python benchmarks/runs/cpu.py CLIPS [TRIALS [REPEATS]]
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rig import Server, alme_run, bytes_in, measure

PLAIN_TASK = """
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes

@task
def plain(rows):
    ask = "How many chairs does room R{}x need?".format
    return Task([Sample(ask(number), target="three") for number in range(rows)], scorer=includes())
"""


def compare(clips: Path, trials: int) -> float:
    server = Server()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "plain.py").write_text(PLAIN_TASK)
        command = ["inspect", "eval", "plain.py", "-T", f"rows={trials}", "--display", "none"]
        plain = measure(server, folder, command)
        ours = measure(server, folder, alme_run(folder, clips, trials))
        logged = bytes_in(folder / "run")
    assert server.requests == 2 * trials
    print(f"Plain text task: {1000 * plain.cpu_seconds / trials:.1f} ms of CPU a trial")
    print(f"alme run conflict: {1000 * ours.cpu_seconds / trials:.1f} ms of CPU a trial")
    print(f"Logs: {logged / trials / 1000:.2f} kB a trial")
    return ours.cpu_seconds / plain.cpu_seconds


def main(clips: Path, trials: int, repeats: int = 3) -> None:
    ratio = median(compare(clips, trials) for _ in range(repeats))
    print(f"Median ratio over {trials:,} trials: {ratio:.2f}x")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:] or ["1500"]))
