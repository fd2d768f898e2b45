"""Where one turn with the dice ends and the next begins."""

from collections.abc import Iterable, Iterator

from simulation.craps.puck import next_point


def hand_lengths(totals: Iterable[int]) -> Iterator[int]:
    """The rolls in each hand that ends in a seven-out. Rolls after the last one give nothing."""
    point, rolls = None, 0
    for total in totals:
        rolls += 1
        if point and total == 7:
            yield rolls
            rolls = 0
        point = next_point(point, total)
