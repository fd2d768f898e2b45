"""Changes to shooters and their sessions."""

import hashlib
from datetime import datetime
from typing import Self

from pydantic import model_validator
from sqlalchemy import func, select

from tracker.errors import ConflictError
from tracker.store.changes.base import Amendment, Change, Fields, Stamp, offset_minutes
from tracker.store.changes.fields import Cents, Day, Id, Label, Name, Notes, SessionKind
from tracker.store.database import Transaction
from tracker.store.lookups import find_shooter, fold_name, get_session, get_shooter
from tracker.store.models import FreshStart, Session, Shooter

_PRIVATE = ("place", "notes", "buy_in_cents", "cash_out_cents")


class SessionDetails(Fields):
    date: Day | None = None
    place: Label | None = None
    notes: Notes | None = None
    buy_in_cents: Cents | None = None
    cash_out_cents: Cents | None = None


class StartSession(SessionDetails, Change):
    entry_kind = "session.start"
    private = _PRIVATE

    shooter: Name
    kind: SessionKind = "practice"

    @property
    def key(self) -> str:
        return f"sessions/{self.id}"

    def apply(self, tx: Transaction, stamp: Stamp) -> None:
        if tx.get(Session, self.id):
            raise ConflictError(f"The session id {self.id!r} is already in use. Use a new id.")
        began = self.moment(stamp)
        session = _add_session(tx, self.id, self.shooter, self.kind, began)
        session.date = self.date or began.date()
        for name in _PRIVATE:
            setattr(session, name, getattr(self, name))


class AmendSession(SessionDetails, Amendment):
    entry_kind = "session.amend"
    private = _PRIVATE

    session: Id

    @model_validator(mode="after")
    def _keeps_a_date(self) -> Self:
        if "date" in self.model_fields_set and self.date is None:
            raise ValueError("a session needs a date.")
        return self

    @property
    def key(self) -> str:
        return f"sessions/{self.session}/changes/{self.id}"

    def apply(self, tx: Transaction, stamp: Stamp) -> None:
        self.amend(get_session(tx, self.session), "date", *_PRIVATE)


class DeclareFreshStart(Change):
    entry_kind = "shooter.fresh-start"

    shooter: Name

    @property
    def key(self) -> str:
        return f"fresh-starts/{self.id}"

    def apply(self, tx: Transaction, stamp: Stamp) -> None:
        shooter = get_shooter(tx, self.shooter)
        earlier = tx.scalar(select(func.count()).where(FreshStart.shooter_id == shooter.id)) or 0
        # The server's clock, never the device's: a fresh start cannot be backdated.
        tx.add(FreshStart(shooter_id=shooter.id, number=earlier + 1, declared_at=stamp.stored_at))


def session_of_the_day(
    tx: Transaction, shooter: str, kind: SessionKind, moment: datetime
) -> Session:
    """The session for something that names only its shooter: one a shooter, kind and day."""
    digest = hashlib.sha256(f"{kind}/{fold_name(shooter)}".encode()).hexdigest()
    session_id = f"day-{moment.date()}-{digest[:16]}"
    return tx.get(Session, session_id) or _add_session(tx, session_id, shooter, kind, moment)


def _add_session(
    tx: Transaction, session_id: str, name: str, kind: SessionKind, began: datetime
) -> Session:
    shooter = find_shooter(tx, name) or Shooter(name=name, folded_name=fold_name(name))
    session = Session(
        id=session_id,
        shooter=shooter,
        kind=kind,
        date=began.date(),
        started_at=began,
        utc_offset_minutes=offset_minutes(began),
    )
    tx.add(session)
    return session
