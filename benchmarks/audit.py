"""How the time and memory of exporting and verifying grow with the record.

Time is this process's. Memory is Python's own; SQLite adds a cache of a fixed size.
"""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import click

from benchmarks.timing import peak_bytes
from tracker.files.bundle.exporting import export_bundle
from tracker.files.bundle.verifying import verify_bundle
from tracker.services.recording import store
from tracker.store.changes.base import Change
from tracker.store.changes.imports import ImportRollSet, StartImport
from tracker.store.changes.roll_sets import StartRollSet
from tracker.store.changes.rolls import AddRoll
from tracker.store.changes.sessions import StartSession
from tracker.store.opening import open_database

SET_SIZE = 100
GROWTH = 10

Changes = Callable[[int], Iterator[Change]]


def imported(rolls: int) -> Iterator[Change]:
    die = random.Random(1)
    yield StartImport(id="file", sha256="0" * 64)
    for number in range(rolls // SET_SIZE):
        packed = " ".join(f"{die.randint(1, 6)}{die.randint(1, 6)}" for _ in range(SET_SIZE))
        yield ImportRollSet(
            id=f"set-{number}", import_id="file", session="day", dice_set="hardway", rolls=packed
        )


def live(rolls: int) -> Iterator[Change]:
    die = random.Random(1)
    for number in range(rolls // SET_SIZE):
        name = f"set-{number}"
        yield StartRollSet(id=name, session="day", dice_set="hardway", planned_rolls=SET_SIZE)
        for _ in range(SET_SIZE):
            left, right = die.randint(1, 6), die.randint(1, 6)
            yield AddRoll(id=die.randbytes(8).hex(), roll_set=name, left=left, right=right)


def measure(changes: Changes, rolls: int) -> dict[str, tuple[float, int]]:
    """The seconds and the peak bytes of each step."""
    with tempfile.TemporaryDirectory() as folder, closing(open_database(Path(folder, "db"))) as db:
        store(db, [StartSession(id="day", shooter="Ann")])
        store(db, changes(rolls))
        bundle = Path(folder, "bundle.zip")

        def export() -> None:
            export_bundle(db, bundle, overwrite=True)

        def verify() -> None:
            if difference := verify_bundle(bundle).difference:
                raise SystemExit(difference)

        return {step.__name__: (seconds(step), peak_bytes(step)) for step in (export, verify)}


def seconds(step: Callable[[], None]) -> float:
    started = time.process_time()
    step()
    return time.process_time() - started


@click.command()
@click.option("--imported-rolls", default=1_000_000, show_default=True)
@click.option("--live-rolls", default=10_000, show_default=True)
def main(imported_rolls: int, live_rolls: int) -> None:
    measure(live, SET_SIZE)  # Loads the libraries and the templates.
    for changes, rolls in ((imported, imported_rolls), (live, live_rolls)):
        small, large = measure(changes, rolls // GROWTH), measure(changes, rolls)
        for step, (taken, held) in large.items():
            print(
                f"{step} {rolls:,} {changes.__name__} rolls: {taken:.1f} s and {held / 1e6:.1f} MB."
                f" {GROWTH} times the rolls take {taken / small[step][0]:.1f} times the time"
                f" and {held / small[step][1]:.1f} times the memory."
            )


if __name__ == "__main__":
    main()
