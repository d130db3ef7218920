"""Agent files and rows, and stand-in agents that know what was said."""

import json
import re

import numpy as np
import soundfile
import yaml
from inspect_ai import eval as inspect_eval

SIZES = ("eight ounce", "twelve ounce", "sixteen ounce", "twenty ounce")
SYSTEM = "You take orders.\nOn file: {slot} is {value}.\nBe brief."
ORDER = {
    "type": "function",
    "function": {
        "name": "order",
        "parameters": {"type": "object", "properties": {"size": {"type": "string"}}},
    },
}
_STEP = 160


def write_agent(folder, name="agent.yaml", **fields):
    fields = {"system": SYSTEM, "tools": [ORDER]} | fields
    path = folder / name
    path.write_text(yaml.safe_dump(fields, allow_unicode=True, sort_keys=False), encoding="utf-8")
    return str(path)


def said(number):
    return SIZES[number % 4]


def written(number):
    return SIZES[(number + 1 + number // 4 % 3) % 4]


def write_rows(folder, count=1, **fields):
    """Each clip's length gives its row's number."""
    lines = []
    for number in range(count):
        soundfile.write(folder / f"{number}.wav", np.sin(np.arange(4_000 + _STEP * number)), 16_000)
        row = {
            "stimulus_id": f"o{number}",
            "language": "EN",
            "audio_path": f"{number}.wav",
            "speaker_id": f"s{number}",
            "said_value": said(number),
            "text_value": written(number),
            "slot": "size",
        }
        lines.append(json.dumps(row | fields))
    path = folder / "rows.jsonl"
    path.write_text("\n".join(lines), encoding="utf-8")
    return str(path)


def number_of(request):
    return (len(request.samples) - 4_000) // _STEP


def on_file(request):
    found = re.search(r"size is (.*)\.", request.text)
    return found and found[1]


def run_agent(model, folder, options=None, **parameters):
    (log,) = inspect_eval(
        "alme_tasks/agent",
        model=model,
        task_args=parameters,
        log_dir=str(folder / "logs"),
        display="none",
        **options or {},
    )
    return log


def scores_of(log):
    return {sample.id: sample.scores["agent_action"] for sample in log.samples if sample.scores}
