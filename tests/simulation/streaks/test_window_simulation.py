import math

import pytest

from simulation.errors import InputError
from simulation.run_settings import RunOptions
from simulation.streaks.window_settings import WindowSimulation
from simulation.streaks.window_simulation import count_hot_repeats
from simulation.validation import validated

REPEATS = 200_000


def hot_repeats(hits, window, trials, p, repeats=REPEATS, **options):
    settings = WindowSimulation(hits=hits, window=window, trials=trials, p=p, repeats=repeats)
    return count_hot_repeats(settings, RunOptions(**{"seed": 1} | options)).tally


def within_four_errors_of(chance):
    return pytest.approx(REPEATS * chance, abs=4 * math.sqrt(REPEATS * chance * (1 - chance)))


@pytest.mark.parametrize(
    ("hits", "window", "p"), [(1, 1, 0.1), (3, 5, 0.3), (4, 4, 0.7), (9, 20, 0.8), (3, 2, 0.9)]
)
def test_the_simulation_agrees_with_brute_force(every_outcome, hits, window, p):
    outcomes = every_outcome(10, p)
    expected = outcomes.chance(outcomes.most_in(min(window, 10)) >= hits)
    assert hot_repeats(hits, window, 10, p) == within_four_errors_of(expected)


def test_rare_successes_in_a_trillion_trials_are_skipped_to():
    two_or_more = 1 - 2 / math.e
    assert hot_repeats(2, 10**12, 10**12, 1e-12) == within_four_errors_of(two_or_more)


@pytest.mark.parametrize(("p", "expected"), [(0, 0), (5e-324, 0), (1, 50)])
def test_impossible_and_certain_successes(p, expected):
    assert hot_repeats(3, 3, 3, p, repeats=50) == expected


def test_only_the_seed_decides_the_result():
    question = (6, 20, 5000, 0.05, 40_000)
    alone = hot_repeats(*question, workers=1)
    assert alone == hot_repeats(*question, workers=3) != hot_repeats(*question, seed=2)


@pytest.mark.parametrize(
    ("size", "advice"),
    [({"trials": 10**12}, "automatic method"), ({"repeats": 10**14}, "at most .* repeats")],
)
def test_a_simulation_that_would_not_end_is_refused(size, advice):
    with pytest.raises(InputError, match=advice):
        validated(WindowSimulation, {"hits": 5, "window": 9, "trials": 100, "p": 0.5} | size)
