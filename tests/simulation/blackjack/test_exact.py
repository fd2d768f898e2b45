from itertools import permutations

import pytest

from simulation.blackjack.cards import shoe_without, values_of
from simulation.blackjack.exact import hand_values
from simulation.errors import InputError


def shoe_of(*values):
    return tuple(values.count(value) for value in range(1, 11))


def points(cards):
    return sum(cards) + 10 if 1 in cards and sum(cards) < 12 else sum(cards)


def by_dealing_every_order(hand, up, left, hits_soft_17):
    """As at the table: the hole card comes first, and the player sees only their own draws."""

    def stand(held, orders):
        profit = 0
        for order in orders:
            dealer, draws = [up, order[0]], list(order[1 + len(held) - len(hand) :])
            while points(dealer) < 17 or (hits_soft_17 and 1 in dealer and sum(dealer) == 7):
                dealer.append(draws.pop(0))
            theirs = points(dealer) if points(dealer) <= 21 else 0
            profit += (points(held) > theirs) - (points(held) < theirs)
        return profit

    def hit(held, orders):
        place, profit = 1 + len(held) - len(hand), 0
        for card in {order[place] for order in orders}:
            now, matching = (*held, card), [order for order in orders if order[place] == card]
            if points(now) > 21:
                profit -= len(matching)
            elif points(now) == 21:
                profit += stand(now, matching)
            else:
                profit += max(stand(now, matching), hit(now, matching))
        return profit

    orders = [order for order in set(permutations(left)) if points([up, order[0]]) != 21]
    return stand(hand, orders) / len(orders), hit(hand, orders) / len(orders)


@pytest.mark.parametrize(
    ("hand", "stand", "hit"),
    [
        (("10", "6"), -0.540827, -0.535975),
        (("4", "4", "8"), -0.540030, -0.543188),
        (("10", "3", "3"), -0.540995, -0.540385),
        (("10", "5"), -0.540147, -0.504049),
    ],
)
def test_the_known_figures_against_a_ten_with_eight_decks(hand, stand, hit):
    values = hand_values(values_of(hand), 10, shoe_without((*hand, "10"), 8))
    assert (values.stand, values.hit) == pytest.approx((stand, hit), abs=5e-7)


@pytest.mark.parametrize("hits_soft_17", [False, True])
@pytest.mark.parametrize(("hand", "up"), [((10, 2), 10), ((1, 6), 1), ((2, 3), 6), ((9, 4, 3), 2)])
def test_a_short_shoe_matches_dealing_it_in_every_order(hand, up, hits_soft_17):
    left = (1, 4, 6, 6, 10, 10, 10)
    values = hand_values(hand, up, shoe_of(*left), hits_soft_17=hits_soft_17)
    expected = by_dealing_every_order(hand, up, left, hits_soft_17)
    assert (values.stand, values.hit) == pytest.approx(expected)


def test_a_blackjack_pays_three_to_two_and_hitting_hard_21_loses():
    shoe = shoe_without((), 1)
    assert hand_values((1, 10), 1, shoe).stand == 1.5
    assert hand_values((10, 5, 6), 1, shoe).hit == pytest.approx(-1)


@pytest.mark.parametrize(
    ("hand", "left", "cause"),
    [
        ((10,), (10, 10, 10), "at least two cards"),
        ((10, 10, 2), (10, 10, 10), "bust at 22"),
        ((10, 6), (1, 1, 1), "gives the dealer blackjack"),
        ((10, 6), (), "Too few cards"),
        ((10, 6), (10,), "Too few cards"),
        ((10, 6), (2, 2, 2), "Too few cards"),
    ],
)
def test_a_hand_that_cannot_be_played_is_refused(hand, left, cause):
    with pytest.raises(InputError, match=cause):
        hand_values(hand, 10, shoe_of(*left))
