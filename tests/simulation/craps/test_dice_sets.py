from collections import Counter

import pytest

from simulation.craps.dice_sets import (
    ALL_SETS,
    HARDWAY,
    NAMED_SETS,
    RESULTS,
    Die,
    ResultClass,
    parse_dice_set,
)
from simulation.errors import InputError


def results_in(dice_set, *classes):
    return {result for result in RESULTS if dice_set.classify(*result) in classes}


def test_each_of_the_576_sets_divides_the_results_alike():
    assert len(set(ALL_SETS)) == 576
    for dice_set in ALL_SETS:
        assert Counter(dice_set.classify(*result) for result in RESULTS) == {
            "zero_pitch": 4, "single_pitch": 8, "double_pitch": 4, "one_off": 16, "both_off": 4,
        }  # fmt: skip


@pytest.mark.parametrize(
    ("name", "code", "axes", "sevens"),
    [
        ("hardway", "24/24", [{1, 6}, {1, 6}], 4),
        ("all-sevens", "42/35", [{1, 6}, {1, 6}], 4),
        ("3v", "35/31", [{1, 6}, {2, 5}], 2),
        ("2v", "23/21", [{1, 6}, {3, 4}], 2),
        ("crossed-sixes", "65/64", [{3, 4}, {2, 5}], 2),
        ("straight-sixes", "65/65", [{3, 4}, {3, 4}], 4),
        ("parallel-sixes", "63/63", [{2, 5}, {2, 5}], 4),
    ],
)
def test_a_named_set_has_its_axes_and_on_axis_sevens(name, code, axes, sevens):
    dice_set = parse_dice_set(name)
    assert (str(dice_set), parse_dice_set(code).name) == (code, name)
    assert [set(dice_set.left.axis), set(dice_set.right.axis)] == axes
    on_axis = results_in(dice_set, "zero_pitch", "single_pitch", "double_pitch")
    assert sum(left + right == 7 for left, right in on_axis) == sevens


def test_casino_dice_are_right_handed():
    assert Die(2, 4).axis == (1, 6)
    assert Die(4, 2).axis == (6, 1)


def test_hardway_has_doubles_at_zero_pitch_and_sevens_at_double_pitch():
    assert results_in(HARDWAY, ResultClass.ZERO_PITCH) == {(2, 2), (3, 3), (4, 4), (5, 5)}
    assert results_in(HARDWAY, ResultClass.DOUBLE_PITCH) == {(2, 5), (5, 2), (3, 4), (4, 3)}


def test_3v_needs_the_dice_told_apart_and_hardway_does_not():
    assert NAMED_SETS["3v"].needs_dice_told_apart
    assert not HARDWAY.needs_dice_told_apart


@pytest.mark.parametrize("text", ["T3F5/T3F1", " 35 / 31 ", "3-V"])
def test_a_set_is_read_as_people_write_it(text):
    assert str(parse_dice_set(text)) == "35/31"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("22/44", "24/24"), ("25/24", "opposite"), ("07/24", "1 to 6"), ("lucky", "hardway")],
)
def test_an_impossible_set_is_refused_with_the_reason(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_dice_set(text)
