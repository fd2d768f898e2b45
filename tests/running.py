"""A real server process on loopback, which a test can stop and start again on the same port."""

import http.client
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

TOKEN = "test-token"
CHECKOUT = Path(__file__).parent.parent


def _free_port():
    """Below the ports that clients are given, so that none takes it while the server is down."""
    while True:
        port = random.SystemRandom().randrange(20_000, 30_000)
        with socket.socket() as probe, socket.socket() as for_the_guide, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            for_the_guide.bind(("127.0.0.1", port + 1))
            return port


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Server:
    def __init__(self, db, *options, command="serve", program=None, cwd=CHECKOUT, tls=None, port=0):
        self._program = program or [sys.executable, "-m", "tracker"]
        self._arguments = ["--db", db, command, *options]
        self._cwd = cwd
        self.tls = tls
        self.port = port or _free_port()
        self.process = None

    def start(self):
        arguments = [*self._program, *self._arguments, "--port", self.port]
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 - closed in kill()
        self.process = subprocess.Popen(
            [str(each) for each in arguments],
            stdout=self._log,
            stderr=subprocess.STDOUT,
            cwd=self._cwd,
            env={**os.environ, "ROLLBOOK_TOKEN": TOKEN},
        )
        deadline = time.monotonic() + 120
        while "Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                output = self.output
                self.kill()
                raise AssertionError(f"The server did not start:\n{output}")
            time.sleep(0.02)
        return self

    @property
    def output(self):
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def stop(self):
        """Asks it to stop, and gives its exit code."""
        self.process.terminate()
        code = self.process.wait(30)
        self.kill()
        return code

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._log.close()

    def connect(self, timeout=60):
        if self.tls:
            return http.client.HTTPSConnection(
                "127.0.0.1", self.port, timeout=timeout, context=self.tls
            )
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout)

    def request(self, method, path, body=None, timeout=60, **headers):
        """The status and the body, parsed if it is JSON."""
        connection = self.connect(timeout)
        try:
            sent = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, path, sent, {"Authorization": f"Bearer {TOKEN}", **headers})
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(content) if is_json else content

    def get(self, path):
        status, body = self.request("GET", path)
        assert status == 200, body
        return body

    def submit(self, path, **fields):
        """Sends a form as a page's script does."""
        headers = {
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        status, body = self.request("POST", path, urlencode(fields), **headers)
        assert status == 200, body
        return body
