import numpy as np
import pytest

from simulation.craps.bets import BETS, Situation
from simulation.craps.dice_sets import ALL_SETS, HARDWAY, NAMED_SETS
from simulation.craps.edges import Wager, exact_outcomes, outcomes, same_set
from simulation.craps.optimizer import best_sets, rank_sets
from simulation.craps.shooters import RESULT_TOTALS, ProShooter
from simulation.craps.table_rules import NO_ODDS, Odds

SKILLED = ProShooter(0.57, 23 / 57, 6 / 57)
SHOOTERS = [SKILLED, ProShooter(0.52), ProShooter(0.3, 0.1, 0.6), ProShooter(1, 1, 0)]
PASS = Wager(BETS["pass"])


def chances_with_every_set(shooter):
    return np.array([shooter.chances(Situation.COME_OUT, each) for each in ALL_SETS])


def one_for_each_distribution(chances):
    totals = chances @ (RESULT_TOTALS[:, None] == np.arange(2, 13))
    return chances[np.unique(totals.round(12), axis=0, return_index=True)[1]]


def test_the_576_sets_give_45_distributions_of_totals():
    assert len(one_for_each_distribution(chances_with_every_set(SKILLED))) == 45


@pytest.mark.parametrize(
    ("shooter", "name", "odds"),
    [
        (SHOOTERS[0], "pass", Odds(3, 4, 5)),
        (SHOOTERS[1], "pass", NO_ODDS),
        (SHOOTERS[2], "dont-pass", Odds(2, 2, 2)),
        (SHOOTERS[3], "dont-come", NO_ODDS),
    ],
)
def test_no_combination_of_four_sets_beats_the_best(shooter, name, odds):
    wager = Wager(BETS[name], odds=odds)
    each = one_for_each_distribution(chances_with_every_set(shooter))
    points = (each[:, None, None], each[None, :, None], each[None, None, :])
    profits = [
        outcomes(wager, dict(zip(Situation, (come_out, *points), strict=True))).profit_per_bet
        for come_out in each
    ]
    best = exact_outcomes(wager, shooter, best_sets(wager, shooter))
    assert best.profit_per_bet == pytest.approx(np.nanmax(profits), abs=1e-12)


@pytest.mark.parametrize("shooter", SHOOTERS)
def test_no_set_beats_the_best_for_any_other_bet(shooter):
    chances = dict.fromkeys(Situation, chances_with_every_set(shooter))
    for wager in (Wager(bet) for bet in BETS.values() if not bet.is_line):
        best = exact_outcomes(wager, shooter, best_sets(wager, shooter)).profit_per_bet
        assert best == pytest.approx(np.nanmax(outcomes(wager, chances).profit_per_bet))


@pytest.mark.parametrize("situation", Situation)
def test_the_ranking_has_every_set_once_with_what_it_gives_up(situation):
    best = best_sets(PASS, SKILLED)
    most = exact_outcomes(PASS, SKILLED, best).profit_per_bet
    ranking = rank_sets(PASS, SKILLED, situation)
    assert ranking[0].sets[0] == best[situation]
    assert sorted(each for tie in ranking for each in tie.sets) == sorted(ALL_SETS)
    assert np.diff([tie.shortfall for tie in ranking]).min() > 0
    for tie in ranking:
        for dice_set in tie.sets:
            profit = exact_outcomes(PASS, SKILLED, best | {situation: dice_set}).profit_per_bet
            assert most - profit == pytest.approx(tie.shortfall, abs=1e-12)


def test_a_named_set_leads_its_equals():
    assert best_sets(Wager(BETS["place-6"]), SKILLED) == same_set(NAMED_SETS["3v"])
    assert best_sets(PASS, ProShooter()) == same_set(HARDWAY)


def test_the_come_out_set_is_chosen_for_the_point_sets_that_are_kept():
    points = dict.fromkeys(list(Situation)[1:], NAMED_SETS["all-sevens"])
    chosen = best_sets(PASS, SKILLED, points)
    assert chosen | points == chosen
    profits = [
        exact_outcomes(PASS, SKILLED, points | {Situation.COME_OUT: each}).profit_per_bet
        for each in ALL_SETS
    ]
    assert exact_outcomes(PASS, SKILLED, chosen).profit_per_bet == pytest.approx(max(profits))


def test_sets_that_never_resolve_rank_last():
    last = rank_sets(Wager(BETS["place-5"]), ProShooter(1, 1, 0), Situation.POINT_5_9)[-1]
    assert last.shortfall is None
    assert HARDWAY in last.sets
