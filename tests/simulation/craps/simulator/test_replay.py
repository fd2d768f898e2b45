"""The rules of the table, each on rolls short enough to work out by hand."""

import pytest

from simulation.craps.simulator import plan
from simulation.craps.simulator.replay import replay
from simulation.craps.simulator.scenario import Scenario, built_in
from simulation.errors import InputError
from simulation.validation import validated


def bet(name, amount=10, **more):
    return {"bet": name, "amount": amount, **more}


def play(rolls, *bets, **parts):
    return replay(validated(Scenario, {"bets": bets, **parts}), rolls)


def results(row):
    return {each.bet: (each.action, each.profit / 100) for each in row.results}


def on_table(played):
    return [row.on_table / 100 for row in played.ledger]


def won(played):
    return [sum(each.profit for each in row.results) / 100 for row in played.ledger]


@pytest.mark.parametrize(("barred", "other"), [(12, 2), (2, 12)])
def test_dont_pass_pushes_on_the_barred_number_and_wins_on_the_other(barred, other):
    ledger = play([barred, other], bet("dont-pass"), table={"barred": barred}).ledger
    assert [results(row) for row in ledger] == [
        {"Don't pass": ("pushed", 0)},
        {"Don't pass": ("won", 10)},
    ]


def test_a_come_out_seven_takes_a_come_bet_pays_a_dont_come_and_leaves_place_bets_alone():
    bets = (bet("come", odds=2, at_most=1), bet("dont-come", odds=2, at_most=1), bet("place-8", 12))
    last = play([6, 4, 6, 7], *bets).ledger[-1]
    assert last.point is None
    assert results(last) == {
        "Come on 4": ("lost", -10),
        "Come odds on 4": ("returned", 0),
        "Don't come on 4": ("won", 10),
        "Don't come odds on 4": ("won", 20),
    }
    assert (last.on_table, last.profit) == (1200, 2000)


def test_the_table_decides_what_works_on_the_come_out():
    table = {"works_on_come_out": {"come_odds": True, "place": True, "hardways": False}}
    bets = (bet("come", odds=2, at_most=1), bet("place-8", 12), bet("hard-10", 1))
    assert results(play([6, 4, 6, 7], *bets, table=table).ledger[-1]) == {
        "Come on 4": ("lost", -10),
        "Come odds on 4": ("lost", -20),
        "Place 8": ("lost", -12),
    }


def test_three_dollars_cannot_make_a_five_dollar_bet():
    played = play([7, 7], bet("pass", 5), visit={"bankroll": 3})
    assert (played.rolls, played.ending, played.tally.sum()) == (0, plan.RUINED, 0)
    assert play([7, 7], bet("pass", 5), visit={"bankroll": 5}).ledger[-1].cash == 1500


def test_a_bet_that_cannot_be_afforded_is_passed_over_for_a_later_one():
    played = play([4, 2], bet("pass", odds=3), bet("place-6", 12), visit={"bankroll": 25})
    assert [each.bet for each in played.ledger[1].bets] == ["Place 6"]
    assert played.ledger[1].cash == 300


def test_ten_dollars_on_the_four_wins_eighteen_placed_and_twenty_as_odds():
    paid = results(play([4, 4], bet("pass", odds=1), bet("place-4")).ledger[1])
    assert (paid["Place 4"], paid["Pass odds on 4"]) == (("won", 18), ("won", 20))


@pytest.mark.parametrize(("chip", "paid"), [(1, 5), (0.25, 5.75), (0.01, 5.83)])
def test_five_dollars_placed_on_the_six_wins_whole_chips(chip, paid):
    assert won(play([4, 6], bet("place-6", 5), table={"chip": chip})) == [0, paid]


@pytest.mark.parametrize(
    ("name", "amount", "on_win", "roll", "profit"),
    [
        ("buy-4", 20, False, 4, 39),
        ("buy-4", 20, False, 7, -21),
        ("buy-4", 20, True, 4, 39),
        ("buy-4", 20, True, 7, -20),
        ("buy-4", 5, False, 7, -6),
        ("buy-4", 30, False, 7, -32),
        ("lay-4", 40, False, 7, 19),
        ("lay-4", 40, False, 4, -41),
        ("lay-4", 40, True, 4, -40),
    ],
)
def test_commission_is_paid_up_front_or_on_a_win(name, amount, on_win, roll, profit):
    played = play([6, roll], bet(name, amount), table={"commission_on_win": on_win})
    assert played.ledger[-1].profit == profit * 100


def test_commission_comes_back_with_a_bet_that_is_taken_down():
    played = play([6, 6, 2], bet("buy-4", 20, when="point"))
    assert (on_table(played), played.ledger[-1].profit) == ([0, 21, 0], 0)


def test_a_come_bet_is_paid_before_the_next_takes_its_number():
    played = play([4, 6, 6, 6], bet("come", odds=1))
    assert (won(played), on_table(played)) == ([0, 0, 22, 22], [0, 10, 10, 10])


