"""Clients that record as a phone does: in order, and again until the server answers."""

import http.client
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

MOST_ROLLS = 5000


class Recorder:
    def __init__(self, server, number, stop, *, retries):
        self.path = f"/api/v1/roll-sets/set-{number}"
        self.acknowledged = []
        self.retried = 0
        self._server, self._number, self._stop, self._retries = server, number, stop, retries

    def run(self):
        dice = random.Random(self._number)
        body = {"shooter": "Load", "dice_set": "hardway", "planned_rolls": MOST_ROLLS}
        self._deliver("PUT", self.path, body)
        while len(self.acknowledged) < MOST_ROLLS and not self._stop.wait(self._pause(dice)):
            faces = {"left": dice.randint(1, 6), "right": dice.randint(1, 6)}
            roll = {"id": f"r{len(self.acknowledged)}", **faces}
            self._deliver("POST", f"{self.path}/rolls", {"rolls": [roll]})
            self.acknowledged.append(roll)

    def stored(self):
        rolls = self._server.get(self.path)["rolls"]
        return [{name: roll[name] for name in ("id", "left", "right")} for roll in rolls]

    def _pause(self, dice):
        """Back to back where kills should land mid-write; else with room for the other work."""
        return 0 if self._retries else dice.random() / 4

    def _deliver(self, method, path, body):
        deadline = time.monotonic() + 120
        while True:
            try:
                status, answer = self._server.request(method, path, body)
            except (OSError, http.client.HTTPException):
                if not self._retries or time.monotonic() > deadline:
                    raise
                self.retried += 1
                time.sleep(0.02)
            else:
                assert status in (200, 201), answer
                return


@contextmanager
def recording(server, count, *, retries):
    """Records throughout the block. Afterwards each client's rolls must be stored exactly once."""
    stop = threading.Event()
    recorders = [Recorder(server, number, stop, retries=retries) for number in range(count)]
    with ThreadPoolExecutor(count) as pool:
        running = [pool.submit(recorder.run) for recorder in recorders]
        try:
            yield recorders
        finally:
            stop.set()
    for recorder, outcome in zip(recorders, running, strict=True):
        outcome.result()
        assert recorder.acknowledged
        assert recorder.stored() == recorder.acknowledged
