"""Have release 1 write `fixtures/`. Later code must never write them.

From a clone, on Linux:

    mkdir /tmp/release1 && git archive 1a1c3a9 | tar -x -C /tmp/release1
    cp -r tests/release1 /tmp/release1/tests/ && cd /tmp/release1
    python -m venv .venv && .venv/bin/pip install -c constraints.txt -e '.[train,build,dev]'
    .venv/bin/python -m tests.release1.write_fixtures

Then copy `tests/release1/fixtures` back. The work is done in a temporary folder that is then
deleted, so the absolute paths in the logs lead nowhere, as on another machine.
"""

import hashlib
import inspect
import json
import os
import pkgutil
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
import soundfile
from inspect_ai._util.registry import registry_find, registry_info
from inspect_ai.log import read_eval_log, read_eval_log_sample_summaries

import alme_tasks
from tests.builders.material import triplet_writer, write_clip, write_pictures
from tests.mena.support import clips, triplet, write_media
from tests.release1 import services, surface, training, wire
from tests.release1.support import (
    FIXTURES,
    LOGS,
    STIMULI,
    alme,
    planned_requests,
    planted,
    run_arguments,
    run_task,
    trials_of,
)
from tests.support.chat_server import ChatServer, answer
from tests.support.running import metrics_of
from tests.support.stimuli import stimulus, tone, write_jsonl

PACKAGE = Path(alme_tasks.__file__).parent
RELEASE_1_SOURCE = "db05f659a3b13232c73ff5f5a7272e9ea13ea5de10b6fc2d044106dc6fb8bb2c"
"""The SHA-256 of the package's Python files."""
SHOWN_IN_THE_DOCS = [
    "alme_tasks.audio.synthesis:synthesiser",
    "alme_tasks.datasets.trials:Trial",
    "alme_tasks.cli:main",
    "alme_tasks.runs.check:CheckFailedError",
    "alme_tasks.scorers.choice_metrics:choice_metrics",
    "alme_tasks.scorers.forced_choice:forced_choice",
]
"""Beside what packages export. The last two are what `scorers/exact.py` imports."""
TEXTS = {
    "framing.txt": 'Our recogniser wrote: "{transcript}". Check it against the call.\n',
    "prompt.yaml": """\
system: You are a bank's voice assistant. Reply in JSON.
user: |
  Call notes: "{transcript}"
  {question} Choose from {choices}, and reply as {"answer": "..."}.
""",
    "triplet-prompt.yaml": """\
system: You check statements about images.
joint: |
  Statement: "{statement}"
  Is it True or False? End with "The final answer is: <True/False>".
""",
    "study.yaml": """\
description: Each way to name a task.
parameters:
  dataset: data/stimuli.jsonl
  languages: [en, ja]
tasks:
  - text_only
  - {task: conflict, prompts: data/framing.txt, counterbalance: true, name: mine}
  - task: interventions
    each: {snr_db: [null, 10]}
  - {task: aligned, variant: baseline, languages_of: interventions}
  - {task: cascade, variant: b, transcripts: data/transcripts.jsonl}
  - {task: mena, dataset: data/triplet.jsonl, modality: speech}
""",
}


