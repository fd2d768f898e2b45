import itertools
import json
import random

import pytest

from simulation.baccarat.cards import cards_left
from simulation.baccarat.payouts import Bet, Payouts
from simulation.baccarat.rules import Outcome, Side, next_card_to, pad_tables, play_hand
from simulation.cards import RANKS, parse_cards
from simulation.errors import InputError
from simulation.validation import validated

RANK = "KA23456789"
# The usual chart: Banker's total down, Player's third card 0 to 9 across.
BANKER_CHART = [
    *["DDDDDDDDDD"] * 3,
    "DDDDDDDD-D",
    "--DDDDDD--",
    "----DDDD--",
    "------DD--",
    "----------",
]


def hand(text):
    return play_hand(parse_cards(text))


def test_the_first_four_cards_alternate():
    assert [next_card_to(["9"] * dealt) for dealt in range(4)] == ["player", "banker"] * 2


def test_every_pair_of_totals_draws_by_the_rules():
    chart = [*["PPPPPPPP--"] * 6, *["BBBBBB----"] * 2, *["----------"] * 2]
    for player, banker in itertools.product(range(10), repeat=2):
        side = next_card_to([RANK[player], RANK[banker], "K", "K"])
        assert (side.name[0] if side else "-") == chart[player][banker]


def test_banker_draws_by_the_chart():
    for banker, third in itertools.product(range(8), range(10)):
        side = next_card_to(["K", RANK[banker], "K", "K", RANK[third]])
        assert side == (Side.BANKER if BANKER_CHART[banker][third] == "D" else None)


@pytest.mark.parametrize(
    ("cards", "outcome", "player", "banker"),
    [
        ("A,2,2,2,K", Outcome.BANKER, 3, 4),
        ("9,4,K,4", Outcome.PLAYER, 9, 8),
        ("8,7,K,K", Outcome.PLAYER, 8, 7),
        ("6,7,K,K", Outcome.BANKER, 6, 7),
        ("6,2,K,K,5", Outcome.DRAGON7, 6, 7),
        ("7,2,K,K,5", Outcome.TIE, 7, 7),
        ("3,7,K,K,5", Outcome.PANDA8, 8, 7),
        ("3,2,K,K,5,7", Outcome.BANKER, 8, 9),
    ],
)
def test_hands_are_settled(cards, outcome, player, banker):
    played = hand(cards)
    assert (played.outcome, played.player, played.banker) == (outcome, player, banker)
    assert played.dragon7 == (outcome is Outcome.DRAGON7)
    assert played.panda8 == (outcome is Outcome.PANDA8)


def test_a_pair_is_of_rank_and_a_natural_is_of_two_cards():
    played = hand("K,4,Q,4")
    assert (played.player_pair, played.banker_pair, played.natural) == (False, True, True)
    assert not hand("3,7,K,K,5").natural


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("", "each side starts with two"),
        ("A,2,2,2", "not finished: Player draws on 3"),
        ("6,2,K,K", "Player stands on 6 and Banker draws on 2"),
        ("A,2,2,2,5", "Banker draws on 4 when Player's third card is 5"),
        ("A,2,2,2,K,3", "ends after 5, because Banker stands on 4 when Player's third card is K"),
        ("9,2,K,2,3", "natural 9"),
        ("6,7,K,K,2", "Player stands on 6 and Banker stands on 7"),
        ("K,K,K,K,K,K,K", "always the last"),
        ("A,2,2,11", "'11' is not a card"),
    ],
)
def test_an_impossible_hand_is_refused_with_the_reason(cards, reason):
    with pytest.raises(InputError, match=reason):
        hand(cards)


def test_one_card_too_many_of_a_rank_is_refused():
    assert cards_left(1, "KKKKQ")["K"] == 0
    with pytest.raises(InputError, match="5 cards of rank K, but 1 deck holds 4"):
        cards_left(1, "KKKKK")


def test_the_pads_tables_follow_a_hand_as_the_rules_do():
    tables = json.loads(json.dumps(pad_tables()))
    shuffler = random.Random(1)
    for _ in range(2000):
        cards = shuffler.choices(RANKS, k=6)
        values = [tables["value"][card] for card in cards]
        player, banker = (values[0] + values[2]) % 10, (values[1] + values[3]) % 10
        natural, fifth = tables["natural"][player][banker], tables["fifth_card"][player][banker]
        player_drew = fifth == "player"
        banker_drew = tables["sixth_card"][banker][values[4]] if player_drew else fifth == "banker"
        player = (player + player_drew * values[4]) % 10
        banker = (banker + banker_drew * values[4 + player_drew]) % 10
        outcome = tables["outcome"][player_drew][banker_drew][player][banker]
        played = play_hand(cards[: 4 + player_drew + banker_drew])
        assert (outcome, natural) == (played.outcome.name.lower(), played.natural)
        assert tables["winner"][outcome] == played.winner


@pytest.mark.parametrize(
    ("bet", "profits"),
    [
        # Player, Banker, Tie, Panda 8, Dragon 7
        (Bet.PLAYER, [1, -1, 0, 1, -1]),
        (Bet.BANKER, [-1, 0.95, 0, -1, 0.95]),
        (Bet.TIE, [-1, -1, 8, -1, -1]),
        (Bet.EZ_BANKER, [-1, 1, 0, -1, 0]),
        (Bet.DRAGON7, [-1, -1, -1, -1, 40]),
        (Bet.PANDA8, [-1, -1, -1, 25, -1]),
    ],
)
def test_bets_pay_the_usual_odds(bet, profits):
    assert [Payouts().profit(bet, outcome) for outcome in Outcome] == profits


def test_the_pair_bet_ignores_the_outcome():
    assert Payouts().profit(Bet.PAIR, Outcome.TIE, paired=True) == 11
    assert Payouts().profit(Bet.PAIR, Outcome.TIE) == -1


@pytest.mark.parametrize("pays", [0, -1, float("nan"), 1001])
def test_an_impossible_payout_is_refused(pays):
    with pytest.raises(InputError, match="tie"):
        validated(Payouts, {"tie": pays})
