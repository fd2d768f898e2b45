"""Each set keeps its rolls in order, a byte each, so that streaks need not read single rolls."""

from itertools import groupby
from operator import itemgetter

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# 0 to 35 are faces, 36 to 46 bare totals, and 47 a roll that a voided import had added.
_SLOTS = """
    SELECT roll_sets.id, CASE
        WHEN undone THEN 47 ELSE coalesce(6 * rolls.left + rolls.right - 7, rolls.total + 34) END
    FROM roll_sets CROSS JOIN rolls ON roll_set_id = roll_sets.id
    WHERE NOT undone OR rolls.import_id != roll_sets.import_id
        AND rolls.import_id IN (SELECT id FROM imports WHERE void_reason IS NOT NULL)
    ORDER BY roll_sets.id, rolls.position"""


def upgrade() -> None:
    empty = sa.text("x''")
    op.add_column(
        "roll_sets", sa.Column("slots", sa.LargeBinary(), nullable=False, server_default=empty)
    )
    connection = op.get_bind()
    by_set = groupby(connection.exec_driver_sql(_SLOTS), itemgetter(0))
    if packed := [(bytes(slot for _, slot in rolls), set_id) for set_id, rolls in by_set]:
        connection.exec_driver_sql("UPDATE roll_sets SET slots = ? WHERE id = ?", packed)