def source_hash():
    files = sorted(PACKAGE.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def save(name, value):
    """A line for each top-level key, which keeps the file small and a difference readable."""
    lines = (f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in value.items())
    Path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def sweep(rate, seconds=0.25):
    """A rising tone that swells, so that a shift or a cut shows in its fingerprint."""
    times = np.arange(int(rate * seconds)) / rate
    return (0.1 + 2 * times) * np.sin(2 * np.pi * (200 + 2_000 * times) * times)


def write_data():
    data = Path("data")
    write_media(data, 3)
    for number in range(9):
        soundfile.write(data / f"clips/{number}.wav", tone(number, 8_000, 0.2), 8_000)
    for name, text in TEXTS.items():
        (data / name).write_text(text, "utf-8")

    rows = [stimulus(n, audio_path=f"clips/{n % 9}.wav") for n in range(104)]
    write_jsonl(data / "many.jsonl", rows)
    few = [row | {"language": ("EN", "JA")[n % 2]} for n, row in enumerate(rows[:8])]
    write_jsonl(data / "stimuli.jsonl", few)
    write_jsonl(data / "training.jsonl", [rows[0], rows[2]])

    soundfile.write(data / "clips/mono.wav", sweep(16_000), 16_000)
    stereo = np.stack([sweep(44_100), tone(3, 44_100, 0.25)], axis=1)
    soundfile.write(data / "clips/stereo.flac", stereo, 44_100)
    soundfile.write(data / "clips/lossy.mp3", sweep(48_000), 48_000)
    soundfile.write(data / "clips/lossy.ogg", sweep(22_050), 22_050)
    (data / "noise").mkdir()
    hiss = np.random.default_rng(0).normal(0, 0.1, 8_000)
    soundfile.write(data / "noise/hiss.wav", hiss, 8_000)
    japanese = {
        "stimulus_id": "ja",
        "language": "JA",
        "audio_path": "clips/mono.wav",
        "ref_text": "部屋には椅子が三つ必要です。",
        "conflict_text": "部屋には椅子が五つ必要です。",
        "question": {
            "question_text": "椅子はいくつ必要ですか?",
            "choices": ["五つ", "三つ"],
            "correct_answer": "三つ",
            "flip_type": "number_swap",
        },
    }
    files = ("0.wav", "stereo.flac", "lossy.mp3", "lossy.ogg")
    formats = [stimulus(n, language="EN", audio_path=f"clips/{f}") for n, f in enumerate(files)]
    formats[0]["conflict_text"] = 'Room R0x needs five "{question}" chairs.'
    write_jsonl(data / "formats.jsonl", [*formats, stimulus(4) | japanese])
    heard = {row["stimulus_id"]: row["ref_text"].lower() for row in [*few, japanese]}
    heard["s2"] = "room r2x needs nine chairs"
    write_jsonl(
        data / "transcripts.jsonl", [{"stimulus_id": k, "text": v} for k, v in heard.items()]
    )

    triplets = [triplet(number, audio=clips(number)) for number in range(3)]
    write_jsonl(data / "triplets.jsonl", triplets)
    arabic = {"language": "ar", "statements": [f"للباب {index} أقفال." for index in range(3)]}
    write_jsonl(data / "triplet.jsonl", [triplets[0] | {"language": "en"}, triplets[0] | arabic])


def write_requests(server, monkeypatch):
    save("requests.json", {case: wire.sent_by(case) for case in wire.CASES})
    server.requests.clear()
    other = {"check": wire.sent_by_check(server)}
    with monkeypatch.context() as patch, services.open_services(patch):
        other["synthesis"] = services.sent_with_synthesis(server)
        other["transcription"] = services.sent_with_transcription(server)
    training.write_base()
    other["training"] = wire.sent_to_training(*training.ARGUMENTS)
    shutil.copy("trained/alme_finetune.json", ".")
    save("other_requests.json", other)


def write_logs(server):
    server.respond = planted
    Path("logs").mkdir()
    for name, (task, parameters) in LOGS.items():
        log = run_task(server, task, parameters, log_images=name == "audio_only")
        shutil.move(log.location, f"logs/{name}.eval")
    save("trials.json", {name: trials_of(f"logs/{name}.eval") for name in LOGS})

    server.respond = lambda _: answer("five")
    Path("gate").mkdir()
    worse = run_task(server, "conflict", STIMULI, model="openai-api/loopback/worse", max_tokens=64)
    shutil.move(worse.location, "gate/new.eval")
    gate = alme("compare", "logs/conflict.eval", "gate/new.eval", "--format", "json")
    Path("gate/gate.json").write_text(gate.stdout, "utf-8")


def kill_at(server, requests, entry_point, *arguments):
    """Run a command in a process of its own, and `kill -9` it while that request is in flight."""

    def respond(request):
        if len(server.requests) < requests:
            return planted(request)
        time.sleep(2)  # for the trials before it to be written
        process.send_signal(signal.SIGKILL)
        return None

    server.requests.clear()
    server.respond = respond
    program = f"from {entry_point} import main; main()"
    command = [sys.executable, "-c", program, *map(str, arguments), "--max-connections", "1"]
    process = subprocess.Popen(command)
    assert process.wait() == -signal.SIGKILL
    server.respond = planted


def write_runs(server):
    server.respond = planted
    base_url = ("--model-base-url", server.url, "--no-check")
    alme(*run_arguments("finished"), *base_url)
    alme(*run_arguments("precision"), *base_url)
    alme(*run_arguments("sharded"), *base_url, "--shard", "1/2")
    kill_at(server, 36, "alme_tasks.cli", *run_arguments("killed"), *base_url)
    kill_at(
        server,
        6,
        "inspect_ai._cli.main",
        *("eval", "alme_tasks/conflict", "--model", server.model, "--display", "none"),
        *("-T", f"dataset={STIMULI['dataset']}", "--log-dir", "interrupted", "--log-buffer", 1),
        *("--no-log-images", "--no-log-realtime"),
    )
    for folder in ("runs/killed", "runs/sharded", "interrupted"):
        (file,) = Path(folder).rglob("*.eval")
        print(folder, "holds", len(read_eval_log_sample_summaries(file)), "trials")


def write_sets(server):
    """Two built sets, and ratings of each as its review page saves them."""
    lines = ["audio_path,transcript,speaker_id"]
    for number in range(4):
        write_clip(Path(f"calls/{number}.wav"), number, seconds=0.2)
        lines.append(f"calls/{number}.wav,Room R{number}x needs three chairs.,caller{number}")
    Path("calls.csv").write_text("\n".join(lines) + "\n", "utf-8")
    alme(
        *("build", "stimuli", "calls.csv", "--languages", "en", "--min-seconds", 0.1),
        *("--flip-types", "number_swap", "--output", "sets/stimuli"),
    )
    server.respond = triplet_writer
    alme(
        *("build", "triplets", write_pictures(2), "--model", server.model, "--tts", "none"),
        *("--model-base-url", server.url, "--output", "sets/triplets"),
    )
    for name in ("stimuli", "triplets"):
        alme("build", "review", "page", f"sets/{name}", "--output", f"{name}.html")
        page = Path(f"{name}.html").read_text("utf-8")
        items = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])["items"]
        ratings = []
        for rater, rejected in (("one", {0}), ("two", {0, 1} if name == "stimuli" else {0})):
            rows = [
                {key: item[key] for key in ("language", "id", "fingerprint", "answer")}
                | {"version": 1, "rater": rater}
                | {"verdict": "invalid" if place in rejected else "valid"}
                for place, item in enumerate(items)
            ]
            ratings.append(write_jsonl(Path(f"sets/{name}-{rater}.jsonl"), rows))
        alme("build", "review", "read", f"sets/{name}", *ratings, "--output", f"sets/{name}-rated")


