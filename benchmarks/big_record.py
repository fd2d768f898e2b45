"""A large simulated record, stored through import entries as a real one would be."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np

from simulation.craps.dice_sets import RESULTS
from tracker.services.recording import store
from tracker.store.changes.base import Change
from tracker.store.changes.imports import ImportRollSet, StartImport
from tracker.store.changes.sessions import StartSession
from tracker.store.database import Database

SHOOTER = "Random (simulated)"
ROLLS_A_SET = 100

_FIRST_DAY = date(2000, 1, 1)
_CASINO_EVERY = 10
_PACKED = [f"{left}{right}" for left, right in RESULTS]


def fill_record(db: Database, sets: int, sets_a_session: int = 3, seed: int = 1) -> None:
    """`sets` sets of a random shooter, with a session a day and every tenth at a casino.

    All are ROLLS_A_SET long, so a casino set holds a dozen hands.
    """
    source = StartImport(id=f"simulated-{seed}", sha256="0" * 64)
    store(db, [source, *_sessions(source.id, sets, sets_a_session, np.random.default_rng(seed))])


def _sessions(
    source: str, sets: int, sets_a_session: int, random: np.random.Generator
) -> Iterator[Change]:
    for number in range(sets):
        day, place = divmod(number, sets_a_session)
        session = f"{source}-day-{day}"
        if not place:
            fields = {"id": session, "shooter": SHOOTER, "date": _FIRST_DAY + timedelta(days=day)}
            if day % _CASINO_EVERY == _CASINO_EVERY - 1:
                cash_out = int(random.integers(0, 59_000))
                fields |= {"kind": "casino", "buy_in_cents": 30_000, "cash_out_cents": cash_out}
            yield StartSession.model_validate(fields)
        yield ImportRollSet(
            id=f"{source}-set-{number}",
            import_id=source,
            session=session,
            dice_set=("hardway", "3v", "all-sevens")[random.integers(3)],
            told_apart=True,
            grip=f"Grip {random.integers(4)}",
            table=f"Table {random.integers(3)}",
            position=f"Position {random.integers(4)}",
            tags=[f"tag {random.integers(5)}"],
            rolls=" ".join(_PACKED[each] for each in random.integers(36, size=ROLLS_A_SET)),
        )
