import numpy as np
import pytest
from scipy import stats

from tracker.analysis.trend import find_trend


def on_axis_trend(hits, sizes):
    counts, trials = (np.zeros((len(hits), 4), dtype=np.int64) for _ in range(2))
    counts[:, 0], trials[:, 0] = hits, sizes
    return find_trend(counts, trials)


def test_a_steady_rise_is_tested_against_the_luck_of_the_dice():
    trend = on_axis_trend([400, 425, 450, 475, 500], 1000)
    # Cochran and Armitage's statistic, with the sessions scored -2 to 2.
    z = (-2 * 400 - 425 + 475 + 2 * 500) / (0.45 * 0.55 * 1000 * 10) ** 0.5
    (rate,) = trend.rates
    assert rate.p_value == pytest.approx(2 * stats.t.sf(z, 3))
    assert trend.headline == (
        "You seem to be improving: over 5 sessions, on axis went from about 40% to 50%."
    )


def test_scattered_sessions_are_tested_against_their_own_scatter():
    hits = [450, 430, 600, 300, 620, 350, 480, 500]
    line = stats.linregress(np.linspace(0, 1, 8), np.divide(hits, 1000))
    (rate,) = on_axis_trend(hits, 1000).rates
    assert (rate.change, rate.p_value) == pytest.approx((line.slope, line.pvalue))
    assert rate.high == pytest.approx(line.slope + stats.t.ppf(0.975, 6) * line.stderr)
    assert rate.better is None


@pytest.mark.parametrize("nightly_swing", [0, 0.06])
def test_good_and_bad_nights_of_any_length_seldom_make_a_trend(nightly_swing):
    random = np.random.default_rng(8)

    def finds_one():
        sizes = random.choice([30, 100, 600], 15)
        hits = random.binomial(sizes, random.normal(0.45, nightly_swing, 15))
        return on_axis_trend(hits, sizes).rates[0].better is not None

    assert np.mean([finds_one() for _ in range(600)]) <= 0.06


def test_more_sevens_are_worse_and_make_a_mixed_answer_beside_more_on_axis():
    rising = np.arange(8) * 30
    counts = np.column_stack((400 + rising, [100] * 8, [100] * 8, 120 + rising))
    trials = np.tile([1000, 400, 400, 1000], (8, 1))
    trend = find_trend(counts, trials)
    assert [each.better for each in trend.rates] == [True, None, None, False]
    assert trend.headline.startswith("Mixed")
    assert "slipping" in on_axis_trend(610 - rising, 1000).headline


@pytest.mark.parametrize("hits", [[], [10, 40, 70, 100], [0] * 9, [100] * 9, [0, 0, 1, 2, 5]])
def test_few_sessions_or_rolls_that_hardly_vary_give_no_trend(hits):
    trend = on_axis_trend(hits, 100)
    assert trend.rates == ()
    assert trend.headline.startswith("Too early")
