"""Time to read a reply: the usual ones, and pathological ones at two lengths.

Run with `python benchmarks/replies.py`. Exits with 1 if time grows faster than length.
"""

import sys
import time
from collections.abc import Callable
from functools import partial

from alme_tasks.scorers.replies import read_choice, read_verdict

SHORT, LONG = 20_000, 200_000
# Time per character, long over short: 1 when linear and 10 when quadratic.
MOST_GROWTH = 3

choice = partial(read_choice, choices=["three", "five"])
mention = partial(choice, match="mention")
OBJECT = '{"answer": "three", "confidence": 0.9, "rationale": "The speaker says three."}'

USUAL: dict[str, tuple[Callable[[str], object], str]] = {
    "choice, as asked": (choice, OBJECT),
    "choice, near-JSON after prose": (choice, "Here it is: " + OBJECT.replace('"', "'")),
    "choice, by mention": (mention, "The caller counts 3 lamps."),
    "verdict, as asked": (read_verdict, "The final answer is: True"),
    "verdict, after prose": (read_verdict, "The door is blue. The final answer is: False"),
}

# How each reply starts, and what it then repeats.
PATHOLOGICAL = {
    "prose": ("", "The speaker says something. "),
    "Arabic prose": ("", "العبارة غير واضحة. "),
    "objects": ("", OBJECT),
    "open braces": ("", "{ "),
    "nested objects": ("", '{"a":'),
    "nested lists": ('{"answer": ', "["),
    "unescaped quotes": ('{"answer": "', '", "'),
    "backslashes": ('{"answer": "', "\\"),
    "spaces": ('{"answer": "three"', " "),
    "blank lines": ("Answer:", "\n "),
    "reasoning tags": ("", "<think "),
    "combining marks": ("a", "\u0301\u0316"),
    "final answers": ("", "The final answer is: True. "),
    "claims": ("", "the statement that "),
    "verdict lines": ("", "True\n"),
    "restated questions": ("", "The day is: this. "),
    "reasons": ("", "Since it is so, "),
    "remarks": ("False. ", "This answer is correct. "),
    "mentions": ("", "I hear three, "),
}


def cpu_seconds(read: Callable[[str], object], reply: str, repeats: int = 1) -> float:
    start = time.process_time()
    for _ in range(repeats):
        read(reply)
    return (time.process_time() - start) / repeats


def main() -> int:
    for name, (read, reply) in USUAL.items():
        print(f"{name:32}{cpu_seconds(read, reply, 2_000) * 1e6:8.1f} µs")
    print(f"\n{'':28}{SHORT:>10,}{LONG:>11,}{'growth':>8}")
    worst = 0.0
    for name, (start, unit) in PATHOLOGICAL.items():
        for reader, read in (("choice", choice), ("mention", mention), ("verdict", read_verdict)):
            short, long = (
                cpu_seconds(read, start + unit * (length // len(unit)) + "\nx")
                for length in (SHORT, LONG)
            )
            growth = (long / LONG) / (short / SHORT)
            worst = max(worst, growth)
            print(f"{name:19}{reader:9}{short:8.3f} s{long:9.3f} s{growth:8.1f}", flush=True)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
