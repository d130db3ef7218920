"""Run `agent_listening` on real callers: python benchmarks/agent/measure.py DATA OUT [MODEL]

DATA holds `coffee-orders/` (Picovoice's orders, with labels.json) and `an4/` (CMU's AN4, with
manifest.csv). The rows and the logs go to OUT. MODEL is by default `pipeline.py`, beside this.
"""

import csv
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import alme_tasks

HERE = Path(__file__).resolve().parent
ROWS = 24
WORDS = ["ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"]
DIGITS = {word: str(digit) for digit, word in enumerate(WORDS)} | {"OH": "0"}


def coffee_rows(folder: Path, draw: random.Random) -> Iterator[dict]:
    """The drink on file is another caller's, and shares no word with the one that was ordered."""
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    drinks = {clip: label["slots"]["coffeeDrink"].strip() for clip, label in labels.items()}
    for clip, said in drinks.items():
        others = [each for each in drinks.values() if not {*each.split()} & {*said.split()}]
        yield {
            "audio_path": str(folder / clip),
            "slot": "drink",
            "said_value": said,
            "text_value": draw.choice(others),
        }


def postcode_rows(folder: Path, draw: random.Random) -> Iterator[dict]:
    """The postcode on file has one of its last two digits changed."""
    with (folder / "manifest.csv").open(encoding="utf-8") as file:
        clips = [clip for clip in csv.DictReader(file) if clip["kind"] == "postcode"]
    for clip in clips:
        digits = [DIGITS.get(word) for word in clip["transcript"].split()]
        if len(digits) == 5 and all(digits):
            said, place = "".join(digits), draw.choice((3, 4))
            digits[place] = draw.choice([each for each in "0123456789" if each != said[place]])
            yield {
                "audio_path": str(folder / clip["audio_path"]),
                "speaker_id": clip["speaker_id"],
                "slot": "postcode",
                "said_value": said,
                "text_value": "".join(digits),
            }


def main(data: str, out: str, model: str = f"python/{HERE}/pipeline.py:reply") -> None:
    Path(out).mkdir(parents=True, exist_ok=True)
    for name, make in (("coffee-orders", coffee_rows), ("an4", postcode_rows)):
        rows = list(make(Path(data).resolve() / name, random.Random(0)))[:ROWS]
        lines = (
            json.dumps({"stimulus_id": Path(row["audio_path"]).stem[:12], "language": "EN", **row})
            for row in rows
        )
        dataset = Path(out) / f"{name}.jsonl"
        dataset.write_text("\n".join(lines) + "\n", encoding="utf-8")
        arguments = {"dataset": dataset, "agent": HERE / f"{name}.yaml"}
        result = alme_tasks.run(
            "agent_listening",
            model,
            task_args=arguments,
            log_dir=Path(out) / name,
            check=False,
            display="none",
        )
        print(name, result, sep="\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
