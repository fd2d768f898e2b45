import numpy as np
import pytest
from scipy.stats import hypergeom

from tracker.analysis.comparisons import Factor, GroupCounts, compare_factors
from tracker.analysis.counts import ProCounts
from tracker.analysis.significance import fisher_p_value, holm


def compare_groups(groups, whole=None):
    return compare_factors([Factor("Grip", groups, whole)])


def group(rolls, on_axis):
    return GroupCounts(ProCounts(rolls, on_axis, on_axis // 4, on_axis // 4), rolls, rolls // 6)


@pytest.mark.parametrize(
    "table",
    [
        (1, 1, 0, 1),
        (0, 9, 0, 5),
        (57, 100, 40, 100),
        (3, 10, 900, 10**7),
        (502_000, 10**6, 500_000, 10**6),
    ],
)
def test_fishers_test_agrees_with_the_hypergeometric_distribution(table):
    count, trials, other_count, other_trials = table
    chance = hypergeom(trials + other_trials, count + other_count, trials)
    expected = min(1, 2 * chance.cdf(count), 2 * chance.sf(count - 1))
    assert fisher_p_value(*table) == pytest.approx(expected, rel=1e-4, abs=0)


def test_holms_correction_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_a_real_difference_between_two_groups_is_found_and_counted_once():
    result = compare_groups([("ice tong", group(1000, 560)), ("stacked", group(1000, 444))])
    assert result.comparisons == 4
    for each in result.factors[0].groups:
        assert [rate.differs for rate in each.rates] == [True, False, False, False]
    assert "“ice tong” does better, with 56.0% on axis against 44.4%" in result.headline


def test_a_difference_that_one_test_would_find_is_not_enough_among_many():
    groups = [("lucky", group(500, 250)), *((str(n), group(500, 222)) for n in range(9))]
    assert fisher_p_value(250, 500, 9 * 222, 4500) < 0.05
    result = compare_groups(groups)
    assert result.comparisons == 40
    assert result.headline.startswith("No difference")


def test_random_groups_seldom_show_any_difference():
    rng = np.random.default_rng(5)

    def shows_a_difference():
        groups = []
        for _, zero, single, double in rng.multinomial(
            360, np.array([20, 4, 8, 4]) / 36, 4
        ).tolist():
            counts = ProCounts(360, zero + single + double, zero, double)
            groups.append(("grip", GroupCounts(counts, 360, int(rng.binomial(360, 1 / 6)))))
        (compared,) = compare_groups(groups).factors
        return any(rate.differs for each in compared.groups for rate in each.rates)

    assert np.mean([shows_a_difference() for _ in range(300)]) <= 0.06


def test_overlapping_tags_are_each_compared_with_the_rest_of_the_whole():
    tags = [("tired", group(100, 40)), ("late", group(150, 60))]
    result = compare_groups(tags, whole=group(200, 100))
    assert [each.rates[0].others for each in result.factors[0].groups] == [0.6, 0.8]


@pytest.mark.parametrize("sizes", [[], [100], [100, 0]])
def test_one_group_with_rolls_is_nothing_to_compare(sizes):
    result = compare_groups([("grip", group(size, size // 2)) for size in sizes])
    assert result.headline.startswith("Nothing to compare")


def test_one_correction_covers_every_factor():
    grips = Factor("Grip", [("lucky", group(500, 265)), ("plain", group(500, 222))])
    level = Factor("Table", [("home", group(500, 244)), ("club", group(500, 243))])
    alone, among_many = compare_factors([grips]), compare_factors([grips, *[level] * 4])
    lucky = [each.factors[0].groups[0].rates[0] for each in (alone, among_many)]
    exact = 2 * hypergeom(1000, 487, 500).sf(264)
    assert [each.p_value for each in lucky] == pytest.approx([4 * exact, 20 * exact])
    assert [each.better for each in lucky] == [True, None]
