import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.baccarat.roads import draw_roads, parse_results
from simulation.errors import InputError


def roads(text):
    return draw_roads(parse_results(text))


def places(cells):
    return [(cell.column, cell.row) for cell in cells]


@pytest.mark.parametrize(
    ("results", "runs"),
    [("BTB", (2,)), ("PBTTP", (1, 1, 1)), ("ttb, b p", (2, 1)), ("TT", ()), ("BB?B", (2, 1))],
)
def test_the_big_road_starts_a_column_when_the_winner_changes(results, runs):
    assert roads(results).big_road == runs


@pytest.mark.parametrize(("results", "eye"), [("BP", ""), ("BPP", "B"), ("BPPPP", "BRR")])
def test_the_big_eye_boy_starts_at_the_second_row_of_the_second_column(results, eye):
    assert roads(results).big_eye_boy == eye


def test_the_derived_roads_look_back_one_two_and_three_columns():
    drawn = roads("BB P BB PPP B P")
    assert (drawn.big_eye_boy, drawn.small_road, drawn.cockroach_pig) == (
        "BBBRBBB",
        "RRBRBB",
        "RBBR",
    )


def test_a_tie_marks_the_cell_before_it_and_leading_ties_mark_the_first():
    cells = roads("TTBTPPTT").grids.big_road
    assert [(cell.mark, cell.hand, cell.ties) for cell in cells] == [
        ("banker", 2, 3),
        ("player", 4, 0),
        ("player", 5, 2),
    ]


def test_ties_alone_are_still_shown():
    assert [(cell.mark, cell.ties) for cell in roads("TT").grids.big_road] == [("tie", 2)]


def test_the_bead_plate_fills_columns_of_six():
    beads = roads("BPTBPT?B").grids.bead_plate
    assert places(beads[4:]) == [(0, 4), (0, 5), (1, 0), (1, 1)]
    assert [bead.mark for bead in beads[5:]] == ["tie", None, "banker"]


def test_a_long_run_turns_right_at_the_floor_or_at_another_run():
    cells = roads("B" * 8 + "P" * 7 + "B").grids.big_road
    assert places(cells[5:8]) == [(0, 5), (1, 5), (2, 5)]
    assert places(cells[12:]) == [(1, 4), (2, 4), (3, 4), (2, 0)]


def test_a_run_that_turns_in_the_top_row_pushes_the_next_one_along():
    cells = roads("".join(side * 12 for side in "BPBPB") + "PPPB").grids.big_road
    assert places(cells[-4:]) == [(5, 0), (6, 0), (7, 0), (8, 0)]


def test_the_derived_roads_start_afresh_after_a_gap():
    drawn = roads("BPPP??PBB")
    assert drawn.big_eye_boy == "BRB"
    assert [cell.hand for cell in drawn.grids.big_road if cell.after_gap] == [6]


@given(st.lists(st.tuples(st.sampled_from("BPT?"), st.integers(1, 15)), max_size=20))
def test_no_mark_is_lost_or_leaves_the_board(runs):
    text = "".join(letter * length for letter, length in runs)
    cells = roads(text).grids.big_road
    assert sum(cell.mark != "tie" for cell in cells) == text.count("B") + text.count("P")
    assert sum(cell.ties for cell in cells) == text.count("T")
    assert all(0 <= cell.row < 6 for cell in cells)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("BPX", "Result 3 is 'X'"), ("B" * 10_001, "limit")],
    ids=["letter", "length"],
)
def test_bad_results_are_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_results(text)
