"""The file of a `--csv` option, which never replaces one that is there."""

from pathlib import Path

from simulation.errors import InputError


def check_can_write(path: Path) -> None:
    """Find the usual faults before a long run, not after it."""
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to write {path.name} in.")
    write_new(path, b"")
    path.unlink()


def write_new(path: Path, content: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
