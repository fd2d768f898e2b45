import itertools
import math
import statistics
from fractions import Fraction

import numpy as np
import pytest
from numpy.random import SeedSequence

from simulation.baccarat.rules import Outcome
from simulation.baccarat.systems import LoggedShoe, Staking, System, SystemsSettings
from simulation.baccarat.systems_kernel import deal_systems, replay_systems
from simulation.baccarat.systems_tally import tally_visits
from simulation.errors import InputError
from simulation.run_settings import RunOptions
from simulation.validation import validated
from tests.simulation.baccarat.dealt_shoes import dealt_shoes

LETTERS = {"B": Outcome.BANKER, "P": Outcome.PLAYER, "T": Outcome.TIE, "D": Outcome.DRAGON7}


def side_to_back(system, winners, after):
    if system is System.FOLLOW:
        return winners[-1] if winners else None
    if system is System.AGAINST:
        if len(winners) < after or len(set(winners[-after:])) > 1:
            return None
        return "player" if winners[-1] == "banker" else "banker"
    return "banker" if system is System.FLAT_BANKER else "player"


def visit_by_the_book(system, shoes, staking):
    """Profit, stakes, and whether it ended in ruin."""
    stake, profit, stakes = staking.bet, 0, []
    for outcomes, ez in shoes:
        winners = []
        for hand in outcomes:
            if hand is None:
                winners = []
                continue
            if side := side_to_back(system, winners, staking.after):
                stakes.append(stake)
                if hand.winner == side and not (ez and hand is Outcome.DRAGON7):
                    commission = Fraction(1, 20) if side == "banker" and not ez else 0
                    profit += math.floor(stake * (1 - commission))
                    stake = staking.bet
                elif hand.winner not in (side, "tie"):
                    profit -= stake
                    if system is System.MARTINGALE:
                        stake = min(2 * stake, staking.limit)
                if staking.bankroll + profit < stake:
                    return profit, stakes, True
            if hand is not Outcome.TIE:
                winners.append(hand.winner)
    return profit, stakes, False


def assert_by_the_book(tally, shoes, staking):
    size = staking.visit_shoes
    visits = [shoes[first : first + size] for first in range(0, len(shoes), size)]
    assert tally.shoes == len(shoes)
    assert tally.hands == sum(hand is not None for shoe in shoes for hand in shoe.outcomes)
    for system, got in zip(System, tally.by_system, strict=True):
        played = [visit_by_the_book(system, visit, staking) for visit in visits]
        profits, stakes, ruins = zip(*played, strict=True)
        assert (got.visits, got.profit, got.ruined) == (len(visits), sum(profits), sum(ruins))
        assert (got.bets, got.staked) == (sum(map(len, stakes)), sum(map(sum, stakes)))
        assert (got.worst, got.best) == (min(profits), max(profits))
        assert got.ahead == sum(profit > 0 for profit in profits)
        assert got.profit_sd == pytest.approx(statistics.stdev(profits))


def replay(*shoes, ez=False, **staking):
    logged = [LoggedShoe([LETTERS.get(letter) for letter in shoe], ez) for shoe in shoes]
    return dict(zip(System, replay_systems(logged, Staking(**staking), 8).by_system, strict=True))


@pytest.mark.parametrize(
    "staking", [{}, {"bet": 1_233, "limit": 5_000, "bankroll": 9_000, "after": 2, "visit_shoes": 3}]
)
def test_dealt_shoes_are_bet_as_a_readable_player_would_bet_them(staking):
    settings = SystemsSettings(shoes=72, **staking)
    shoes = [LoggedShoe(each) for each in dealt_shoes(settings, 72, SeedSequence(5, spawn_key=[0]))]
    tally = deal_systems(settings, RunOptions(seed=5)).tally
    assert_by_the_book(tally, shoes, settings)
    assert tally == replay_systems(shoes, settings, settings.decks)


@pytest.mark.parametrize("ez", [False, True])
def test_every_short_shoe_with_gaps_and_dragons_is_bet_by_the_book(ez):
    hands = [*LETTERS.values(), None]
    shoes = [LoggedShoe(each, ez) for each in itertools.product(hands, repeat=5)]
    staking = Staking(bet=110, limit=300, bankroll=600, after=2, visit_shoes=2)
    assert_by_the_book(replay_systems(shoes, staking, 8), shoes, staking)


