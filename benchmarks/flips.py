"""Speed and yield of the flip rules, and the sample of flips that an audit judges.

Run with `python benchmarks/flips.py FOLDER`, where FOLDER has a file of sentences for each
language (`en.txt`, `zh-CN.txt`). Exits with 1 if a Latin script is under 1,000 sentences a CPU
second with the default types. With `--sample`, it prints 50 flips a language to judge instead.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from pathlib import Path

from alme_tasks.builders.flips import Flip, load_flipper, read_sentences
from alme_tasks.builders.flips.flip import VALUE_TYPES
from alme_tasks.common.languages import FLIP_TYPES, LANGUAGES, language_code
from alme_tasks.common.seeding import draw

LATIN = ("EN", "DE", "FR", "IT", "PT")
LEAST_SPEED = 1_000
SAMPLE_SIZE = 50


def measure(files: dict[str, Path], types: Sequence[str]) -> bool:
    """Print a table of speed and yield, and say whether the speed is enough."""
    print("| Language | Sentences a CPU second | With a flip |", " | ".join(types), "|")
    print("|---" * (3 + len(types)) + "|")
    fast_enough = True
    for language, path in files.items():
        sentences, flipper = list(read_sentences(path)), load_flipper(language, None, types)
        started = time.process_time()
        flips = [flipper.flips(sentence) for sentence in sentences]
        speed = len(sentences) / (time.process_time() - started)
        fast_enough &= speed >= LEAST_SPEED or language not in LATIN or types != FLIP_TYPES
        by_type = Counter(flip.flip_type for flip in chain.from_iterable(flips))
        counts = " | ".join(f"{by_type[flip_type]:,}" for flip_type in types)
        share = sum(map(bool, flips)) / len(sentences)
        print(f"| {language} | {round(speed, -2):,.0f} | {share:.0%} | {counts} |")
    return fast_enough


def sample(
    language: str, path: Path, judged: set[int], types: Sequence[str]
) -> list[tuple[int, Flip]]:
    """Flips with their line numbers, spread over the types as evenly as those not judged allow."""
    flipper = load_flipper(language, None, types)
    found = [
        (line, flip)
        for line, sentence in enumerate(read_sentences(path), 1)
        if line not in judged
        for flip in flipper.flips(sentence)
    ]
    found.sort(key=lambda item: draw(0, "audit", item[1].conflict_text))
    by_type = [[item for item in found if item[1].flip_type == name] for name in types]
    in_turn = [item for turn in zip_longest(*by_type) for item in turn if item]
    return sorted(in_turn[:SAMPLE_SIZE], key=lambda item: (item[1].flip_type, item[0]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", action="store_true")
    parser.add_argument("--skip", type=Path, help="earlier samples, whose sentences are left out")
    parser.add_argument("--values", action="store_true", help="the types of values instead")
    arguments = parser.parse_args()
    types = VALUE_TYPES if arguments.values else FLIP_TYPES
    found = {language_code(path.stem): path for path in arguments.folder.glob("*.txt")}
    files = {language: found[language] for language in LANGUAGES if language in found}
    if not files:
        parser.error(f"{arguments.folder} has no file of sentences, such as en.txt")
    if not arguments.sample:
        return 0 if measure(files, types) else 1
    rows = arguments.skip.read_text(encoding="utf-8").splitlines() if arguments.skip else []
    earlier = [row.split("\t") for row in rows]
    for language, path in files.items():
        judged = {int(row[1]) for row in earlier if row[0] == language}
        for line, flip in sample(language, path, judged, types):
            change = f"{flip.before}[{flip.ref_span}>{flip.conflict_span}]{flip.after}"
            print(language, line, flip.flip_type, change, sep="\t")
    return 0


if __name__ == "__main__":
    sys.exit(main())
