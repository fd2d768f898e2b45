"""Whether successes come in clumps: the Wald-Wolfowitz runs test, summed over roll sets.

Each set is compared with shuffles of its own results. So a shooter who is better on some evenings
than on others does not count as being in rhythm; only clumping within a set does.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, ndtr

# The exact distribution costs the square of this.
_MOST_EXACT_TRIALS = 20_000


@dataclass(frozen=True)
class RunsTest:
    """Counts cover only the sets whose order could have given another number of runs."""

    sets: int
    trials: int
    runs: int
    expected_runs: float
    standard_deviation: float
    p_value: float | None
    """The chance of this few runs or fewer, as clumping gives. None with no set to test."""
    method: str
    """`exact` or `normal`."""


def runs_test(sets: Iterable[Sequence[bool] | NDArray[np.bool_]]) -> RunsTest:
    runs, expected, variance = 0, 0.0, 0.0
    splits = []
    for outcomes in sets:
        results = np.asarray(outcomes, bool)
        trials, successes = len(results), int(np.count_nonzero(results))
        pairs = 2 * successes * (trials - successes)
        if pairs <= trials:
            continue
        splits.append((successes, trials - successes))
        runs += 1 + int(np.count_nonzero(results[1:] != results[:-1]))
        expected += 1 + pairs / trials
        variance += pairs * (pairs - trials) / (trials**2 * (trials - 1))

    trials, spread = sum(map(sum, splits)), math.sqrt(variance)
    if not splits:
        p_value, method = None, "exact"
    elif trials <= _MOST_EXACT_TRIALS:
        p_value, method = _this_few_runs(runs, splits), "exact"
    else:
        p_value, method = float(ndtr((runs + 0.5 - expected) / spread)), "normal"
    return RunsTest(len(splits), trials, runs, expected, spread, p_value, method)


def _this_few_runs(runs: int, splits: Sequence[tuple[int, int]]) -> float:
    spare = runs - 2 * len(splits)
    chances = np.ones(1)
    for successes, failures in splits:
        chances = np.convolve(chances, _runs_beyond_two(successes, failures))[: spare + 1]
    return min(1.0, float(chances.sum()))


def _runs_beyond_two(successes: int, failures: int) -> NDArray[np.float64]:
    """The chances of 2, 3, 4 ... runs in a shuffle of these results."""
    # One side is cut into runs in `fewer` places, and the other in as many or one more.
    extra = np.arange(2 * min(successes, failures))
    fewer, more = extra // 2, (extra + 1) // 2
    log_ways = np.logaddexp(
        _log_choose(successes - 1, fewer) + _log_choose(failures - 1, more),
        _log_choose(successes - 1, more) + _log_choose(failures - 1, fewer),
    )
    ways: NDArray[np.float64] = np.exp(log_ways - log_ways.max())
    return ways / float(ways.sum())


def _log_choose(count: int, chosen: NDArray[np.int64]) -> NDArray[np.float64]:
    return np.asarray(gammaln(count + 1) - gammaln(chosen + 1) - gammaln(count - chosen + 1))
