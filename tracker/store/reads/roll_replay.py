"""Reads for replaying a betting system over recorded rolls."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from tracker.store.database import Transaction
from tracker.store.models import Roll, RollSet, Session

FacesOrTotal = tuple[int, int] | int
"""Both faces, or only the total."""


class SetSize(NamedTuple):
    id: str
    rolls: int
    counts_only: bool


_STANDING = (
    select(RollSet.id, RollSet.rolls, RollSet.counts_only)
    .join(Session)
    .where(RollSet.void_reason.is_(None))
    .order_by(Session.date, RollSet.seq)
)


def sets_of_session(tx: Transaction, session_id: str) -> list[SetSize]:
    return [SetSize(*row) for row in tx.execute(_STANDING.where(Session.id == session_id))]


def tested_sets_of_shooter(tx: Transaction, shooter_id: int) -> list[SetSize]:
    """Oldest first, from practice and the casino alike."""
    tests = _STANDING.where(Session.shooter_id == shooter_id, RollSet.purpose == "test")
    return [SetSize(*row) for row in tx.execute(tests)]


def latest_sets_with_rolls(tx: Transaction, most: int) -> list[RollSet]:
    kept = (RollSet.void_reason.is_(None), ~RollSet.counts_only, RollSet.rolls > 0)
    return list(tx.scalars(select(RollSet).where(*kept).order_by(RollSet.seq.desc()).limit(most)))


def rolls_thrown(tx: Transaction, set_ids: Sequence[str]) -> list[FacesOrTotal]:
    """The rolls that stand, set by set in the order given."""
    by_set: dict[str, list[FacesOrTotal]] = {set_id: [] for set_id in set_ids}
    rolls = (
        select(Roll.roll_set_id, Roll.left, Roll.right, Roll.total)
        .where(Roll.roll_set_id.in_(set_ids), ~Roll.undone)
        .order_by(Roll.roll_set_id, Roll.position)
    )
    for set_id, left, right, total in tx.connection().execute(rolls):
        by_set[set_id].append((left, right) if left and right else total)
    return [roll for thrown in by_set.values() for roll in thrown]
