"""Every page, and opening the database, after ten years of heavy use and after one week.

Run with `python -m benchmarks.ten_years`. Downloads of the whole record grow with it, and are
timed in `benchmarks.audit`. The reports of simulations do not depend on the record.
"""

import random
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from flask import Flask
from flask.testing import FlaskClient

from benchmarks.big_record import ROLLS_A_SET, SHOOTER, fill_record
from benchmarks.timing import best_seconds
from tracker.services.access import current_token
from tracker.services.demo.shoes import deal_shoe
from tracker.services.recording import store
from tracker.store.changes.base import Change
from tracker.store.changes.sessions import StartSession
from tracker.store.changes.shoe_imports import ImportShoe
from tracker.store.database import Database
from tracker.store.opening import open_database
from tracker.web.app import create_app

SETS, SHOES = 10_000, 5_000
SMALL_SETS, SMALL_SHOES = 30, 12
QUICK_SECONDS = 1.0

_SHOES_AN_EVENING = 4
_DIFFERENT_SHOES = 500
_IN_PATHS = {
    "session_id": "simulated-1-day-9",
    "roll_set_id": "simulated-1-set-0",
    "shoe_id": "shoe-0",
    "game": "rolls",
}
_DOWNLOADS = {"exports.bundle", "exports.backup", "exports.daily_backup", "listings.download"}
# What a bare address does not show: the other ways in which a page reads the record.
_VARIANTS = (
    "/review/history?by=month",
    "/review/compare?kind=casino",
    "/review/edges?skill=recorded&" + urlencode({"shooter": SHOOTER}),
    "/tools/best-sets?skill=recorded&" + urlencode({"shooter": SHOOTER}),
    "/tools/simulator/replay?session=simulated-1-day-9",
    "/tools/simulator/replay?" + urlencode({"shooter": SHOOTER}),
    "/listings/rolls.csv?session=simulated-1-day-9",
    "/listings/shoes.csv?shoe=shoe-0",
)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        paths = Path(folder, "small.db"), Path(folder, "large.db")
        small = _client(stack, paths[0], SMALL_SETS, SMALL_SHOES)
        large = _client(stack, paths[1], SETS, SHOES)
        times = {"opening the database": best_seconds(*(partial(_open, path) for path in paths))}
        for address in (*_addresses(large.application), *_VARIANTS):
            rivals = (partial(_get, client, address) for client in (small, large))
            times[address] = best_seconds(*rivals, repeats=1)

    print(f"{SMALL_SETS * ROLLS_A_SET:,} rolls and {SMALL_SHOES} shoes, against")
    print(f"{SETS * ROLLS_A_SET:,} rolls in {SETS:,} sets and {SHOES:,} shoes:")
    for what, (before, after) in sorted(times.items(), key=lambda row: -row[1][1]):
        print(f"{before * 1000:6.0f} ms {after * 1000:6.0f} ms {after / before:6.1f} times  {what}")
    slow = sum(after > QUICK_SECONDS for _, after in times.values())
    print(f"{slow} of {len(times)} take more than {QUICK_SECONDS:g} s.")


def _client(stack: ExitStack, path: Path, sets: int, shoes: int) -> FlaskClient:
    db = stack.enter_context(closing(open_database(path)))
    fill_record(db, sets)
    _fill_shoes(db, shoes)
    app = create_app(db)
    stack.enter_context(closing(app.extensions["rollbook"].jobs))
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {current_token(db)}"
    return client


def _fill_shoes(db: Database, shoes: int) -> None:
    """With every card and a bet on every third hand, the most that a shoe can hold."""
    chance = random.Random(1)
    dealt = [deal_shoe(chance) for _ in range(min(shoes, _DIFFERENT_SHOES))]
    changes: list[Change] = []
    for number in range(shoes):
        evening, place = divmod(number, _SHOES_AN_EVENING)
        session = f"evening-{evening}"
        if not place:
            day = date(2000, 1, 1) + timedelta(days=3 * evening)
            changes.append(StartSession(id=session, shooter=SHOOTER, kind="casino", date=day))
        burn_card, hands = dealt[number % len(dealt)]
        shoe = {
            "id": f"shoe-{number}",
            "session": session,
            "burn_card": burn_card,
            "hands": " ".join(hand.word for hand in hands),
            "bets": {at: {"banker": 2500} for at in range(0, len(hands), 3)},
        }
        changes.append(ImportShoe.model_validate(shoe))
    store(db, changes)


def _addresses(app: Flask) -> Iterator[str]:
    """Found from the app, so that a new page is timed too, or stops this with its name."""
    for rule in app.url_map.iter_rules():
        apart = rule.endpoint in _DOWNLOADS or rule.arguments & {"job_id", "version"}
        if "GET" in (rule.methods or ()) and not apart:
            values = {name: _IN_PATHS[name] for name in rule.arguments}
            yield app.url_map.bind("").build(rule.endpoint, values)


def _open(path: Path) -> None:
    with closing(open_database(path)) as db:
        create_app(db).extensions["rollbook"].jobs.close()


def _get(client: FlaskClient, address: str) -> None:
    response = client.get(address, buffered=True)
    if response.status_code >= 400:
        raise RuntimeError(f"{address} answered {response.status}.")


if __name__ == "__main__":
    main()
