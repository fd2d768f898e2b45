import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy.stats import binom

from simulation import binomial
from simulation.errors import InputError
from simulation.search import first_true


def exact_sum(counts, trials, rate):
    return sum(math.comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in counts)


@pytest.mark.parametrize("trials", [0, 1, 7, 40])
@pytest.mark.parametrize("rate", [Fraction(0), Fraction(4, 9), Fraction(1, 1000), Fraction(1)])
def test_tails_are_sums_of_exact_terms(trials, rate):
    for count in range(-1, trials + 2):
        above = exact_sum(range(max(count, 0), trials + 1), trials, rate)
        below = exact_sum(range(min(count, trials) + 1), trials, rate)
        assert binomial.at_least(count, trials, float(rate)) == pytest.approx(above, 1e-11, 0)
        assert binomial.at_most(count, trials, float(rate)) == pytest.approx(below, 1e-11, 0)


def test_the_published_coin_tosses_have_their_p_value():
    assert binomial.at_least(178_079, 350_757, 0.5) == pytest.approx(3.83e-20, rel=2e-3, abs=0)


def log_sum(counts, trials, rate):
    with mpmath.workdps(40):
        p = mpmath.mpf(rate)
        terms = (mpmath.binomial(trials, k) * p**k * (1 - p) ** (trials - k) for k in counts)
        return float(mpmath.log(mpmath.fsum(terms)))


@pytest.mark.parametrize(
    ("count", "trials", "rate"),
    [(60, 100, 0.5), (9000, 10**4, 0.5), (50, 100, 1e-30), (7 * 10**11, 10**12, 0.25)],
)
def test_the_log_of_an_upper_tail_survives_underflow(count, trials, rate):
    expected = log_sum(range(count, min(count + 60, trials + 1)), trials, rate)
    assert binomial.log_at_least(count, trials, rate) == pytest.approx(expected, rel=1e-11)


def test_the_log_of_an_impossible_count_is_minus_infinity():
    assert binomial.log_at_least(1, 5, 0) == -math.inf


def test_a_bound_is_the_rate_at_which_the_count_is_just_surprising():
    low, high = binomial.interval(23, 57)
    assert exact_sum(range(23, 58), 57, low) == pytest.approx(0.025)
    assert exact_sum(range(24), 57, high) == pytest.approx(0.025)
    assert binomial.upper_bound(0, 10) == pytest.approx(1 - 0.05**0.1)
    assert binomial.lower_bound(10, 10) == pytest.approx(0.05**0.1)
    assert binomial.interval(0, 0) == (0, 1)


def test_too_few_trials_have_no_threshold():
    # A quarter to the 4th power, and three quarters to the 17th, are the first under 1%.
    assert [binomial.fewest_to_pass(n, 0.25, 0.01) for n in (0, 3, 4)] == [None, None, 4]
    assert [binomial.most_to_pass(n, 0.25, 0.01) for n in (0, 16, 17)] == [None, None, 0]


@pytest.mark.parametrize(
    ("random_rate", "true_rate", "level", "power"),
    [
        (4 / 9, 0.5, 0.01, 0.8),
        (0.5, 0.55, 0.05, 0.9),
        (1 / 6, 1 / 7, 0.01, 0.8),
        (0.01, 0.03, 0.05, 0.5),
        (0.99, 0.999, 0.01, 0.95),
        (0.25, 1, 0.01, 0.8),
        (0.25, 0, 0.01, 0.8),
    ],
)
def test_a_plan_is_the_first_size_that_trying_every_size_finds(
    random_rate, true_rate, level, power
):
    sizes = np.arange(1, 3000)
    if true_rate > random_rate:
        thresholds = binom.isf(level, sizes, random_rate) + 1
        powers = binom.sf(thresholds - 1, sizes, true_rate)
    else:
        thresholds = binom.ppf(level, sizes, random_rate) - 1
        powers = binom.cdf(thresholds, sizes, true_rate)
    first = np.flatnonzero(powers >= power)[0]
    plan = binomial.plan_sample(random_rate, true_rate, level, power)
    assert (plan.trials, plan.threshold) == (sizes[first], thresholds[first])
    assert plan.power == pytest.approx(powers[first])
    assert 0 < plan.false_alarm <= level


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ((0.5, 0.5, 0.01, 0.8), "is the random rate"),
        ((0.5, 0.500001, 0.01, 0.8), "too close to random"),
        ((0, 0.5, 0.01, 0.8), "random rate must"),
        ((0.5, 0.6, 0, 0.8), "level"),
        ((0.5, 0.6, 0.01, 1), "power"),
    ],
)
def test_an_impossible_plan_is_refused(asked, cause):
    with pytest.raises(InputError, match=cause):
        binomial.plan_sample(*asked)


@pytest.mark.parametrize("start", range(25))
def test_the_search_finds_where_a_condition_begins(start):
    assert first_true(lambda n: n >= start, 3, 20) == (max(start, 3) if start <= 20 else None)
