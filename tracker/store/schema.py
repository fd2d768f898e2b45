"""All tables together, for code that must see every one."""

from sqlalchemy import Table

from tracker.store import jobs, settings
from tracker.store.changes import kinds
from tracker.store.columns import Base

# Importing these is what defines their tables.
_DEFINERS = (jobs, settings, kinds)
_OUTSIDE_THE_RECORD = {"jobs", "settings"}

METADATA = Base.metadata


def record_tables() -> list[Table]:
    """The journal and all that is built from it, parents before children."""
    return [table for table in METADATA.sorted_tables if table.name not in _OUTSIDE_THE_RECORD]
