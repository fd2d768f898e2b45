from collections import Counter

import numpy as np
import pytest

from simulation.craps.dice_sets import HARDWAY, RESULTS
from tracker.analysis.counts import ProCounts
from tracker.analysis.fairness import check_fairness


def throw_controls(rng, rolls, die):
    chances = np.outer(die, die).ravel()
    faces = dict(
        zip(RESULTS, rng.multinomial(rolls, chances / chances.sum()).tolist(), strict=True)
    )
    classes = Counter()
    for result, count in faces.items():
        classes[HARDWAY.classify(*result)] += count
    on_axis = rolls - classes["one_off"] - classes["both_off"]
    counts = ProCounts(rolls, on_axis, classes["zero_pitch"], classes["double_pitch"])
    return check_fairness(rolls, sum(faces[face, 7 - face] for face in range(1, 7)), faces, counts)


@pytest.mark.parametrize("rolls", [12, 600])
def test_fair_dice_fail_at_most_once_in_a_hundred(rolls):
    rng = np.random.default_rng(3)
    assert np.mean([throw_controls(rng, rolls, [1] * 6).failed for _ in range(1000)]) <= 0.012


def test_dice_that_avoid_one_axis_are_caught_and_the_flaw_is_named():
    result = throw_controls(np.random.default_rng(4), 5000, [0.8, 1, 1, 1, 1, 0.8])
    assert result.failed
    assert result.checks[0].label in ("Faces 1 and 6", "On axis")
    assert "may be unfair" in result.headline


def test_controls_kept_only_as_totals_are_tested_for_sevens():
    (check,) = check_fairness(60, 0, {}, ProCounts()).checks
    assert check.p_value == pytest.approx(2 * (5 / 6) ** 60)


def test_few_or_no_control_rolls_do_not_vouch_for_the_dice():
    nothing = check_fairness(0, 0, {}, ProCounts())
    assert not nothing.failed
    assert nothing.headline.startswith("No control rolls yet")
    assert "only a gross flaw" in check_fairness(36, 6, {}, ProCounts()).headline