def test_no_more_come_bets_are_made_than_the_system_allows():
    assert on_table(play([4, 5, 6, 8, 9], bet("come", at_most=2))) == [0, 10, 20, 20, 20]


def test_a_press_follows_wins_and_starts_again_after_a_loss():
    played = play([4, 6, 6, 6, 6, 7, 4, 6], bet("place-6", [6, 12, 24]))
    assert won(played) == [0, 7, 14, 28, 28, -24, 0, 7]
    assert [each.action for each in played.ledger[2].bets] == ["pressed"]


def test_the_regression_cuts_both_bets_after_a_hit_and_is_down_until_the_next_hand():
    played = replay(built_in("regression"), [4, 6, 8, 6, 8, 7, 4, 8])
    assert won(played) == [0, 35, 14, 14, 0, 0, 0, 35]
    assert on_table(played) == [0, 60, 24, 24, 0, 0, 0, 60]


def test_martingale_doubles_until_a_win_or_the_table_maximum():
    assert won(replay(built_in("martingale"), [2, 4, 7, 11, 7])) == [-10, 0, -20, 40, 10]
    assert won(replay(built_in("martingale"), [2] * 10))[-2:] == [-2560, -10]


@pytest.mark.parametrize(("move", "last"), [("back", 30), ("back-two", 20), ("stay", 50)])
def test_a_progression_can_step_back_after_a_win(move, last):
    rule = bet("field", [10, 20, 30, 50], on_loss="next", on_win=move)
    assert won(play([5, 5, 5, 3, 3], rule)) == [-10, -20, -30, 50, last]


def test_a_push_leaves_a_progression_where_it_was():
    assert won(play([7, 12, 3], bet("dont-pass", [10, 20], on_loss="next"))) == [-10, 0, 20]


def test_a_progression_can_start_again_with_each_hand():
    rule = bet("pass", [10, 20, 40], on_loss="next", on_new_hand="first")
    assert won(play([2, 4, 7, 7], rule)) == [-10, 0, -20, 10]


def test_waiting_counts_the_rolls_of_each_hand():
    assert won(play([4, 3, 3, 7, 3, 3, 3], bet("field", wait_rolls=2))) == [0, 0, 10, -10, 0, 0, 10]


def test_a_bet_can_skip_the_point_or_be_up_only_on_the_come_out():
    assert won(play([6, 6, 4, 6], bet("place-6", 12, skip_point=True))) == [0, 0, 0, 14]
    assert won(play([3, 4, 3], bet("any-craps", 1, when="come-out"))) == [7, -1, 0]


def test_shooters_take_their_turns_with_their_own_bets():
    shooters = [{"name": "A", "turns": 2}, {"name": "B"}, {"name": "C", "sit_out": True}]
    bets = (bet("pass", shooters=["A"]), bet("dont-pass", 25, shooters=["B"]), bet("any-seven", 1))
    played = play([4, 7] * 5, *bets, shooters=shooters)
    assert [row.shooter for row in played.ledger[::2]] == ["A", "A", "B", "C", "A"]
    assert won(played)[1::2] == [-6, -6, 29, 0, -6]


def test_one_shooter_can_throw_every_roll():
    shooters = [{"name": "A"}, {"name": "B"}]
    scenario = validated(Scenario, {"shooters": shooters, "bets": [bet("pass", shooters=["B"])]})
    assert won(replay(scenario, [4, 7, 4, 7], "B")) == [0, -10, 0, -10]
    with pytest.raises(InputError, match="no shooter called 'Z', only A, B"):
        replay(scenario, [7], "Z")


def test_at_the_win_goal_bets_come_down_and_the_line_is_seen_out():
    visit = {"bankroll": 100, "win_goal": 14}
    played = play([4, 6, 6, 7, 7], bet("pass"), bet("place-6", 12), visit=visit)
    assert (won(played), played.ending, played.drawdown) == ([0, 14, 0, -10], plan.WIN_GOAL, 1000)


def test_play_ends_at_the_stop_loss():
    played = play([2, 2, 2, 7], bet("pass"), visit={"bankroll": 100, "stop_loss": 20})
    assert (played.rolls, played.ending) == (2, plan.STOP_LOSS)


def test_a_hardway_needs_both_faces_of_its_own_number_only():
    assert won(play([8, (3, 3), (2, 4)], bet("hard-6", 1))) == [0, 9, -1]
    with pytest.raises(InputError, match="Roll 2 is known only as a total of 6"):
        play([8, 6], bet("hard-6", 1))


@pytest.mark.parametrize("roll", [1, 13, (0, 3), (7, 1)])
def test_an_impossible_roll_is_refused(roll):
    with pytest.raises(InputError, match="two dice cannot show"):
        play([7, roll], bet("pass"))
