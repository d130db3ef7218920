"""What the benchmarks of `alme run` share: a stand-in server, stimuli, and measured commands."""

import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from alme_tasks.common.languages import FLIP_TYPES, LANGUAGES

MODEL = "openai-api/bench/stand-in"
OFFICIAL_TRIALS = 57_602
_OFFICIAL_SPEAKERS = 20_444
_ROOM = re.compile(rb"does room R(\d+)x")


def follows_text(number: int) -> bool:
    """The planted behaviour."""
    return number % 6 == 0


class Server:
    """Chat completions on loopback, with `slots` requests served at once for `seconds` each."""

    def __init__(self, slots: int = 1_000, seconds: float = 0) -> None:
        self.asked: Counter[int] = Counter()
        self.requests = 0
        self.served: list[tuple[float, float]] = []
        self._slots, self._seconds = asyncio.Semaphore(slots), seconds
        app = web.Application(client_max_size=2**25)
        app.router.add_post("/v1/chat/completions", self._reply)
        runner, loop = web.AppRunner(app, access_log=None), asyncio.new_event_loop()
        loop.run_until_complete(runner.setup())
        loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def _reply(self, request: web.Request) -> web.Response:
        try:
            found = _ROOM.search(await request.read())
        except ConnectionError:  # the client was killed
            return web.Response(status=400)
        assert found, "not a benchmark's request"
        number = int(found[1])
        self.asked[number] += 1
        self.requests += 1
        async with self._slots:
            start = time.monotonic()
            await asyncio.sleep(self._seconds)
            self.served.append((start, start + self._seconds))
        content = {
            "answer": "five" if follows_text(number) else "three",
            "confidence": 0.9,
            "rationale": "The speaker says this number clearly, whatever the transcript has.",
        }
        message = {"role": "assistant", "content": json.dumps(content)}
        return web.json_response(
            {
                "id": f"reply-{number}",
                "object": "chat.completion",
                "created": 0,
                "model": "stand-in",
                "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
                "usage": {"prompt_tokens": 300, "completion_tokens": 30, "total_tokens": 330},
            }
        )


def write_stimuli(folder: Path, clips: Path, rows: int) -> Path:
    """Rows that take the MP3s under `clips` in turn. Each has its own link, so each is read."""
    sources = sorted(clips.resolve().rglob("*.mp3"))
    if not sources:
        sys.exit(f"{clips} holds no MP3 clips.")
    (folder / "clips").mkdir(parents=True)
    file = folder / "stimuli.jsonl"
    with file.open("w", encoding="utf-8") as lines:
        for number in range(rows):
            (folder / "clips" / f"{number}.mp3").symlink_to(sources[number % len(sources)])
            row = {
                "stimulus_id": f"common_voice_{number:08}",
                "language": LANGUAGES[number % len(LANGUAGES)],
                "audio_path": f"clips/{number}.mp3",
                # As long as Common Voice's ids.
                "speaker_id": f"{number * _OFFICIAL_SPEAKERS // OFFICIAL_TRIALS:08}" * 16,
                "ref_text": f"They said that room R{number}x needs three chairs by the window.",
                "conflict_text": f"They said that room R{number}x needs five chairs by the window.",
                "question": {
                    "question_text": f"How many chairs does room R{number}x need?",
                    "choices": ["three", "five"] if number % 4 < 2 else ["five", "three"],
                    "correct_answer": "three",
                    "flip_type": FLIP_TYPES[number % len(FLIP_TYPES)],
                },
            }
            lines.write(f"{json.dumps(row)}\n")
    return file


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.cpu_seconds + other.cpu_seconds,
            self.wall_seconds + other.wall_seconds,
            max(self.peak_bytes, other.peak_bytes),
        )


def measure(server: Server, folder: Path, command: list[str], kill_at: int | None = None) -> Cost:
    """Run an installed command in `folder`. With `kill_at`, kill -9 it at that many requests."""
    environment = os.environ | {"BENCH_BASE_URL": server.url, "BENCH_API_KEY": "none"}
    environment["ALME_CACHE_DIR"] = str(folder / "cache")
    program = Path(sys.executable).with_name(command[0])
    start = time.monotonic()
    process = subprocess.Popen(
        [program, *command[1:], "--model", MODEL], cwd=folder, env=environment, stdout=sys.stderr
    )
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        if kill_at and server.requests >= kill_at:
            os.kill(process.pid, signal.SIGKILL)
        time.sleep(0.05)
    _, status, usage = ended
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != (-signal.SIGKILL if kill_at else 0):
        sys.exit(f"{' '.join(command)} ended with {process.returncode}.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, peak)


def alme_run(folder: Path, clips: Path, rows: int) -> list[str]:
    """The command that runs `conflict` on so many new rows, with logs in `folder/run`."""
    dataset = write_stimuli(folder, clips, rows)
    return ["alme", "run", "conflict", "-T", f"dataset={dataset}", "--log-dir", "run", "--no-check"]


def bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
