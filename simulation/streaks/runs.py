"""Runs of successes in independent trials, exactly."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

from simulation.streaks.checks import check_chance, check_count

# With this many runs expected, the chance of none is under e^-40, and 1 is the nearest float.
_SURE_RUNS = 40
# Below that, the series has terms up to e^40 and cancels 18 digits at most.
_DIGITS = Context(prec=50)
_NEGLIGIBLE = Decimal("1e-25")
_TAIL = 1e-6
_MOST_BANDS = 40


@dataclass(frozen=True)
class LongestRunBand:
    """The chance that the longest run is from `shortest` to `longest`, and `shortest` or more."""

    shortest: int
    longest: int
    probability: float
    at_least: float

    @property
    def label(self) -> str:
        return " to ".join(f"{end:,}" for end in sorted({self.shortest, self.longest}))


def run_chance(length: int, trials: int, p: float) -> float:
    """The chance of `length` or more successes in a row, somewhere in `trials` trials.

    De Moivre's series solves the usual recurrence in at most about 150 terms, whatever the
    length and the trials, and gives a tiny chance to full precision.
    """
    check_count("length of the run", length)
    check_count("number of trials", trials, least=0)
    check_chance(p)
    if length > trials or p == 0:
        return 0.0
    if p == 1 or (trials - length) * (1 - p) * p**length > _SURE_RUNS:
        return 1.0
    with localcontext(_DIGITS):
        at_start = Decimal(p) ** length
        after_failure = (1 - Decimal(p)) * at_start
        opening = at_start * (1 - _series(length, trials - length, after_failure))
        return float(opening + _series(length, trials, after_failure))


def _series(length: int, trials: int, after_failure: Decimal) -> Decimal:
    """The chance of a failure and then a run, by inclusion and exclusion over such places."""
    total = Decimal(0)
    for runs in range(1, trials // (length + 1) + 1):
        term = math.comb(trials - runs * length, runs) * after_failure**runs
        total += term if runs % 2 else -term
        if term <= _NEGLIGIBLE * abs(total):
            break
    return total


def expected_wait(length: int, p: float) -> float:
    """The mean number of trials up to the end of the first run; infinite beyond a float."""
    check_count("length of the run", length)
    check_chance(p)
    if p in (0, 1):
        return float(length) if p else math.inf
    try:
        return math.expm1(-length * math.log(p)) / (1 - p)
    except OverflowError:
        return math.inf


def longest_run_reached(trials: int, p: float, chance: float = 0.5) -> int:
    """The greatest length that the longest run reaches with this chance; by default the median."""
    check_count("number of trials", trials, least=0)
    check_chance(p)
    lengths = range(1, trials + 1)
    return bisect_left(lengths, True, key=lambda length: run_chance(length, trials, p) < chance)


def longest_run_distribution(trials: int, p: float) -> tuple[LongestRunBand, ...]:
    """All but a millionth of each tail, a length to a band unless that takes over 40 bands."""
    first = longest_run_reached(trials, p, 1 - _TAIL)
    last = longest_run_reached(trials, p, _TAIL)
    width = (last - first) // _MOST_BANDS + 1
    edges = [*range(first, last + 1, width), last + 1]
    reach = [
        float(edge == 0) if not 0 < edge <= trials else run_chance(edge, trials, p)
        for edge in edges
    ]
    return tuple(
        LongestRunBand(edges[i], edges[i + 1] - 1, reach[i] - reach[i + 1], reach[i])
        for i in range(len(edges) - 1)
    )
