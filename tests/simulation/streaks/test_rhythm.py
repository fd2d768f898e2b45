from itertools import groupby, permutations, product

import numpy as np
import pytest

from simulation.streaks import rhythm
from simulation.streaks.rhythm import runs_test


def marks(*sets):
    return [[mark == "x" for mark in text] for text in sets]


def runs_in(sets):
    return sum(len(list(groupby(outcomes))) for outcomes in sets)


@pytest.mark.parametrize("sets", [marks("xxx..x.", "..x", "xx.."), marks("x.x.x", "x....x")])
def test_the_test_matches_every_shuffle_within_each_set(sets):
    shuffles = product(*(set(permutations(outcomes)) for outcomes in sets))
    runs = np.array([runs_in(shuffle) for shuffle in shuffles])
    result = runs_test(sets)
    assert (result.runs, result.method) == (runs_in(sets), "exact")
    assert result.expected_runs == pytest.approx(runs.mean())
    assert result.standard_deviation == pytest.approx(runs.std())
    assert result.p_value == pytest.approx((runs <= runs_in(sets)).mean())


def test_sets_whose_order_cannot_matter_give_no_verdict():
    result = runs_test(marks("", "x", "x.", "xxxx", "..."))
    assert (result.sets, result.trials, result.p_value) == (0, 0, None)


def test_good_and_bad_evenings_are_not_rhythm():
    rates = np.repeat([0.2, 0.8], 200)[:, None]
    sets = np.random.default_rng(1).random((400, 100)) < rates
    assert runs_test(sets).p_value > 0.01
    assert runs_test([sets.ravel()]).p_value < 1e-9


def test_results_that_tend_to_repeat_are_rhythm():
    changes = np.random.default_rng(1).random((50, 100)) < 0.45
    assert runs_test(changes.cumsum(axis=1) % 2).p_value < 1e-4


def test_the_normal_approximation_takes_over_smoothly(monkeypatch):
    sets = np.random.default_rng(2).random((200, 100)) < 4 / 9
    exact = runs_test(sets)
    monkeypatch.setattr(rhythm, "_MOST_EXACT_TRIALS", 0)
    normal = runs_test(sets)
    assert (exact.method, normal.method) == ("exact", "normal")
    assert normal.p_value == pytest.approx(exact.p_value, abs=2e-4)
