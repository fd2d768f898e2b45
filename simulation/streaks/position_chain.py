"""The exact chance of a hot window, by a Markov chain on where the latest successes lie.

A window is hot when `hits` successes come with at most `window - hits` failures between them. So
it is enough to know, for each of the last `hits - 1` successes, how many failures have followed,
counting no further than one too many. That makes C(window, hits - 1) states. The same states can
be written the other way round, as the successes since each of the last failures, and the shorter
of the two spellings is used.
"""

import math
from itertools import chain, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Chances = NDArray[np.float64]
Whole = NDArray[np.int64]

_MOST_STATES = 200_000
# States times steps: about a second.
_MOST_WORK = 200_000_000
_STEP_OVERHEAD = 3_000
# Within this many windows the hazard has settled, or a hot window is all but certain.
_SETTLING_WINDOWS = 30
_SETTLED = 1e-13
_LOG_NEGLIGIBLE = -40.0


def fits(hits: int, window: int, trials: int) -> bool:
    """Whether the chain is small enough to answer at once."""
    width = min(hits - 1, window - hits + 1)
    # The count of states is at least 2^width, and slow to work out when it is astronomical.
    if width > math.log2(_MOST_STATES):
        return False
    states = math.comb(window, width)
    steps = min(trials, _SETTLING_WINDOWS * window)
    return states <= _MOST_STATES and (states + _STEP_OVERHEAD) * steps <= _MOST_WORK


def chances(hits: int, window: int, lengths: Whole, p: float) -> Chances:
    """The chance of a hot window in each number of trials, for 1 < hits <= window and 0 < p < 1.

    The hazard is the chance that the next trial completes the first hot window. Once it stops
    changing, the remaining trials are one multiplication, so a billion cost no more than a few.
    """
    step, state = _transitions(hits, window, p)
    log_none = [0.0]
    recent = np.zeros(window)
    for trial in range(min(int(lengths.max()), _SETTLING_WINDOWS * window)):
        moved = step @ state
        state, hot = moved[:-1], moved[-1]
        alive = state.sum()
        state /= alive
        rate = recent[trial % window] = -math.log1p(hot / alive)
        log_none.append(log_none[-1] + rate)
        if log_none[-1] < _LOG_NEGLIGIBLE:
            break
        if trial > window and trial % window == 0 and np.ptp(recent) <= -_SETTLED * rate:
            break
    stepped = np.minimum(lengths, len(log_none) - 1)
    extended: Chances = np.array(log_none)[stepped] + (lengths - stepped) * rate
    return np.abs(np.expm1(extended))


def _transitions(hits: int, window: int, p: float) -> tuple[csr_array, Chances]:
    """The step, shape (states + 1, states) with a hot window as its last row, and the start."""
    successes, failures = hits - 1, window - hits + 1
    by_success = successes <= failures
    width, cap = sorted((successes, failures))
    spelt = chain.from_iterable(combinations_with_replacement(range(cap + 1), width))
    since = np.fromiter(spelt, np.int64).reshape(-1, width)
    states = len(since)

    own = _rank(since, cap)
    aged = _rank(np.minimum(since + 1, cap), cap)
    pushed = _rank(np.pad(since[:, :-1], ((0, 0), (1, 0))), cap)
    on_success, on_failure = (pushed, aged) if by_success else (aged, pushed)
    one_short = (since[:, -1] < cap) == by_success
    targets = np.concatenate((np.where(one_short, states, on_success), on_failure))
    step = csr_array(
        (np.repeat((p, 1 - p), states), (targets, np.tile(own, 2))), shape=(states + 1, states)
    )
    start = np.zeros(states)
    start[-1 if by_success else 0] = 1
    return step, start


def _rank(rows: Whole, cap: int) -> Whole:
    """Number the non-decreasing rows of values up to `cap`, by the combinatorial number system."""
    ranks = np.zeros(len(rows), np.int64)
    worth = np.arange(cap + 1)
    for column in rows.T:
        ranks += worth[column]
        worth = np.cumsum(worth)
    return ranks
