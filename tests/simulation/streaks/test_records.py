from itertools import accumulate, pairwise, product

import numpy as np
import pytest

from simulation.errors import InputError
from simulation.streaks.records import (
    either_side_run_in_record,
    expected_runs,
    run_in_record,
    window_in_record,
)
from simulation.streaks.windows import WindowQuestion, exact_chance, naus_chance

SEGMENTS = (6, 0, 3, 3, 1)
BOUNDS = list(pairwise(accumulate(SEGMENTS, initial=0)))


def most_in_any_segment(outcomes, window):
    return np.max([outcomes.most_in(window, *bounds) for bounds in BOUNDS], axis=0)


def test_the_expected_number_of_runs_matches_brute_force():
    p, means = 0.3, np.zeros(7)
    for size in SEGMENTS:
        for marks in product("x ", repeat=size):
            weight = p ** marks.count("x") * (1 - p) ** marks.count(" ")
            for run in "".join(marks).split():
                means[: len(run)] += weight
    assert expected_runs(7, SEGMENTS, p) == pytest.approx(means)


@pytest.mark.parametrize("p", [0, 1e-4, 0.5068, 1])
def test_runs_in_a_record_match_brute_force(every_outcome, p):
    outcomes, mirrored = every_outcome(sum(SEGMENTS), p), every_outcome(sum(SEGMENTS), p)
    mirrored.rows = 1 - mirrored.rows
    for length in range(8):
        of_successes = most_in_any_segment(outcomes, length) == length
        of_failures = most_in_any_segment(mirrored, length) == length
        one_side, either = map(outcomes.chance, (of_successes, of_successes | of_failures))
        assert run_in_record(length, SEGMENTS, p) == pytest.approx(one_side, rel=1e-11, abs=0)
        assert either_side_run_in_record(length, SEGMENTS, p) == pytest.approx(either, rel=1e-11)


@pytest.mark.parametrize("p", [0, 1e-4, 0.6, 1])
def test_windows_in_a_record_match_brute_force(every_outcome, p):
    outcomes = every_outcome(sum(SEGMENTS), p)
    for window in range(1, 8):
        most = most_in_any_segment(outcomes, window)
        for hits in range(window + 2):
            answer = window_in_record(hits, window, SEGMENTS, p)
            expected = pytest.approx(outcomes.chance(most >= hits), rel=1e-11, abs=0)
            assert (answer.probability, answer.method) == (expected, "exact")


@pytest.mark.parametrize("length", [11, 21, 60])
def test_a_fair_run_of_either_side_is_a_run_of_repeats(length):
    shoes = [60 + shoe % 21 for shoe in range(5000)]
    repeats = run_in_record(length - 1, [hands - 1 for hands in shoes], 0.5)
    assert either_side_run_in_record(length, shoes, 0.5) == pytest.approx(repeats, rel=1e-10, abs=0)


@pytest.mark.parametrize(("sizes", "method"), [((50, 73, 100), "exact"), ((60, 101, 900), "naus")])
def test_a_wide_window_combines_the_chance_of_each_segment(sizes, method):
    questions = [WindowQuestion(38, 50, size, 4 / 9) for size in sizes]
    each = [(exact_chance if asked.trials <= 100 else naus_chance)(asked) for asked in questions]
    answer = window_in_record(38, 50, [*sizes, 49] * 100, 4 / 9)
    assert answer.probability == pytest.approx(1 - np.prod(1 - np.array(each)) ** 100)
    assert answer.method == method


def test_an_empty_record_holds_no_streak():
    assert run_in_record(1, [], 0.5) == either_side_run_in_record(1, [], 0.5) == 0
    assert window_in_record(1, 5, [], 0.5).probability == 0


def test_sizes_out_of_reach_are_refused():
    with pytest.raises(InputError, match="each side alone"):
        either_side_run_in_record(5, [10**9], 0.5)
    with pytest.raises(InputError, match="window of at most 1,000"):
        window_in_record(5, 10**6, [10**7], 0.5)
    with pytest.raises(InputError, match="size of a segment"):
        run_in_record(5, [10, -1], 0.5)
