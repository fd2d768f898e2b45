import json

import pytest
from click.testing import CliRunner

from tracker.cli.main import rollbook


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
