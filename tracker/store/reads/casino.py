"""Reads for casino play: the puck's counts, the totals of the latest turns, and money."""

import json
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import func, select

from tracker.store.database import Transaction
from tracker.store.models import Roll, RollSet, Session
from tracker.store.reads.set_counts import Scope


class PuckCounts(NamedTuple):
    """The columns of RollSet with the same names, summed."""

    rolls: int
    come_out_rolls: int
    come_out_sevens: int
    point_rolls: int
    points_made: int
    seven_outs: int


def puck_counts(tx: Transaction, scope: Scope) -> PuckCounts:
    sums = (func.coalesce(func.sum(getattr(RollSet, name)), 0) for name in PuckCounts._fields)
    return PuckCounts._make(tx.execute(scope.standing(*sums)).one())


def latest_totals(tx: Transaction, scope: Scope, most_rolls: int) -> list[list[int]]:
    """Each set's totals in order, for the newest sets, up to `most_rolls` rolls in all."""
    sets = scope.standing(RollSet.id, RollSet.rolls).where(~RollSet.counts_only)
    newest: Sequence[Sequence[Any]] = tx.execute(
        sets.order_by(Session.date.desc(), RollSet.seq.desc())
    ).all()
    ids, room = [], most_rolls
    for set_id, rolls in newest:
        if room <= 0:
            break
        ids.append(set_id)
        room -= rolls
    chosen = func.json_each(json.dumps(ids)).table_valued("key", "value")
    totals = (
        select(chosen.c.key, Roll.total)
        .join_from(chosen, Roll, Roll.roll_set_id == chosen.c.value)
        .where(~Roll.undone)
        .order_by(chosen.c.key, Roll.position)
        .limit(most_rolls)
    )
    rows = tx.connection().execute(totals).all()
    return [[total for _, total in rolls] for _, rolls in groupby(rows, itemgetter(0))]


def session_results(tx: Transaction, scope: Scope) -> list[tuple[date, int | None]]:
    """Oldest first, each session's cash-out less its buy-in; None unless both were entered."""
    sessions = select(Session.date, Session.cash_out_cents - Session.buy_in_cents).where(
        Session.shooter_id == scope.shooter_id,
        Session.kind == scope.kind,
        Session.date >= (scope.since or date.min),
    )
    return [(day, cents) for day, cents in tx.execute(sessions.order_by("date", "started_at"))]
