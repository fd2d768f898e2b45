"""The exact worth of standing and of hitting, given that the dealer has no blackjack.

The hole card is unseen, so it makes no difference if it is dealt after the player's draws. Every
value inside the recursion is the mean of the profit times "the dealer has no blackjack", and one
division at the end turns that into the conditional value. So the knowledge that the hole card is
not an ace (or a ten) bears on the player's draws too.
"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from simulation.blackjack.cards import ACE, TEN, VALUES, Shoe, is_soft, total
from simulation.errors import InputError

SURRENDER = -0.5
_BLACKJACK_PAYS = 1.5
_RAN_OUT = "Too few cards are left to be sure of finishing the hand. List fewer cards as seen."

Cards = tuple[int, ...]


@dataclass(frozen=True)
class HandValues:
    """Expected profit per unit bet. `hit` assumes the best choice to hit or stand afterwards."""

    stand: float
    hit: float


class _Dealer:
    """Every set of cards that the dealer can end with, and in how many orders it can come."""

    def __init__(self, up: int, hits_soft_17: bool) -> None:
        finished: Counter[Cards] = Counter()
        drawing: Counter[Cards] = Counter({(): 1})
        while drawing:
            previous, drawing = drawing, Counter()
            for drawn, orders in previous.items():
                for value in VALUES:
                    hand = (up, *drawn, value)
                    if _is_blackjack(hand):
                        continue
                    draws = total(hand) < 17 + (hits_soft_17 and is_soft(hand))
                    (drawing if draws else finished)[tuple(sorted(hand[1:]))] += orders
        self._orders = np.array(list(finished.values()), float)
        self._sizes = np.array([len(drawn) for drawn in finished])
        self._taken = np.array([[drawn.count(value) for drawn in finished] for value in VALUES])
        totals = np.array([total((up, *drawn)) for drawn in finished])
        self._totals = np.where(totals > 21, 0, totals)
        self._blackjack_card = {ACE: TEN, TEN: ACE}.get(up)

    def no_blackjack(self, shoe: Shoe) -> float:
        if not any(shoe):
            raise InputError(_RAN_OUT)
        return 1 - shoe[self._blackjack_card - 1] / sum(shoe) if self._blackjack_card else 1.0

    def against(self, player_total: int, shoe: Shoe) -> float:
        """The mean profit from standing, counting nothing where the dealer has blackjack."""
        # ordered[i, n]: the ways to draw n cards in order from value i, or last, from any value.
        factors = np.array((*shoe, sum(shoe)), float)[:, None] - np.arange(self._sizes.max())
        ordered = np.ones((len(factors), factors.shape[1] + 1))
        ordered[:, 1:] = np.cumprod(factors.clip(min=0), axis=1)
        ways = self._orders.copy()
        for of_value, taken in zip(ordered[:-1], self._taken, strict=True):
            ways *= of_value[taken]
        chances = ways / ordered[-1].clip(min=1)[self._sizes]
        if not math.isclose(chances.sum(), self.no_blackjack(shoe)):
            raise InputError(_RAN_OUT)
        return float(chances @ np.sign(player_total - self._totals))


_dealer = cache(_Dealer)


def _is_blackjack(hand: Cards) -> bool:
    return len(hand) == 2 and total(hand) == 21


def hand_values(hand: Cards, up: int, shoe: Shoe, *, hits_soft_17: bool = False) -> HandValues:
    """`shoe` holds every unseen card, the dealer's hole card among them."""
    if len(hand) < 2:
        raise InputError("A hand has at least two cards. Write it like 10,6.")
    if total(hand) > 21:
        raise InputError(f"That hand is bust at {total(hand)}, so there is nothing to decide.")
    dealer = _dealer(up, hits_soft_17)
    no_blackjack = dealer.no_blackjack(shoe)
    if no_blackjack == 0:
        raise InputError("Every card left gives the dealer blackjack, so no hand is played.")

    def hit(held: Cards, left: Shoe) -> float:
        return sum(
            count * best(tuple(sorted((*held, value))), _without(left, value))
            for value, count in zip(VALUES, left, strict=True)
            if count
        ) / sum(left)

    @cache
    def best(held: Cards, left: Shoe) -> float:
        if total(held) > 21:
            return -dealer.no_blackjack(left)
        stand = dealer.against(total(held), left)
        return stand if total(held) == 21 else max(stand, hit(held, left))

    if _is_blackjack(hand):
        stand = _BLACKJACK_PAYS
    else:
        stand = dealer.against(total(hand), shoe) / no_blackjack
    return HandValues(stand, hit(hand, shoe) / no_blackjack)


def _without(shoe: Shoe, value: int) -> Shoe:
    return (*shoe[: value - 1], shoe[value - 1] - 1, *shoe[value:])
