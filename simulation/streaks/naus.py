"""Naus's formulas for hot windows: exact up to two windows of trials, approximate beyond.

His Q2 and Q3, the chances of no hot window in two and three windows of trials, both round to 1
when hot windows are rare. Here 1 - Q2 and Q2 - Q3 are expanded by hand, and his differences of
binomial tails are written as repeated running sums, which have no terms to cancel.
"""

import math

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]
Whole = NDArray[np.int64]

# The arrays below grow with the square root of the window.
LONGEST_WINDOW = 10**9
# Nearer to 1 than this, what is left is the rounding of those arrays' sums.
_ALL_BUT_CERTAIN = 1 - 1e-13


class _Counts:
    """The successes in one window, over every count whose chance a float can hold."""

    def __init__(self, window: int, p: float) -> None:
        mode = min(window, int((window + 1) * p))
        reach = int(40 * math.sqrt(window * p * (1 - p))) + 500
        first = max(0, mode - reach)
        up = np.arange(mode, min(window, mode + reach))
        down = np.arange(mode, first, -1)
        rising = np.cumprod(down * (1 - p) / ((window - down + 1) * p))[::-1]
        falling = np.cumprod((window - up) * p / ((up + 1) * (1 - p)))
        weights = np.concatenate((rising, [1.0], falling))

        self.values = first + np.arange(len(weights))
        self.exactly = weights / weights.sum()
        self.or_more = np.cumsum(self.exactly[::-1])[::-1]
        self.fewer = _sums_before(self.exactly)
        # The mean amount by which the count is below each value less one.
        self.shortfall = _sums_before(self.fewer)
        self.hot_in_two = self.or_more * (1 + self.fewer) + self.exactly * self.shortfall

    def look_up(self, table: Chances, counts: Whole, below: float = 0.0) -> Chances:
        """`table` at each count: `below` under the counts held, and 0 over them."""
        places = np.clip(counts - self.values[0] + 1, 0, len(table) + 1)
        found: Chances = np.concatenate(([below], table, [0.0]))[places]
        return found


def _sums_before(values: Chances) -> Chances:
    return np.concatenate(([0.0], np.cumsum(values[:-1])))


def within_two_windows(hits: int, window: int, trials: int, p: float) -> float:
    """The exact chance, for window <= trials <= 2 * window and 0 < p < 1.

    Every window holds the middle trials. Around them lie two stretches of `trials - window`, in
    which a window of that size must find the remaining hits: that is Naus's Q2, which is exact.
    """
    ends, middle = _Counts(trials - window, p), _Counts(2 * window - trials, p)
    remaining = ends.look_up(ends.hot_in_two, hits - middle.values, below=1.0)
    return min(1.0, float(middle.exactly @ remaining))


def chances(hits: int, window: int, lengths: Whole, p: float) -> Chances:
    """The approximate chance in each number of trials, for lengths >= 2 * window and 0 < p < 1."""
    counts = _Counts(window, p)
    at = hits - int(counts.values[0])
    if at >= len(counts.values):
        return np.zeros(len(lengths))
    if at <= 0 or counts.hot_in_two[at] > _ALL_BUT_CERTAIN:
        return np.ones(len(lengths))

    exactly, fewer, shortfall = counts.exactly[at], counts.fewer[at], counts.shortfall[at]
    mirrored = counts.look_up(counts.exactly, 2 * hits - counts.values[:at])
    hot_in_two = counts.hot_in_two[at]
    hot_only_in_third = (
        fewer**2 * counts.or_more[at]
        + exactly * shortfall * (2 * fewer - 1)
        - exactly**2 * counts.shortfall[:at].sum()
        - mirrored @ counts.fewer[:at] ** 2
        + mirrored @ (counts.exactly[:at] * counts.shortfall[:at])
    )
    # Where a hot window is all but certain, rounding can carry this just outside its range.
    hazard = min(max(hot_only_in_third / (1 - hot_in_two), 0.0), math.nextafter(1, 0))
    return -np.expm1(math.log1p(-hot_in_two) + (lengths / window - 2) * math.log1p(-hazard))
