"""Real vLLM engines on the CPU, started by `alme serve` on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx

from alme_tasks.audio.pretrained import cpu_has_bfloat16

ALME = Path(sys.executable).with_name("alme")
START_SECONDS = 3600
ON_A_CPU = {
    "VLLM_CPU_KVCACHE_SPACE": "1",
    "VLLM_CPU_OMP_THREADS_BIND": "nobind",
    "VLLM_HOST_IP": "127.0.0.1",
    "GLOO_SOCKET_IFNAME": "lo",
    "VLLM_NO_USAGE_STATS": "1",
    "VLLM_EXECUTE_MODEL_TIMEOUT_SECONDS": "1800",  # A step is slow on a busy CPU.
    "PYTHONDONTWRITEBYTECODE": "",  # or each of an engine's processes compiles it all again
}


@dataclass
class Engine:
    name: str
    """As the server knows its model."""
    port: int
    process: subprocess.Popen | None = None
    log: Path | None = None

    @classmethod
    def start(cls, environment, name, flags, log):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        dtype = "bfloat16" if cpu_has_bfloat16() else "float32"
        flags = [*flags, "--port", str(port), "--enforce-eager", "--dtype", dtype]
        path = f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"
        with log.open("w") as output:
            process = subprocess.Popen(
                [ALME, "serve", name, *flags],
                env={**os.environ, **ON_A_CPU, "PATH": path},
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        return cls(name, port, process, log)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/v1"

    def is_healthy(self):
        with suppress(httpx.TransportError):
            return self._get("health").is_success
        return False

    def once_up(self):
        deadline = time.monotonic() + START_SECONDS
        while not self.is_healthy():
            is_running = self.process and self.process.poll() is None
            assert is_running and time.monotonic() < deadline, (
                self.log.read_text()[-5000:] if self.log else f"Nothing is on port {self.port}."
            )
            time.sleep(1)
        return self

    def counted(self, metric):
        """The engine's own count since it started, such as of `prompt_tokens`."""
        lines = re.findall(rf"^vllm:{metric}_total\S* (\S+)$", self._get("metrics").text, re.M)
        return round(sum(map(float, lines)))

    def stop(self):
        """End the server and its workers, which have a process group of their own."""
        if self.process:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(self.process.pid, signal.SIGTERM)
                self.process.wait(30)
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def _get(self, path):
        return httpx.get(f"http://127.0.0.1:{self.port}/{path}", timeout=120)
