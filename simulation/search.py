"""Finding where a condition that turns true once, and stays true, begins."""

from collections.abc import Callable


def first_true(holds: Callable[[int], bool], low: int, high: int) -> int | None:
    """The least whole number from `low` to `high` that `holds`; quickest when it is near `low`."""
    step = 1
    probe = low
    while low <= high and not holds(probe):
        low = probe + 1
        probe = min(probe + step, high)
        step *= 2
    if low > high:
        return None
    while low < probe:
        middle = (low + probe) // 2
        if holds(middle):
            probe = middle
        else:
            low = middle + 1
    return probe