def write_surface():
    modules = [each.name for each in pkgutil.walk_packages([str(PACKAGE)], "alme_tasks.")]
    packages = [
        name
        for name in modules
        if PACKAGE.parent.joinpath(*name.split("."), "__init__.py").exists()
    ]
    names = {*SHOWN_IN_THE_DOCS}
    for package in packages:
        names |= {f"{package}:{name}" for name in getattr(import_module(package), "__all__", [])}
    names |= {f"alme_tasks.{task}:{task}" for task, _ in LOGS.values()}

    python = {}
    for name in sorted(names):
        found = surface.find(name)
        python[name] = {"parameters": surface.parameters_of(found)}
        if inspect.isclass(found):
            python[name]["members"] = members = surface.members_of(found)
            for member in members:
                if inspect.isroutine(method := getattr(found, member, None)):
                    python[f"{name}.{member}"] = {"parameters": surface.parameters_of(method)}
    save("python_names.json", python)

    entries = registry_find(lambda info: info.name.startswith("alme_tasks/"))
    registered = {
        f"{registry_info(each).type} {registry_info(each).name}": surface.parameters_of(each)
        for each in entries
    }
    save("registered.json", dict(sorted(registered.items())))
    save("commands.json", surface.commands())
    save("metrics.json", {n: list(metrics_of(read_eval_log(f"logs/{n}.eval"))) for n in LOGS})
    studies = sorted(file.stem for file in (PACKAGE / "runs/studies").glob("*.yaml"))
    save("studies.json", {study: planned_requests(study) for study in studies})


def refuse_traces(folder):
    """No fixture may name the machine that wrote it, or hold a key."""
    traces = [str(Path.home()), sys.prefix, str(PACKAGE), "secret-key", "file://"]
    for file in filter(Path.is_file, folder.rglob("*")):
        is_log = file.suffix == ".eval"
        content = read_eval_log(file).model_dump_json().encode() if is_log else file.read_bytes()
        found = [trace for trace in traces if trace.encode() in content]
        assert not found, f"{file} holds {found}"


def main():
    if source_hash() != RELEASE_1_SOURCE:
        sys.exit(f"{PACKAGE} is not release 1.")
    kept = ["data", "logs", "runs", "interrupted", "gate", "sets", "cache"]
    with (
        tempfile.TemporaryDirectory(prefix="alme-", dir="/tmp") as folder,
        chdir(folder),
        ChatServer() as server,
        pytest.MonkeyPatch.context() as monkeypatch,
    ):
        for name in os.environ.copy():
            if name.startswith(("ALME_", "INSPECT_", "OPENAI_", "AZURE_", "GOOGLE_", "VLLM_")):
                monkeypatch.delenv(name)
        caches = {
            "ALME_CACHE_DIR": f"{folder}/other-cache",
            "INSPECT_CACHE_DIR": f"{folder}/replies",
        }
        for name, value in (server.env | caches).items():
            monkeypatch.setenv(name, value)
        write_data()
        write_logs(server)
        write_sets(server)
        write_surface()
        write_runs(server)
        write_requests(server, monkeypatch)

        shutil.rmtree(FIXTURES, ignore_errors=True)
        for name in kept:
            shutil.copytree(name, FIXTURES / name, ignore=shutil.ignore_patterns("*.lock"))
        for file in Path().glob("*.json"):
            shutil.copy(file, FIXTURES)
    refuse_traces(FIXTURES)


if __name__ == "__main__":
    main()
