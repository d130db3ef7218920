"""Debian's Firefox, driven over its Marionette protocol, since Playwright needs a newer one."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from tenacity import Retrying, stop_after_delay, wait_fixed

from tests.support.browser import PATIENCE_SECONDS
from tests.support.routes import unused_port

patiently = Retrying(stop=stop_after_delay(PATIENCE_SECONDS), wait=wait_fixed(0.2), reraise=True)


class Firefox:
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._receive()  # The greeting.
        self.send("NewSession")

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert error is None, error
        return result

    def evaluate(self, expression):
        """An expression's value. The page's own globals are under `window`."""
        return self.send("ExecuteScript", script=f"return {expression}", sandbox=None)["value"]

    def element(self, selector):
        return self.send("FindElement", using="css selector", value=selector)["value"]

    def fill(self, selector, text):
        (found,) = self.element(selector).values()
        self.send("ElementSendKeys", id=found, text=text)

    def click(self, selector, x=0):
        """Click an element, `x` pixels right of its centre."""
        move = {"type": "pointerMove", "origin": self.element(selector), "x": x, "y": 0}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *press])

    def type(self, keys):
        kinds = ("keyDown", "keyUp")
        self._act("key", [{"type": kind, "value": key} for key in keys for kind in kinds])

    def _act(self, device, actions):
        self.send("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])


@contextmanager
def open_firefox(folder):
    """Headless Firefox, which downloads into `folder`. The test is skipped where there is none."""
    program = shutil.which("firefox-esr")
    if program is None:
        pytest.skip("no firefox-esr on PATH")
    port, profile = unused_port(), folder / "profile"
    profile.mkdir()
    preferences = {
        "marionette.port": port,
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "browser.download.alwaysOpenPanel": False,
        # Firefox calls Mozilla's servers as it starts. A proxy with no listener keeps it here.
        "network.proxy.type": 1,
        "network.proxy.socks": "127.0.0.1",
        "network.proxy.socks_port": unused_port(),
        "network.proxy.socks5_remote_dns": True,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command) as process:
        try:
            address = ("127.0.0.1", port)
            with patiently(socket.create_connection, address, PATIENCE_SECONDS) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()
