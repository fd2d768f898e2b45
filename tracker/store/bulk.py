"""What keeps an import's hold on the write lock short: few flushes, and no Python for each row."""

import json
from typing import Any

from sqlalchemy import Integer, String, bindparam, case, event, false, func, insert, select
from sqlalchemy import type_coerce as coerce

from tracker.store.database import Transaction
from tracker.store.models import Import, Roll, Session
from tracker.store.tally import Thrown

# 160 MB, which holds well over a million rolls.
_PAGES_IN_MEMORY = 40_000


def _insert_from_json() -> Any:
    each = func.json_each(bindparam("codes")).table_valued("key", "value")
    code = coerce(each.c.value, Integer)
    position = each.c.key + bindparam("first", type_=Integer)
    left, right = func.nullif(code // 16, 0), case((code > 16, code % 16))
    total = code // 16 + code % 16
    values = {
        "roll_set_id": bindparam("roll_set", type_=String),
        "id": func.printf("%07d", position),
        "position": position,
        **dict.fromkeys(("left", "first_left"), left),
        **dict.fromkeys(("right", "first_right"), right),
        **dict.fromkeys(("total", "first_total"), total),
        **dict.fromkeys(("undone", "inserted"), false()),
        "import_id": bindparam("source", type_=String),
    }
    return insert(Roll).from_select(list(values), select(*values.values()))


_INSERT_ROLLS = _insert_from_json()


def add_rolls(
    tx: Transaction, roll_set_id: str, import_id: str, first: int, rolls: list[Thrown]
) -> None:
    """They follow their set to the database, at the flush that any query or commit begins with."""
    codes = [left * 16 + right if left and right else total for left, right, total in rolls]
    if "waiting rolls" not in tx.info:
        event.listen(tx, "after_flush", _insert_waiting_rolls)
    tx.info.setdefault("waiting rolls", []).append(
        {"roll_set": roll_set_id, "source": import_id, "first": first, "codes": json.dumps(codes)}
    )


def _insert_waiting_rolls(tx: Transaction, _context: object) -> None:
    if waiting := tx.info["waiting rolls"]:
        tx.info["waiting rolls"] = []
        tx.connection().execute(_INSERT_ROLLS, waiting)


def prepare(tx: Transaction) -> None:
    """For a transaction that may store very many sets or shoes."""
    if "at hand" not in tx.info:
        # Once SQLite writes changed pages before the commit, nobody can read until it.
        tx.connection().exec_driver_sql(f"PRAGMA cache_spill = {_PAGES_IN_MEMORY}")
        # SQLAlchemy forgets a row that nothing refers to, and would flush and query for each set.
        tx.info["at hand"] = []
        event.listen(tx, "pending_to_persistent", _keep)
        event.listen(tx, "loaded_as_persistent", _keep)


def _keep(tx: Transaction, row: object) -> None:
    if isinstance(row, Import | Session):
        tx.info["at hand"].append(row)
