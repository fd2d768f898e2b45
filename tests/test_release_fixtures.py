"""A database and its bundle, as the first release wrote them. Every later one must open both.

Never write these files again: a failure here means that someone's record would not open.
"""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.bundles import files_of, journal_of
from tests.records import tables_of
from tests.tool_pages import words
from tracker.services.access import current_token
from tracker.services.scenarios.saved import open_scenario
from tracker.services.settings import pro_settings, table_rules
from tracker.store import journal
from tracker.store.opening import open_database

DATABASE = Path(__file__).with_name("fixtures") / "release-1.sqlite"
BUNDLE = DATABASE.with_suffix(".zip")


@pytest.fixture
def db(db_path):
    db_path.parent.mkdir()
    shutil.copy(DATABASE, db_path)
    with closing(open_database(db_path)) as database:
        yield database


def check_the_record(cli, db):
    """Zoë has six live test rolls, a log of 100 (57, 23, 6) and counts of 900 (463, 107, 124)."""
    zoe = cli.json("report", "--shooter", "Zoë")
    counts = [zoe[test]["count"] for test in ("pro1", "pro2", "pro3")]
    assert (zoe["rolls"], zoe["sevens"], counts) == (1006, 8, [524, 132, 131])
    shoes = cli.json("baccarat", "report")
    assert [shoes[key] for key in ("shoes", "hands", "player", "banker", "tie")] == [2, 5, 2, 2, 1]
    assert (table_rules(db).minimum, pro_settings(db).level) == (10, 0.02)


def test_the_database_opens_with_its_record_and_settings(cli, db, tmp_path):
    check_the_record(cli, db)
    assert open_scenario(db, "My line bet").bets[0].amount == (25,)
    assert current_token(db) == "dummy-token-for-tests"

    cli.json("export", tmp_path / "now.zip")
    assert journal_of(files_of(tmp_path / "now.zip")) == journal_of(files_of(BUNDLE))
    assert cli.json("verify", tmp_path / "now.zip")["verified"]


def test_the_upgraded_tables_are_those_that_the_journal_builds(db, tmp_path):
    with closing(open_database(tmp_path / "replayed.db")) as replayed:
        with db.reading() as source, replayed.writing() as tx:
            journal.replay(tx, journal.entries(source))
        assert tables_of(db) == tables_of(replayed)


def test_every_stored_run_opens_at_its_result(client):
    runs = re.findall(r'href="(/runs/\w+)"', client.get("/runs").text)
    pages = [client.get(run, follow_redirects=True) for run in runs]
    assert all("Run on " in words(page) for page in pages)
    assert sorted(page.request.path.split("/")[2] for page in pages) == [
        "baccarat-streaks", "baccarat-systems", "baccarat-systems", "burn", "simulator",
        "simulator", "windows",
    ]  # fmt: skip


def test_the_bundle_verifies_and_imports_as_the_same_record(cli, db_path):
    assert cli.json("import", BUNDLE)["receipt"] == journal_of(files_of(BUNDLE))[-1]["hash"]
    with closing(open_database(db_path)) as imported:
        check_the_record(cli, imported)
