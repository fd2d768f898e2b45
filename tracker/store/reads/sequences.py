"""Reads for streaks: rolls and hands in order, as compactly as SQL can give them."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Select, case, func, or_, select

from simulation.craps.dice_sets import RESULTS
from tracker.store.database import Transaction
from tracker.store.models import Import, Roll, RollSet, Session
from tracker.store.played import GAP
from tracker.store.reads.shoes import hands_of
from tracker.store.reads.sums import select_sets
from tracker.store.shoe_models import Hand
from tracker.store.tally import RESULT_SLOTS

# A roll's slot is as in tracker.store.tally; this one more marks a roll of a voided import.
VOIDED = RESULT_SLOTS
SLOTS = RESULT_SLOTS + 1


class ThrownSet(NamedTuple):
    id: str
    session_id: str
    date: date
    kind: str
    dice_set: str
    situation_sets: dict[str, str]
    told_apart: bool
    rolls: int
    changes: int
    """Undos, corrections and insertions."""


def thrown_sets(tx: Transaction, shooter_id: int) -> list[ThrownSet]:
    """The standing sets that hold single rolls, oldest first. Control sets are left out."""
    chosen = select_sets(
        shooter_id,
        None,
        *(RollSet.id, RollSet.session_id, Session.date, Session.kind),
        *(RollSet.dice_set, RollSet.situation_sets, RollSet.told_apart, RollSet.rolls),
        RollSet.undos + RollSet.corrections + RollSet.insertions,
    ).where(
        RollSet.void_reason.is_(None),
        RollSet.purpose != "control",
        RollSet.rolls > 0,
        ~RollSet.counts_only,
    )
    return list(map(ThrownSet._make, tx.execute(chosen.order_by(Session.date, RollSet.seq))))


def numbered_rolls(tx: Transaction, roll_set_ids: Sequence[str]) -> dict[str, str]:
    """For each set, `position * SLOTS + slot` of its rolls: parted by commas, in no order."""
    slot = func.coalesce(6 * Roll.left + Roll.right - 7, Roll.total + (len(RESULTS) - 2))
    numbers = func.group_concat(Roll.position * SLOTS + case((Roll.undone, VOIDED), else_=slot))
    wanted = or_(~Roll.undone, Roll.import_id.in_(_void_imports()))
    by_set = select(Roll.roll_set_id, numbers).where(Roll.roll_set_id.in_(roll_set_ids), wanted)
    return dict(tx.execute(by_set.group_by(Roll.roll_set_id)).all())


def results_around_voids(tx: Transaction) -> dict[str, str]:
    """The winners of each shoe that lost hands to a voided import, with gaps in their place."""
    void = set(tx.scalars(_void_imports()))
    if not void:
        return {}
    cut_into = select(Hand.shoe_id).where(Hand.undone, Hand.import_id.in_(_void_imports()))
    return {
        shoe_id: "".join(
            GAP if hand.undone else hand.played.letter
            for hand in hands_of(tx, shoe_id)
            if not hand.undone or hand.import_id in void
        )
        for shoe_id in tx.scalars(cut_into.distinct()).all()
    }


def _void_imports() -> Select[str]:
    return select(Import.id).where(Import.void_reason.is_not(None))
