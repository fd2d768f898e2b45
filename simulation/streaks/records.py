"""Streaks in a record made of separate segments, such as shoes or roll sets.

A streak that looks rare in one shoe is often ordinary in five thousand. These functions give the
chance of seeing it somewhere in the record, when no streak crosses from one segment to the next.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from simulation.errors import InputError
from simulation.streaks import naus, position_chain
from simulation.streaks.checks import check_chance, check_count
from simulation.streaks.runs import run_chance
from simulation.streaks.windows import Method, WindowChance

LONGEST_SHOE = 1_000_000
LONGEST_WINDOW = 1_000


def run_in_record(length: int, segments: Iterable[int], p: float) -> float:
    """The exact chance of `length` or more successes in a row in segments of these sizes."""
    check_count("length of the run", length, least=0)
    check_chance(p)
    sizes = _count_sizes(segments)
    if length == 0:
        return 1.0
    return _somewhere([run_chance(length, size, p) for size in sizes], sizes)


def either_side_run_in_record(length: int, segments: Iterable[int], p: float) -> float:
    """The same for a run of successes or of failures: in baccarat, of Banker or of Player.

    Leave ties out of the sizes, and let `p` be Banker's share of the other hands.
    """
    check_count("length of the run", length, least=0)
    check_chance(p)
    sizes = _count_sizes(segments)
    if length == 0:
        return 1.0
    longest = max(sizes, default=0)
    if longest > LONGEST_SHOE:
        raise InputError(
            f"Runs of either side are counted in at most {LONGEST_SHOE:,} hands at a stretch, "
            f"not {longest:,}. Ask about each side alone."
        )
    by_size = _either_side_chances(length, longest, p)
    return _somewhere([by_size[size] for size in sizes], sizes)


def window_in_record(hits: int, window: int, segments: Iterable[int], p: float) -> WindowChance:
    """The chance of `hits` or more in some full window.

    A segment shorter than the window has no full window, and does not count.
    """
    check_count("number of hits", hits, least=0)
    check_count("window", window)
    check_chance(p)
    if window > LONGEST_WINDOW:
        raise InputError(f"Choose a window of at most {LONGEST_WINDOW:,} trials, not {window:,}.")
    sizes = _count_sizes(segments, least=window)
    if not sizes or hits > window:
        return WindowChance(0.0, Method.EXACT)
    if hits == 0 or p in (0, 1):
        return WindowChance(float(hits == 0 or p == 1), Method.EXACT)

    lengths = np.array(list(sizes))
    method = Method.EXACT
    if hits == 1:
        chances = -np.expm1(lengths * math.log1p(-p))
    elif hits == window:
        chances = np.array([run_chance(hits, size, p) for size in sizes])
    elif position_chain.fits(hits, window, max(sizes)):
        chances = position_chain.chances(hits, window, lengths, p)
    else:
        short = lengths <= 2 * window
        chances = naus.chances(hits, window, np.maximum(lengths, 2 * window), p)
        chances[short] = [naus.within_two_windows(hits, window, n, p) for n in lengths[short]]
        method = Method.EXACT if short.all() else Method.NAUS
    return WindowChance(_somewhere(chances, sizes), method)


def expected_runs(longest: int, segments: Iterable[int], p: float) -> list[float]:
    """The mean number of runs of 1 or more successes, of 2 or more, and so on to `longest`."""
    counted = _count_sizes(segments)
    sizes, counts = np.array(list(counted)), np.array(list(counted.values()))
    # A run starts its segment, or follows a failure.
    return [
        p**length * float(counts @ ((sizes >= length) * (1 + (sizes - length) * (1 - p))))
        for length in range(1, longest + 1)
    ]


def _count_sizes(segments: Iterable[int], least: int = 0) -> Counter[int]:
    sizes = Counter(map(int, segments))
    for size in sizes:
        check_count("size of a segment", size, least=0)
    return Counter({size: count for size, count in sizes.items() if size >= least})


def _somewhere(chances: Sequence[float] | NDArray[np.float64], sizes: Counter[int]) -> float:
    """The chance in at least one segment, from the chance for each size."""
    if max(chances, default=0) >= 1:
        return 1.0
    counted = zip(chances, sizes.values(), strict=True)
    return abs(math.expm1(sum(count * math.log1p(-chance) for chance, count in counted)))


def _either_side_chances(length: int, trials: int, p: float) -> list[float]:
    """The chance of a run of either side in 0, 1, ... `trials` trials."""
    # The chances of no run so far, with the last trial a success, or a failure. A run of one side
    # starts after the other side, or at the very start, which so counts as both.
    after_success, after_failure = [1.0], [1.0]
    all_successes, all_failures = p**length, (1 - p) ** length
    seen, alive = [0.0], 1.0
    for trial in range(1, trials + 1):
        began = trial - length
        success_run = all_successes * after_failure[began] if began >= 0 else 0.0
        failure_run = all_failures * after_success[began] if began >= 0 else 0.0
        after_success.append(p * alive - success_run)
        after_failure.append((1 - p) * alive - failure_run)
        alive = after_success[-1] + after_failure[-1]
        seen.append(seen[-1] + success_run + failure_run)
    return seen
