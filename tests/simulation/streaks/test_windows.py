import math

import mpmath
import numpy as np
import pytest
from scipy.stats import binom

from simulation.streaks import position_chain
from simulation.streaks.windows import (
    MethodUnsuitedError,
    WindowQuestion,
    chain_on_count,
    exact_chance,
    naus_chance,
)

ROYAL_FLUSHES = WindowQuestion(6, 5000, 25_000_000, 1 / 40_000)


def naus_as_printed(k, m, n, p):
    """The 1982 formulas, term for term, with enough digits to survive their cancellation."""
    with mpmath.workdps(120):
        p = mpmath.mpf(p)
        mp = m * p

        def b(j, trials=m):
            return math.comb(trials, j) * p**j * (1 - p) ** (trials - j)

        def f(j, less=0):
            return sum(b(i, m - less) for i in range(j + 1))

        q2 = f(k - 1) ** 2 - (k - 1) * b(k) * f(k - 2) + mp * b(k) * f(k - 3, 1)
        a1 = 2 * b(k) * f(k - 1) * ((k - 1) * f(k - 2) - mp * f(k - 3, 1))
        a2 = (k - 1) * (k - 2) * f(k - 3) - 2 * (k - 2) * mp * f(k - 4, 1)
        a2 = b(k) ** 2 / 2 * (a2 + m * (m - 1) * p**2 * f(k - 5, 2))
        a3 = sum(b(2 * k - r) * f(r - 1) ** 2 for r in range(1, k))
        a4 = sum(b(2 * k - r) * b(r) * ((r - 1) * f(r - 2) - mp * f(r - 3, 1)) for r in range(2, k))
        q3 = f(k - 1) ** 3 - a1 + a2 + a3 - a4
        return float(1 - q2 * (q3 / q2) ** (mpmath.mpf(n) / m - 2))


@pytest.mark.parametrize(
    ("question", "exact", "naus", "chain"),
    [
        (WindowQuestion(5, 10, 100, 0.2), 0.570556, 0.570745, 0.519524),
        (WindowQuestion(8, 12, 80, 0.4586), 0.863445, 0.863829, 0.788064),
    ],
)
def test_each_method_gives_its_known_figure(question, exact, naus, chain):
    assert exact_chance(question) == pytest.approx(exact, abs=5e-7)
    assert naus_chance(question) == pytest.approx(naus, abs=5e-7)
    assert chain_on_count(question).end[-1] == pytest.approx(chain, abs=5e-7)


def test_six_royal_flushes_by_naus_and_by_the_published_chain():
    assert round(1 / naus_chance(ROYAL_FLUSHES)) == 7303
    assert round(1 / chain_on_count(ROYAL_FLUSHES).end[-1]) == 7336


@pytest.mark.parametrize("p", [0, 1e-5, 0.35, 0.9, 1])
@pytest.mark.parametrize("trials", [0, 1, 5, 9, 14])
def test_every_small_case_matches_brute_force(every_outcome, trials, p):
    outcomes = every_outcome(trials, p)
    for window in range(1, trials + 3):
        most = outcomes.most_in(min(window, trials))
        for hits in range(1, window + 2):
            expected = pytest.approx(outcomes.chance(most >= hits), rel=1e-11, abs=0)
            assert exact_chance(WindowQuestion(hits, window, trials, p)) == expected


@pytest.mark.parametrize(("hits", "p"), [(2, 0.01), (3, 0.002), (4, 0.1), (6, 0.3), (7, 1e-4)])
def test_skipping_ahead_matches_a_chain_on_whole_windows_stepped_to_the_end(hits, p):
    window, trials = 8, 2000
    cool = np.array([pattern.bit_count() < hits for pattern in range(2**window)])
    state, seen = np.eye(2**window)[0], 0.0
    for _ in range(trials):
        state = np.outer(state.reshape(2, -1).sum(axis=0), [1 - p, p]).ravel()
        seen += state[~cool].sum()
        state *= cool
    exact = exact_chance(WindowQuestion(hits, window, trials, p))
    assert exact == pytest.approx(seen, rel=1e-10, abs=0)


@pytest.mark.parametrize(
    "question",
    [(12, 5000, 10**9, 1 / 40_000), (40, 100, 10**12, 0.05), (3, 10**6, 10**15, 1e-12)],
)
def test_naus_keeps_its_digits_where_the_printed_formula_cancels(question):
    expected = pytest.approx(naus_as_printed(*question), rel=1e-10, abs=0)
    assert naus_chance(WindowQuestion(*question)) == expected


@pytest.mark.parametrize(("hits", "trials"), [(5, 31), (4, 45), (29, 60)])
def test_the_two_exact_methods_agree_under_two_windows(hits, trials):
    (expected,) = position_chain.chances(hits, 30, np.array([trials]), hits / 50)
    assert exact_chance(WindowQuestion(hits, 30, trials, hits / 50)) == pytest.approx(expected)


def test_one_huge_window_is_the_binomial():
    answer = exact_chance(WindowQuestion(50_020_000, 10**9, 10**8, 0.5))
    assert answer == pytest.approx(binom.sf(50_019_999, 10**8, 0.5))


@pytest.mark.parametrize(("hits", "expected"), [(10, 1), (490_000, 1), (900_000, 0)])
def test_hits_far_from_the_mean_are_sure_or_out_of_reach(hits, expected):
    assert naus_chance(WindowQuestion(hits, 10**6, 10**9, 0.5)) == expected


def test_a_chance_that_underflows_is_not_a_negative_zero():
    assert str(exact_chance(WindowQuestion(5, 10, 100, 1e-99))) == "0.0"


def test_the_count_chain_moves_as_its_author_defines():
    chain = chain_on_count(WindowQuestion(2, 4, 6, 0.25))
    matrix = np.array([[3 / 4, 1 / 4, 0], [3 / 16, 10 / 16, 3 / 16], [0, 0, 1]])
    start = np.array([1 / math.e, 1 / math.e, 1 - 2 / math.e])
    assert np.array(chain.transitions) == pytest.approx(matrix)
    assert chain.end == pytest.approx(start @ matrix @ matrix)


def test_the_count_chain_keeps_its_digits_over_a_quadrillion_trials():
    chain = chain_on_count(WindowQuestion(1, 10, 10**15, 1e-15))
    assert chain.end[-1] == pytest.approx(1 - 1 / math.e, rel=1e-12)


@pytest.mark.parametrize(
    ("method", "question", "alternative"),
    [
        (exact_chance, ROYAL_FLUSHES, "Use Naus"),
        (naus_chance, WindowQuestion(5, 10, 19, 0.2), "Use the exact"),
        (chain_on_count, WindowQuestion(201, 400, 9000, 0.4), "Use the automatic"),
        (naus_chance, WindowQuestion(5, 10**12, 10**14, 1e-12), "count chain or simulate"),
    ],
)
def test_a_method_that_cannot_answer_names_one_that_can(method, question, alternative):
    with pytest.raises(MethodUnsuitedError, match=alternative):
        method(question)
