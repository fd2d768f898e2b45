"""Looking through earlier sessions, sets and rolls."""

from dataclasses import dataclass
from functools import partial

from tracker.services.paging import Page, fetch_page
from tracker.store import listings
from tracker.store.database import Database
from tracker.store.lookups import get_roll_set, get_session, get_shooter, rolls_of
from tracker.store.models import Roll, RollSet, Session

SESSIONS_A_PAGE = 30
SETS_A_PAGE = 50
ROLLS_A_PAGE = 300


@dataclass(frozen=True)
class SessionList:
    sessions: Page[Session]
    sets_and_rolls: dict[str, tuple[int, int]]


@dataclass(frozen=True)
class SessionView:
    session: Session
    roll_sets: Page[RollSet]


@dataclass(frozen=True)
class RollSetView:
    roll_set: RollSet
    rolls: Page[Roll]
    # Of the page's first standing roll. Undone rolls are shown, but not numbered.
    first_number: int


def list_sessions(db: Database, shooter: str | None, page: int) -> SessionList:
    with db.reading() as tx:
        shooter_id = get_shooter(tx, shooter).id if shooter else None
        newest = partial(listings.sessions_newest_first, tx, shooter_id)
        sessions = fetch_page(newest, page, SESSIONS_A_PAGE)
        ids = [session.id for session in sessions.rows]
        return SessionList(sessions, listings.sets_and_rolls_by_session(tx, ids))


def view_session(db: Database, session_id: str, page: int) -> SessionView:
    with db.reading() as tx:
        session = get_session(tx, session_id)
        roll_sets = fetch_page(partial(listings.roll_sets_of, tx, session_id), page, SETS_A_PAGE)
        return SessionView(session, roll_sets)


def view_roll_set(db: Database, roll_set_id: str, page: int) -> RollSetView:
    with db.reading() as tx:
        roll_set = get_roll_set(tx, roll_set_id)
        rolls = fetch_page(partial(rolls_of, tx, roll_set_id), page, ROLLS_A_PAGE)
        before = rolls.rows[0].position if rolls.rows else 0
        return RollSetView(roll_set, rolls, listings.standing_before(tx, roll_set_id, before) + 1)
