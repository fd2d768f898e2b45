"""Reads for comparisons: counts by label, and by the half of the session that they fell in."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import case, func, select

from simulation.craps.dice_sets import OFF_AXIS, ResultClass
from tracker.store.database import Transaction
from tracker.store.models import Roll, RollSet, Session
from tracker.store.reads.set_counts import COUNT_COLUMNS, SUMMED_COUNTS, Scope, SetCounts
from tracker.store.tally import classes_for


class Labelled(NamedTuple):
    """The sets that share all of these labels."""

    grip: str | None
    table: str | None
    position: str | None
    dice_set: str
    tags: list[str]
    counts: SetCounts


class Halves(NamedTuple):
    early: list[SetCounts]
    late: list[SetCounts]
    # Rolls of sets that lie across the middle of their session, and were not cut in two.
    left_out: int


def counts_by_labels(tx: Transaction, scope: Scope) -> list[Labelled]:
    keys = (RollSet.grip, RollSet.table, RollSet.position, RollSet.dice_set, RollSet.tags)
    rows = tx.execute(scope.standing(*keys, *SUMMED_COUNTS).group_by(*keys))
    return [Labelled._make((*row[: len(keys)], SetCounts(*row[len(keys) :]))) for row in rows]


def session_halves(tx: Transaction, scope: Scope, most_rolls: int) -> Halves:
    """The first and the second half of each practice session's rolls.

    A set across the middle is cut by its single rolls: the newest first, until `most_rolls`
    have been read.
    """
    early, late = [], []
    cuts: dict[str, int] = {}
    read = left_out = 0
    for side, cut, counts in _sides(tx, scope):
        if side == "<":
            early.append(counts)
        elif side == ">":
            late.append(counts)
        elif cut and read < most_rolls:
            cuts[side] = cut
            read += counts.rolls
            late.append(counts)
        else:
            left_out += counts.rolls
    for counts in _rolls_up_to(tx, cuts):
        early.append(counts)
        late.append(SetCounts(*(-count for count in counts)))
    return Halves(early, late, left_out)


def _sides(tx: Transaction, scope: Scope) -> Iterator[tuple[str, int, SetCounts]]:
    """`<` and `>` for all whole sets on either side; else a set's id and its last early place."""
    thrown, session = func.sum(RollSet.rolls), RollSet.session_id
    before = thrown.over(partition_by=session, order_by=RollSet.seq) - RollSet.rolls
    half = thrown.over(partition_by=session, order_by=RollSet.seq, rows=(None, None)) // 2
    sets = scope.standing(
        RollSet.id, RollSet.seq, RollSet.last_position, Session.date, *COUNT_COLUMNS
    )
    each = sets.add_columns((half - before).label("early")).subquery().c
    side = case((each.early >= each.rolls, "<"), (each.early <= 0, ">"), else_=each.id)
    # Undone rolls keep their places. A set of counts has no places, so its cut is 0.
    cut = func.max(each.early * each.last_position // each.rolls)
    sums = (func.sum(each[name]) for name in SetCounts._fields)
    sides = select(side.label("side"), cut, *sums).group_by("side")
    for row in tx.execute(sides.order_by(func.max(each.date).desc(), func.max(each.seq).desc())):
        yield row[0], row[1], SetCounts(*row[2:])


def _rolls_up_to(tx: Transaction, cuts: Mapping[str, int]) -> Iterator[SetCounts]:
    cut = func.json_each(json.dumps(cuts)).table_valued("key", "value")
    keys = (RollSet.dice_set, RollSet.told_apart, Roll.left, Roll.right, Roll.total)
    alike = (
        select(*keys, func.count())
        .select_from(cut)
        .join(RollSet, RollSet.id == cut.c.key)
        .join(Roll, Roll.roll_set_id == RollSet.id)
        .where(Roll.position <= cut.c.value, ~Roll.undone)
        .group_by(*keys)
    )
    for dice_set, told_apart, left, right, total, count in tx.execute(alike):
        dice = RollSet(dice_set=dice_set, told_apart=told_apart, situation_sets={})
        found = classes_for(dice)[None].get((left, right))
        yield SetCounts(
            rolls=count,
            totalled=count,
            sevens=count * (total == 7),
            classified=count * (found is not None),
            on_axis=count * (found not in (None, *OFF_AXIS)),
            zero_pitch=count * (found is ResultClass.ZERO_PITCH),
            double_pitch=count * (found is ResultClass.DOUBLE_PITCH),
        )
