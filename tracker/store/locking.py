"""The claim that a server, a restore or an upgrade lays to a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tracker.errors import StorageError

# Lets a server that was just told to stop finish stopping.
_PATIENCE_SECONDS = 0.5


def lock_path(database: Path) -> Path:
    real = database.resolve()
    return real.with_name(real.name + ".lock")


@contextmanager
def sole_use(database: Path, refusal: str) -> Iterator[None]:
    """Raises StorageError(refusal) if the claim is held already.

    It is SQLite's lock on an empty file beside the database, which works alike on every system and
    ends with the process, however that ends. The file stays: removing it would let two in at once.
    """
    path = lock_path(database)
    with ExitStack() as held:
        try:
            lock = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
            held.enter_context(closing(lock))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise StorageError(refusal) from None
            raise StorageError(
                f"Cannot lock {path}: {error}. Check its folder's rights, or remove the file."
            ) from error
        yield
