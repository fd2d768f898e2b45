import pytest

from simulation.errors import InputError
from simulation.validation import validated
from tracker.analysis.counts import ProCounts, parse_counts
from tracker.analysis.pro_settings import ProSettings
from tracker.analysis.protest import score_counts, solve
from tracker.analysis.rates import measure_srr, pro_rates


@pytest.mark.parametrize(
    ("rolls", "thresholds", "percents"),
    [
        (100, (57, 23, 6), (0.78, 0.77, 0.55)),
        (200, (106, 38, 16), (0.92, 0.84, 0.97)),
        (300, (154, 52, 25), (0.97, 0.92, 0.60)),
        (400, (202, 66, 36), (0.86, 0.87, 0.96)),
        (500, (249, 79, 46), (0.92, 0.99, 0.90)),
        (600, (296, 93, 56), (0.91, 0.75, 0.80)),
        (800, (389, 118, 77), (0.97, 0.99, 0.91)),
        (1000, (482, 144, 98), (0.93, 0.86, 0.92)),
    ],
)
def test_the_published_thresholds_and_scores_are_reproduced(rolls, thresholds, percents):
    solved = solve(rolls)
    assert (solved.pro1_min, solved.pro2_min, solved.pro3_max) == thresholds
    scores = score_counts(ProCounts(rolls, *thresholds))
    assert [100 * s.score for s in scores.by_test.values()] == pytest.approx(percents, abs=0.005)
    assert scores.passed == ("Pro 1", "Pro 2", "Pro 3")
    pro1, pro2, pro3 = thresholds
    assert score_counts(ProCounts(rolls, pro1, pro2 - 1, pro3 + 1)).passed == ("Pro 1",)


@pytest.mark.parametrize(
    ("on_axis", "rolls", "percent"),
    [
        (58, 100, 0.4418),
        (59, 100, 0.2408),
        (104, 200, 1.9069),
        (156, 300, 0.5122),
        (250, 500, 0.7168),
    ],
)
def test_the_published_pro_1_scores_are_reproduced(on_axis, rolls, percent):
    assert 100 * score_counts(ProCounts(rolls, on_axis)).pro1.score == pytest.approx(
        percent, abs=5e-5
    )


def test_the_level_and_the_switches_decide_what_passes():
    counts = ProCounts(100, 57, 23, 6)
    assert score_counts(counts, ProSettings(level=0.006)).passed == ("Pro 3",)
    without_pro2 = score_counts(counts, ProSettings(pro2=False))
    assert (without_pro2.passed, without_pro2.pro2.score) == (("Pro 1", "Pro 3"), None)


def test_the_solver_takes_the_on_axis_rolls_that_it_is_given_or_a_random_shooters():
    assert solve(1000, 57).pro2_min == 23
    without_pro1 = solve(900, settings=ProSettings(pro1=False))
    assert (without_pro1.pro1_min, without_pro1.on_axis_rolls) == (None, 400)


def test_no_rolls_pass_nothing_and_have_no_rates():
    assert score_counts(ProCounts()).passed == ()
    assert pro_rates(ProCounts()).on_axis.rate is None
    assert (solve(0).pro1_min, solve(0).pro2_min, solve(0).pro3_max) == (None, None, None)
    assert (measure_srr(0, 0).srr, measure_srr(0, 0).low) == (None, None)


def test_a_perfect_shooters_score_is_tiny_but_not_impossible():
    assert 0 < score_counts(ProCounts(10**7, 10**7, 10**7, 0)).pro1.score < 1e-300


def test_counts_aggregate_by_adding():
    assert parse_counts("100,57,23,6") + ProCounts(50, 20, 5, 4) == ProCounts(150, 77, 28, 10)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("100,101,0,0", "more than the 100 rolls"),
        ("100,50,30,21", "more than the 50 on-axis"),
        ("1,000,520,130,130", "no commas inside a number"),
        ("100,-5,0,0", "whole number"),
    ],
)
def test_impossible_counts_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_counts(text)


@pytest.mark.parametrize(
    "typed", [{"level": 0}, {"level": float("nan")}, {"pro1": False, "pro2": False, "pro3": False}]
)
def test_settings_that_make_no_test_are_refused(typed):
    with pytest.raises(InputError, match=r"level|must stay on"):
        validated(ProSettings, typed)


def test_stanford_wongs_record_has_its_score():
    record = measure_srr(487, 66)
    assert record.score == pytest.approx(0.03468, abs=5e-6)
    assert record.low < 6 < record.srr == 487 / 66 < record.high


def test_without_a_seven_the_srr_has_only_a_lower_limit():
    record = measure_srr(10, 0)
    assert (record.srr, record.high) == (None, None)
    assert record.low == pytest.approx(1 / (1 - 0.025**0.1))