def test_a_worked_shoe():
    by_system = replay("BBTBPP", bet=1_000, limit=3_000, after=2)
    assert {system: (each.profit, each.staked) for system, each in by_system.items()} == {
        System.FLAT_BANKER: (3 * 950 - 2_000, 6_000),
        System.FOLLOW: (2 * 950 - 1_000 + 1_000, 5_000),
        System.AGAINST: (-1_000 + 1_000, 3_000),
        System.MARTINGALE: (-1_000 - 2_000 - 3_000 + 3_000 + 1_000, 13_000),
    }


@pytest.mark.parametrize("shoes", [["BB?BP"], ["BB", "BP"]])
def test_no_run_crosses_a_gap_or_the_end_of_a_shoe(shoes):
    assert replay(*shoes, after=3)[System.AGAINST].bets == 0
    assert replay("BBBP", after=3)[System.AGAINST].bets == 1


def test_losing_the_last_hand_of_a_visit_can_be_ruin():
    assert replay("PP", bet=100, bankroll=200)[System.FLAT_BANKER].ruined == 1


def test_the_expected_profit_is_the_published_edge_of_each_stake():
    def expected(system, **rules):
        tally = replay("BPT", **rules)[system]
        return tally.expected / tally.staked

    assert expected(System.FLAT_BANKER) == pytest.approx(-0.010579, abs=1e-6)
    assert expected(System.FLAT_BANKER, ez=True) == pytest.approx(-0.010183, abs=1e-6)
    assert expected(System.MARTINGALE) == pytest.approx(-0.012351, abs=1e-6)


def test_a_martingale_that_has_always_won_is_not_shown_to_have_an_edge():
    tally = replay(*["BBP"] * 5, "BBBBBBBP", limit=10**6, bankroll=10**7, visit_shoes=1)
    martingale = tally[System.MARTINGALE]
    assert (martingale.ahead, martingale.profit_sd) == (6, 0)
    assert martingale.profit / martingale.staked < martingale.edge_error


def test_whole_visits_set_the_error_when_they_differ_more_than_chance_allows():
    flat = replay("B" * 20, "P" * 20, visit_shoes=1)[System.FLAT_BANKER]
    assert flat.edge_error == pytest.approx(statistics.stdev([0.95, -1]) / math.sqrt(2))


def test_tallies_add_up_and_percentiles_never_flatter():
    counted = np.ones((1000, 4), np.int64)
    profits = counted[:, 0] = np.random.default_rng(1).integers(-(10**6), 10**7, 1000)
    by_chance = np.zeros((1000, 2))
    tally = tally_visits(counted[:300], by_chance[:300]) + tally_visits(
        counted[300:], by_chance[300:]
    )
    exact = np.sort(profits)[[0, *range(9, 1000, 10)]]
    assert tally.percentiles == pytest.approx(exact, rel=0.01)
    assert (tally.percentiles <= exact).all()
    assert (tally.worst, tally.best, tally.profit) == (exact[0], exact[-1], profits.sum())


def test_the_largest_stakes_and_payouts_do_not_overflow():
    most = {"bet": 10**8, "limit": 10**8, "bankroll": 10**8}
    tally = replay("B" * 1000, payouts={"banker": 1000}, **most)[System.FLAT_BANKER]
    assert tally.profit == 10**14


def test_a_seed_gives_the_same_visits_with_any_number_of_workers():
    settings = SystemsSettings(shoes=70_001, decks=1)
    one, three = (deal_systems(settings, RunOptions(seed=9, workers=n)).tally for n in (1, 3))
    assert one.shoes == 70_004
    assert one == three


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"bet": 99}, r"bet: choose from \$1 to \$1,000,000"),
        ({"bankroll": 10**8 + 1}, "bankroll: choose"),
        ({"bet": 60_000}, "above the table limit"),
        ({"bankroll": 2_000}, "cannot cover one bet"),
        ({"after": 0}, "after"),
        ({"visit_shoes": 1001}, "visit_shoes"),
    ],
)
def test_impossible_staking_is_refused(asked, reason):
    with pytest.raises(InputError, match=reason):
        validated(Staking, asked)
