"""The limits that every streak question shares."""

from simulation.errors import InputError

# Below 2^53, so that a count of trials is exact as a float.
MOST_TRIALS = 10**15


def check_count(name: str, count: int, least: int = 1) -> None:
    if not least <= count <= MOST_TRIALS:
        raise InputError(f"The {name} must be from {least} to {MOST_TRIALS:,}, not {count:,}.")


def check_chance(p: float) -> None:
    if not 0 <= p <= 1:
        raise InputError(f"The chance of a success must be from 0 to 1, not {p}.")
