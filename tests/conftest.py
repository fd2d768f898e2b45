import json
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner
from jinja2 import FileSystemBytecodeCache

from tests.running import TOKEN, Server
from tracker.cli.main import rollbook
from tracker.store.opening import open_database
from tracker.web.app import create_app


@pytest.fixture(autouse=True)
def db_path(tmp_path, monkeypatch):
    """Where this test's database is. No test may reach the real data folder."""
    path = tmp_path / "data" / "rollbook.db"
    monkeypatch.setenv("ROLLBOOK_DB", str(path))
    monkeypatch.delenv("ROLLBOOK_TOKEN", raising=False)
    return path


def _not_strict_json(constant):
    raise AssertionError(f"{constant} is not strict JSON")


class Cli:
    def __call__(self, *args):
        return CliRunner().invoke(rollbook, [str(arg) for arg in args], catch_exceptions=False)

    def json(self, *args):
        result = self(*args, "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout, parse_constant=_not_strict_json)

    def refusal(self, *args):
        """The message for bad input, which must exit 2."""
        result = self(*args)
        assert result.exit_code == 2, result.output
        return result.stderr


@pytest.fixture
def cli():
    return Cli()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, since a copy is far quicker."""
    path = tmp_path_factory.mktemp("empty") / "rollbook.db"
    open_database(path).close()
    return path


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def db(db_path, empty_database):
    if not db_path.exists():
        db_path.parent.mkdir(exist_ok=True)
        shutil.copy(empty_database, db_path)
    with closing(open_database(db_path)) as database:
        yield database


@pytest.fixture
def app(db, monkeypatch, compiled_templates):
    monkeypatch.setenv("ROLLBOOK_TOKEN", TOKEN)
    made = create_app(db)
    made.testing = True
    made.jinja_env.bytecode_cache = compiled_templates
    with closing(made.extensions["rollbook"].jobs):
        yield made


@pytest.fixture
def client(app):
    """A script that has the token."""
    script = app.test_client()
    script.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {TOKEN}"
    return script


@pytest.fixture
def new_server(db_path):
    """Makes real `rollbook serve` processes on loopback, and ends them after the test."""
    made = []

    def make(*options, db=db_path, **settings):
        made.append(Server(db, *options, **settings))
        return made[-1].start()

    yield make
    for each in made:
        each.kill()


@pytest.fixture
def server(new_server):
    return new_server()
