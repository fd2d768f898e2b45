"""The puck, which marks the point."""

from simulation.craps.bets import POINTS


def next_point(point: int | None, total: int) -> int | None:
    """The point after a roll of `total`, where None is the come-out."""
    if point is None:
        return total if total in POINTS else None
    return None if total in (7, point) else point
