import math

import mpmath
import pytest

from simulation.errors import InputError
from simulation.streaks.runs import (
    expected_wait,
    longest_run_distribution,
    longest_run_reached,
    run_chance,
)


def by_recurrence(length, trials, p):
    seen = [0.0] * length + [p**length]
    for trial in range(length + 1, trials + 1):
        seen.append(seen[-1] + (1 - seen[trial - length - 1]) * (1 - p) * p**length)
    return seen[trials]


def test_the_known_figures_for_coin_tosses():
    assert run_chance(20, 1_000_000, 0.5) == pytest.approx(0.379254, abs=5e-7)
    assert run_chance(10, 80, 0.5) == pytest.approx(0.0347082, abs=5e-8)


@pytest.mark.parametrize("p", [0, 0.001, 0.3, 0.5, 0.97, 1])
def test_every_small_case_matches_brute_force(every_outcome, p):
    for trials in range(11):
        outcomes = every_outcome(trials, p)
        for length in range(1, trials + 3):
            expected = outcomes.chance(outcomes.most_in(length) == length)
            assert run_chance(length, trials, p) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("length", "trials", "p"),
    [(8, 10_000, 0.5), (8, 20_400, 0.5), (1, 390, 0.1), (300, 5000, 0.5), (9000, 60_000, 0.9999)],
)
def test_sure_rare_and_long_runs_match_the_recurrence(length, trials, p):
    expected = by_recurrence(length, trials, p)
    assert run_chance(length, trials, p) == pytest.approx(expected, rel=1e-11, abs=0)


@pytest.mark.parametrize(("length", "p"), [(30, 0.5), (100, 0.5), (1_000_000, 0.99999)])
def test_a_billion_trials_match_fellers_dominant_root(length, p):
    with mpmath.workdps(80):
        q = 1 - mpmath.mpf(p)
        root = mpmath.findroot(lambda x: 1 - x + q * (p * x) ** length * x, 1, solver="newton")
        none = (1 - p * root) / ((length + 1 - length * root) * q) / root ** (10**9 + 1)
        expected = float(1 - none)
    assert run_chance(length, 10**9, p) == pytest.approx(expected, rel=1e-12, abs=0)


def test_the_wait_for_heads_doubles_with_each_one():
    assert [expected_wait(k, 0.5) for k in (1, 2, 3, 20)] == pytest.approx([2, 6, 14, 2**21 - 2])
    assert expected_wait(2, 1 / 6) == pytest.approx(42)


def test_the_wait_at_the_edges():
    assert expected_wait(7, 1) == 7
    assert expected_wait(7, 0) == expected_wait(5000, 0.5) == math.inf


def test_the_longest_run_is_distributed_as_brute_force_finds(every_outcome):
    outcomes = every_outcome(12, 0.4)
    longest = sum(outcomes.most_in(length) == length for length in range(1, 13))
    bands = longest_run_distribution(12, 0.4)
    assert [(band.shortest, band.longest) for band in bands] == [(k, k) for k in range(13)]
    for band in bands:
        assert band.probability == pytest.approx(outcomes.chance(longest == band.shortest))
        assert band.at_least == pytest.approx(outcomes.chance(longest >= band.shortest))
    median = longest_run_reached(12, 0.4)
    assert outcomes.chance(longest > median) < 0.5 <= outcomes.chance(longest >= median)


def test_a_widely_spread_longest_run_is_given_in_a_few_bands():
    bands = longest_run_distribution(10**9, 0.99999)
    assert len(bands) <= 40
    assert sum(band.probability for band in bands) == pytest.approx(1, abs=2e-6)


@pytest.mark.parametrize(("trials", "p", "longest"), [(10**15, 1, 10**15), (50, 0, 0), (0, 0.5, 0)])
def test_a_certain_longest_run_is_one_band(trials, p, longest):
    (band,) = longest_run_distribution(trials, p)
    assert (band.shortest, band.longest, band.probability) == (longest, longest, 1)


@pytest.mark.parametrize(
    ("question", "cause"),
    [((0, 9, 0.5), "length"), ((3, -1, 0.5), "trials"), ((3, 9, math.nan), "chance")],
)
def test_nonsense_is_refused_by_name(question, cause):
    with pytest.raises(InputError, match=cause):
        run_chance(*question)
