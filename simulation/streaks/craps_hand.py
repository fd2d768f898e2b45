"""How long a random shooter keeps the dice: a chain on the come-out and the points."""

import numpy as np

from simulation.streaks.checks import check_count

# Ways in 36 to go from one situation to the next: come-out, then 4 or 10, 5 or 9, 6 or 8. What is
# missing from a row is the seven-out.
_WAYS = ((12, 6, 8, 10), (3, 27, 0, 0), (4, 0, 26, 0), (5, 0, 0, 25))
_NEXT_ROLL = np.array(_WAYS) / 36


def hand_chance(rolls: int) -> float:
    """The exact chance that a hand lasts `rolls` or more, the seven-out included."""
    check_count("number of rolls", rolls)
    return min(1.0, float(np.linalg.matrix_power(_NEXT_ROLL, rolls - 1)[0].sum()))


def mean_hand_length() -> float:
    return float(np.linalg.solve(np.eye(len(_WAYS)) - _NEXT_ROLL, np.ones(len(_WAYS)))[0])
