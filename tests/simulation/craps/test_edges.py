import numpy as np
import pytest

from simulation.craps.bets import BETS, Situation
from simulation.craps.break_even import break_even_on_axis, break_even_srr
from simulation.craps.dice_sets import ALL_SETS, HARDWAY, NAMED_SETS, RESULTS, parse_dice_set
from simulation.craps.edges import NeverResolvesError, Wager, exact_outcomes, same_set
from simulation.craps.kelly import kelly_stake
from simulation.craps.optimizer import best_sets
from simulation.craps.shooters import ProShooter, RandomShooter, SrrShooter
from simulation.craps.table_rules import TableRules, parse_odds
from simulation.errors import InputError

SKILLED = ProShooter(0.57, 23 / 57, 6 / 57)
PERFECT = ProShooter(1, 1, 0)


def wager(name, odds=0, **rules):
    return Wager(BETS[name], TableRules(**rules), parse_odds(odds))


@pytest.mark.parametrize(
    ("bet", "edge"),
    [
        (wager("pass"), -7 / 495),
        (wager("come"), -7 / 495),
        (wager("pass", "3-4-5"), -7 / 1870),
        (wager("dont-pass"), -3 / 220),
        (wager("dont-come", barred=2), -3 / 220),
        (wager("dont-pass", "3-4-5"), -3 / 1100),
        (wager("place-6"), -1 / 66),
        (wager("place-9"), -1 / 25),
        (wager("place-4"), -1 / 15),
        (wager("buy-5"), -1 / 21),
        (wager("buy-4", commission_on_win=True), -1 / 60),
        (wager("lay-4"), -1 / 41),
        (wager("lay-9"), -1 / 31),
        (wager("lay-6"), -1 / 25),
        (wager("lay-10", commission_on_win=True), -1 / 60),
        (wager("field"), -1 / 18),
        (wager("field", pays={"field_12": 3}), -1 / 36),
        (wager("hard-6"), -1 / 11),
        (wager("hard-4"), -1 / 9),
        (wager("any-craps"), -1 / 9),
        (wager("any-seven"), -1 / 6),
        (wager("two"), -5 / 36),
        (wager("twelve"), -5 / 36),
        (wager("three"), -1 / 9),
        (wager("eleven"), -1 / 9),
        (wager("horn"), -1 / 8),
        (wager("craps-and-eleven"), -1 / 9),
    ],
    ids=lambda value: getattr(value, "label", ""),
)
def test_a_random_shooter_has_the_known_edge(bet, edge):
    assert exact_outcomes(bet, RandomShooter()).edge == pytest.approx(edge, rel=1e-12)


def test_two_srrs_give_the_published_pass_line():
    result = exact_outcomes(wager("pass"), SrrShooter(6.5, come_out_srr=5.5))
    assert result.edge == pytest.approx(0.034341, abs=5e-7)
    assert result.rolls == pytest.approx(3.4293, abs=5e-5)


def test_an_srr_of_seven_gives_the_published_edges():
    assert exact_outcomes(wager("pass"), SrrShooter(7)).edge == pytest.approx(0.0175, abs=5e-5)
    assert exact_outcomes(wager("place-6"), SrrShooter(7)).edge == pytest.approx(1 / 12)


@pytest.mark.parametrize("name", ["place-6", "hard-8", "field", "come", "dont-come"])
def test_bets_made_while_a_point_is_on_take_the_point_srr(name):
    both = exact_outcomes(wager(name), SrrShooter(7, come_out_srr=4))
    assert both.edge == exact_outcomes(wager(name), SrrShooter(7)).edge


def markov_line(dont, multiples, barred, sets):
    """Profit, stake and rolls from a linear solve over the puck's states, sharing no code."""
    states = [0, 4, 5, 6, 8, 9, 10]
    share = {"zero_pitch": 23 / 4, "single_pitch": 28 / 8, "double_pitch": 6 / 4}
    moves, gains = np.zeros((7, 7)), np.zeros((7, 3))
    for row, (point, kind) in enumerate(zip(states, [0, 1, 2, 3, 3, 2, 1], strict=True)):
        multiple, fair = (0, *multiples)[kind], (0, 2, 1.5, 1.2)[kind]
        odds, odds_win = (multiple * fair, multiple) if dont else (multiple, multiple * fair)
        for left, right in RESULTS:
            chance = share.get(sets[kind].classify(left, right), 43 / 20) / 100
            total = left + right
            gains[row, 2] += chance
            if (point and total not in (point, 7)) or (not point and total in states):
                moves[row, states.index(point or total)] += chance
                continue
            won = (total == point if point else total in (7, 11)) != dont
            profit = 1 + odds_win if won else -1 - odds
            gains[row, :2] += chance * np.array(
                [0 if dont and total == barred else profit, 1 + odds]
            )
    return np.linalg.solve(np.eye(7) - moves, gains)[0]


