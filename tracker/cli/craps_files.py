"""The files that `rollbook craps` reads and writes."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from simulation.craps.simulator.scenario import (
    LONGEST_TEXT,
    Scenario,
    built_in,
    built_in_names,
    parse_scenario,
)
from simulation.errors import InputError
from tracker.files.spreadsheet_text import escape


def load_scenario(source: str) -> Scenario:
    """A built-in system by its name, or else a TOML file."""
    if source in built_in_names():
        return built_in(source)
    path = Path(source)
    try:
        # Windows editors may begin a file with a byte order mark.
        with path.open(encoding="utf-8-sig") as file:
            return parse_scenario(file.read(LONGEST_TEXT + 1), path.stem[:80])
    except FileNotFoundError:
        raise InputError(
            f"{source!r} is neither a file nor a built-in system ({', '.join(built_in_names())})."
        ) from None
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{source} is not UTF-8 text, as TOML must be.") from None
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def check_can_write(path: Path) -> None:
    """Find the usual faults before a long run, not after it."""
    try:
        path.touch(exist_ok=False)
        path.unlink()
    except OSError as error:
        raise _cannot_write(path, error) from None


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    try:
        # Without the byte order mark, Excel would not read it as UTF-8.
        with path.open("x", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(
                [escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
            )
    except OSError as error:
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"{path} cannot be written: {error.strerror}.")
