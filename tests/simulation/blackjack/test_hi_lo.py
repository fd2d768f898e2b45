from fractions import Fraction

import pytest

from simulation.blackjack.hi_lo import Rounding, index_rule, running_count


def test_each_card_has_its_hi_lo_tag():
    assert [running_count([value]) for value in range(1, 11)] == [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]


@pytest.mark.parametrize(
    ("count", "floored_rounded_truncated"),
    [("-1/8", [-1, 0, 0]), ("-1/2", [-1, -1, 0]), ("5/2", [2, 3, 2]), ("0", [0, 0, 0])],
)
def test_the_three_roundings_differ_as_they_should(count, floored_rounded_truncated):
    assert [rounding.whole(Fraction(count)) for rounding in Rounding] == floored_rounded_truncated


@pytest.mark.parametrize(("hand", "up"), [((1, 5), 10), ((10, 6), 9), ((10, 4), 10), ((10, 5), 10)])
def test_other_hands_have_no_index_and_nor_has_15_without_surrender(hand, up):
    assert index_rule(hand, up, may_surrender=False) is None