@pytest.mark.parametrize("name", ["pass", "dont-pass", "come", "dont-come"])
@pytest.mark.parametrize(
    ("multiples", "barred"), [((0, 0, 0), 12), ((3, 4, 5), 2), ((9, 2, 1), 12)]
)
def test_line_bets_agree_with_a_markov_chain(name, multiples, barred):
    for picks in np.random.default_rng(1).integers(576, size=(5, 4)):
        sets = [ALL_SETS[pick] for pick in picks]
        profit, staked, rolls = markov_line(name.startswith("dont"), multiples, barred, sets)
        by_situation = dict(zip(Situation, sets, strict=True))
        result = exact_outcomes(wager(name, multiples, barred=barred), SKILLED, by_situation)
        assert [result.profit_per_bet, result.edge, result.rolls] == pytest.approx(
            [profit, profit / staked, rolls]
        )


def test_a_hardway_bet_tells_a_double_from_the_same_total():
    # With hardway, 33 is zero pitch; 24 and 42 single; 15, 51, 16 and 61 off axis.
    win = 23 / 4
    lose = 2 * 28 / 8 + 4 * 43 / 20 + 6
    edge = exact_outcomes(wager("hard-6"), SKILLED, same_set(HARDWAY)).edge
    assert edge == pytest.approx((9 * win - lose) / (win + lose))


def test_a_bet_that_never_resolves_gets_a_message():
    with pytest.raises(NeverResolvesError, match="Place 5 can never resolve"):
        exact_outcomes(wager("place-5"), PERFECT)
    sets = same_set(HARDWAY) | {Situation.COME_OUT: parse_dice_set("24/32")}
    with pytest.raises(NeverResolvesError, match="Pass can never resolve"):
        exact_outcomes(wager("pass"), PERFECT, sets)


def test_a_point_that_is_never_established_holds_nothing_up():
    assert exact_outcomes(wager("pass"), PERFECT).edge == pytest.approx(1)


def test_odds_are_refused_on_a_bet_that_has_none():
    with pytest.raises(InputError, match="Field takes no odds"):
        wager("field", 2)


@pytest.mark.parametrize("srr", [0.5, 0, -6, 1e9, float("nan")])
def test_an_impossible_srr_is_refused(srr):
    with pytest.raises(InputError, match="rolls per seven"):
        SrrShooter(6, come_out_srr=srr)


@pytest.mark.parametrize(
    ("name", "srr"), [("pass", 6.458), ("place-6", 6.143), ("any-seven", 5), ("two", 31)]
)
def test_the_break_even_srr_is_the_known_one(name, srr):
    assert break_even_srr(wager(name)) == pytest.approx(srr, abs=5e-4)


@pytest.mark.parametrize("name", ["pass", "dont-pass", "lay-4", "hard-6", "field"])
def test_the_best_sets_just_break_even_at_the_break_even_on_axis_rate(name):
    shooter = ProShooter(on_axis=break_even_on_axis(wager(name)))
    result = exact_outcomes(wager(name), shooter, best_sets(wager(name), shooter))
    assert result.edge == pytest.approx(0, abs=1e-7)


def test_a_fair_bet_needs_no_skill_and_a_hopeless_one_has_no_break_even():
    assert break_even_srr(wager("buy-4", commission=0)) == pytest.approx(6)
    assert break_even_srr(wager("two", pays={"two_or_twelve": 20})) is None


def test_the_kelly_stake_of_a_two_way_bet_is_its_edge_over_its_payout():
    assert kelly_stake(exact_outcomes(wager("place-6"), SrrShooter(7))) == pytest.approx(1 / 14)
    assert kelly_stake(exact_outcomes(wager("place-6"), RandomShooter())) == 0


def test_the_kelly_stake_with_odds_beats_every_other_stake():
    result = exact_outcomes(wager("pass", "3-4-5"), SKILLED, same_set(NAMED_SETS["3v"]))
    stakes = np.linspace(0, 1 / 6, 20_000, endpoint=False)
    growth = np.log1p(stakes[:, None] * result.profits) @ result.chances
    assert kelly_stake(result) == pytest.approx(stakes[growth.argmax()], abs=1e-5)
