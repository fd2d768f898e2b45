"""E-values: evidence of influence that stays valid however often it is looked at."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from simulation.beta_tail import log_scaled_tail
from tracker.analysis.counts import ProCounts
from tracker.analysis.protest import PRO_TESTS, ProTest, tallies

# Never a setting: a prior tuned to the data would void the guarantee.
_PRIOR_ROLLS = 50


@dataclass(frozen=True)
class Evidence:
    log10_e: float  # of the combined e-value
    proven: bool
    threshold: int
    log10_each: tuple[float, ...]  # of Pro 1, 2 and 3 alone


def proof_threshold(fresh_starts: int = 0) -> int:
    """100 for the whole record. Doubling it for each fresh start keeps their total risk to 1%."""
    return 100 << fresh_starts


def weigh_evidence(counts: ProCounts, fresh_starts: int = 0) -> Evidence:
    """The evidence in these counts alone; whether they are the whole record is not checked."""
    return weigh_tallies(tallies(counts), fresh_starts)


def weigh_tallies(counted: Iterable[tuple[float, float]], fresh_starts: int = 0) -> Evidence:
    """The same from each test's (count, trials). A test without trials has an e-value of 1."""
    logs = [_log10_e(test, *tally) for test, tally in zip(PRO_TESTS, counted, strict=True)]
    largest = max(logs)
    combined = largest + math.log10(sum(10 ** (each - largest) for each in logs) / len(logs))
    threshold = proof_threshold(fresh_starts)
    return Evidence(combined, combined >= math.log10(threshold), threshold, tuple(logs))


def _log10_e(test: ProTest, count: float, trials: float) -> float:
    """The likelihood ratio, averaged over a beta prior cut to the skilled side of random."""
    rate, hits = test.random_rate, count
    if not test.wants_more:
        rate, hits = 1 - rate, trials - count
    prior_hits, prior_misses = _PRIOR_ROLLS * rate, _PRIOR_ROLLS * (1 - rate)
    after = log_scaled_tail(prior_hits + hits, prior_misses + (trials - hits), rate)
    return (after - log_scaled_tail(prior_hits, prior_misses, rate)) / math.log(10)
