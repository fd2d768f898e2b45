from collections import Counter
from itertools import product

import pytest

from simulation.streaks.craps_hand import hand_chance, mean_hand_length


def test_the_record_hand_of_154_rolls_is_1_in_5_59_billion():
    assert 1 / hand_chance(154) == pytest.approx(5.59e9, abs=0.005e9)


def test_the_mean_hand_is_the_published_fraction():
    assert mean_hand_length() == pytest.approx(1671 / 196)


def test_short_hands_match_playing_out_every_roll():
    ways_by_point = Counter({None: 1})
    for rolls in range(1, 12):
        assert hand_chance(rolls) == pytest.approx(ways_by_point.total() / 36 ** (rolls - 1))
        before, ways_by_point = ways_by_point, Counter()
        for point, left, right in product(before, range(1, 7), range(1, 7)):
            total = left + right
            if point is None:
                ways_by_point[total if total in (4, 5, 6, 8, 9, 10) else None] += before[point]
            elif total != 7:
                ways_by_point[None if total == point else point] += before[point]


def test_an_absurd_hand_has_no_chance_that_a_float_can_hold():
    assert hand_chance(10**15) == 0
