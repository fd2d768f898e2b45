"""A person's rolls and hands, read in short batches and spelt as successes and failures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Literal

import numpy as np

from simulation.craps.dice_sets import OFF_AXIS, RESULTS
from simulation.craps.puck import next_point
from simulation.streaks.marks import BREAK, FAILURE, SUCCESS
from tracker.store.database import Database
from tracker.store.models import RollSet
from tracker.store.played import GAP
from tracker.store.reads import sequences
from tracker.store.reads.sequences import SLOTS, VOIDED, ThrownSet
from tracker.store.reads.shoes import standing_results
from tracker.store.tally import classes_for

# A read of this many takes a few hundredths of a second, and recording goes on between reads.
_ROLLS_A_READ = 50_000
_SETS_A_READ = 900

_TOTALS = (*map(sum, RESULTS), *range(2, 13))


def _table(marks: Sequence[int]) -> bytes:
    """For bytes.translate, from slots to marks. Any slot beyond these is a break."""
    return bytes(marks).ljust(256, bytes([BREAK]))


_NO_SEVEN = _table([FAILURE if total == 7 else SUCCESS for total in _TOTALS])
_BANKER = bytes.maketrans(f"BP{GAP}".encode(), bytes([SUCCESS, FAILURE, BREAK]))
_PLAYER = bytes.maketrans(f"PB{GAP}".encode(), bytes([SUCCESS, FAILURE, BREAK]))


@dataclass(frozen=True)
class Place:
    kind: Literal["roll_set", "shoe"]
    id: str
    session_id: str
    date: date


Part = tuple[Place, bytes]


@dataclass(frozen=True)
class StreakRecord:
    """Each list is oldest first, and its bytes are those of simulation.streaks.marks."""

    banker: Sequence[Part] = ()
    player: Sequence[Part] = ()
    no_seven: Sequence[Part] = ()
    on_axis: Sequence[Part] = ()
    changed_rolls: int = 0


def read_record(db: Database, shooter_id: int, *, with_rolls: bool) -> StreakRecord:
    with db.reading() as tx:
        shoes = standing_results(tx, shooter_id=shooter_id)
        mended = sequences.results_around_voids(tx)
    with db.reading() as tx:
        sets = sequences.thrown_sets(tx, shooter_id) if with_rolls else []

    banker, player, no_seven, on_axis = [], [], [], []
    for shoe in shoes:
        place = Place("shoe", shoe.id, shoe.session_id, shoe.date)
        winners = mended.get(shoe.id, shoe.results).encode()
        banker.append((place, winners.translate(_BANKER, delete=b"T")))
        player.append((place, winners.translate(_PLAYER, delete=b"T")))
    for thrown, slots in _rolls_in_order(db, sets):
        place = Place("roll_set", thrown.id, thrown.session_id, thrown.date)
        no_seven.append((place, slots.translate(_NO_SEVEN)))
        on_axis.append((place, _on_axis(thrown, slots)))
    return StreakRecord(banker, player, no_seven, on_axis, sum(each.changes for each in sets))


def _rolls_in_order(db: Database, sets: Sequence[ThrownSet]) -> Iterator[tuple[ThrownSet, bytes]]:
    for batch in _batches(sets):
        with db.reading() as tx:
            numbered = sequences.numbered_rolls(tx, [each.id for each in batch])
        for thrown in batch:
            # Its last roll may have been undone since the sets were listed.
            if numbers := numbered.get(thrown.id):
                in_order = np.sort(np.fromstring(numbers, np.int64, sep=","))
                yield thrown, (in_order % SLOTS).astype(np.uint8).tobytes()


def _batches(sets: Sequence[ThrownSet]) -> Iterator[Sequence[ThrownSet]]:
    first = rolls = 0
    for after, thrown in enumerate(sets, 1):
        rolls += thrown.rolls
        if rolls >= _ROLLS_A_READ or after - first == _SETS_A_READ or after == len(sets):
            yield sets[first:after]
            first, rolls = after, 0


def _on_axis(thrown: ThrownSet, slots: bytes) -> bytes:
    """A roll whose class is not known is a break."""
    by_situation = tuple(thrown.situation_sets.items())
    tables = _axis_tables(thrown.dice_set, by_situation, thrown.told_apart)
    if thrown.kind != "casino" or not by_situation:
        return slots.translate(tables[None])
    marks, point = bytearray(), None
    for slot in slots:
        marks.append(tables[point][slot])
        if slot != VOIDED:
            point = next_point(point, _TOTALS[slot])
    return bytes(marks)


@lru_cache(maxsize=1000)
def _axis_tables(
    dice_set: str, by_situation: tuple[tuple[str, str], ...], told_apart: bool
) -> dict[int | None, bytes]:
    """One for the come-out, and one for each point."""
    like_it = RollSet(dice_set=dice_set, situation_sets=dict(by_situation), told_apart=told_apart)
    return {
        point: _table([FAILURE if each in OFF_AXIS else SUCCESS for each in classes.values()])
        for point, classes in classes_for(like_it).items()
    }
