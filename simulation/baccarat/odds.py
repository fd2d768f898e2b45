"""Exact odds of the next hand, for any cards left in the shoe.

The chance of six cards does not depend on their order. So the million deals by value fall into
5,005 selections, each with a fixed number of orders that give each outcome, and a solve is one
weighted sum. It needs no compiler, so a page can show it at once.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.baccarat import rules
from simulation.baccarat.cards import VALUE_OF, VALUES, cards_left
from simulation.baccarat.payouts import Bet, Payouts
from simulation.baccarat.rules import MOST_CARDS, Outcome, Side
from simulation.errors import InputError

_USUAL_PAYOUTS = Payouts()
_EXACT_IN_FLOATS = 2**53
_COPIES = MOST_CARDS + 1  # A selection holds from 0 to 6 cards of a value.


@dataclass(frozen=True)
class Ways:
    """Counts of ordered six-card deals. Banker includes Dragon 7, and Player includes Panda 8."""

    player: int
    banker: int
    tie: int
    dragon7: int
    panda8: int


@dataclass(frozen=True)
class Odds:
    cards: int
    deals: int
    """All ordered six-card deals from those cards."""
    ways: Ways
    chance: dict[Bet, float]
    """That the bet wins. A pair is on one chosen side."""
    edge: dict[Bet, float]
    variance: dict[Bet, float]
    """Of the profit on one unit."""


def exact_odds(decks: int = 8, removed: Iterable[str] = (), payouts: Payouts | None = None) -> Odds:
    """Every bet on the next hand, once the `removed` ranks have left a shoe of `decks`."""
    payouts = payouts or _USUAL_PAYOUTS
    left = cards_left(decks, removed)
    cards = sum(left.values())
    if cards < MOST_CARDS:
        raise InputError(f"A hand may need {MOST_CARDS} cards, and the shoe has {cards} left.")
    deals = math.perm(cards, MOST_CARDS)
    ways = _ways_by_outcome(left, deals)
    player, banker, tie, panda8, dragon7 = ways
    pairs = sum(count * (count - 1) for count in left.values()) * math.perm(cards - 2, 4)
    chance, edge, variance = {}, {}, {}
    for bet, pays, winning, losing in _settlements(payouts):
        wins = pairs if bet is Bet.PAIR else sum(map(mul, winning, ways))
        losses = deals - pairs if bet is Bet.PAIR else sum(map(mul, losing, ways))
        chance[bet] = wins / deals
        edge[bet] = (pays * wins - losses) / deals
        variance[bet] = max(0.0, (pays * pays * wins + losses) / deals - edge[bet] ** 2)
    totals = Ways(player + panda8, banker + dragon7, tie, dragon7, panda8)
    return Odds(cards, deals, totals, chance, edge, variance)


@lru_cache(maxsize=16)
def _settlements(payouts: Payouts) -> list[tuple[Bet, float, list[bool], list[bool]]]:
    """Each bet's payout, and which outcomes win and lose it."""
    profits = {bet: [payouts.profit(bet, outcome) for outcome in Outcome] for bet in Bet}
    return [
        (bet, payouts.pays(bet), [each > 0 for each in profit], [each < 0 for each in profit])
        for bet, profit in profits.items()
    ]


def _ways_by_outcome(left: Mapping[str, int], deals: int) -> list[int]:
    by_value = [0] * len(VALUES)
    for rank, count in left.items():
        by_value[VALUE_OF[rank]] += count
    # No partial sum exceeds `deals`, so floats are exact up to eight decks.
    table = _selections(np.float64 if deals < _EXACT_IN_FLOATS else object)
    factors = np.array(by_value, table.orders.dtype)[:, None] - table.already_taken
    factors[:, 0] = 1
    ways_to_take = factors.cumprod(axis=1)
    halves = ways_to_take.take(table.half_factors).prod(axis=0)
    weights = halves.take(table.low_half)
    weights *= halves.take(table.high_half)
    return [int(ways) for ways in table.orders.dot(weights).tolist()]


@dataclass(frozen=True)
class _Selections:
    """A selection is split into values 0–4 and 5–9, since far fewer halves are distinct."""

    already_taken: NDArray[Any]
    """(copies,): how many of a value are gone when this copy is taken."""
    half_factors: NDArray[np.intp]
    """(5, halves): places in a flat table by value and copies."""
    low_half: NDArray[np.intp]
    """(selections,): which half."""
    high_half: NDArray[np.intp]
    orders: NDArray[Any]
    """(outcomes, selections)."""


@cache
def _selections(dtype: type) -> _Selections:
    # A selection's key has one digit for each value, in base 7: its number of copies.
    digit = _COPIES ** np.arange(len(VALUES))
    keys = np.sort(digit[list(combinations_with_replacement(VALUES, MOST_CARDS))].sum(axis=1))

    two_cards = np.array(list(combinations_with_replacement(VALUES, 2)))
    two_key, two_total = digit[two_cards].sum(axis=1), two_cards.sum(axis=1) % 10
    two_orders = 1 + (two_cards[:, 0] != two_cards[:, 1])
    player, banker, fifth, sixth = np.ix_(*[range(len(two_cards))] * 2, VALUES, VALUES)
    selection = keys.searchsorted(two_key[player] + two_key[banker] + digit[fifth] + digit[sixth])
    outcome = _outcome_table()[two_total[player], two_total[banker], fifth, sixth]
    orders = np.zeros((len(Outcome), len(keys)), np.int64)
    np.add.at(orders, (outcome, selection), two_orders[player] * two_orders[banker])

    half_keys = np.concatenate([keys % digit[5], keys // digit[5] + digit[5]])
    halves, half_of = np.unique(half_keys, return_inverse=True)
    value = np.arange(5)[:, None] + 5 * (halves // digit[5])
    copies = halves // digit[:5, None] % _COPIES
    return _Selections(
        already_taken=np.arange(-1, MOST_CARDS).astype(dtype),
        half_factors=value * _COPIES + copies,
        low_half=half_of[: len(keys)],
        high_half=half_of[len(keys) :],
        orders=orders.astype(dtype),
    )


def _outcome_table() -> NDArray[np.intp]:
    """The outcome's place in `Outcome`, by the two-card totals and the fifth and sixth values."""
    place = {outcome: index for index, outcome in enumerate(Outcome)}
    shape = (len(VALUES),) * 4
    return np.array([place[_finish(*deal)] for deal in np.ndindex(shape)]).reshape(shape)


def _finish(player: int, banker: int, fifth: int, sixth: int) -> Outcome:
    match rules.fifth_card_to(player, banker):
        case Side.PLAYER if rules.banker_draws_against(banker, fifth):
            return rules.outcome_of((player + fifth) % 10, (banker + sixth) % 10, True, True)
        case Side.PLAYER:
            return rules.outcome_of((player + fifth) % 10, banker, True, False)
        case Side.BANKER:
            return rules.outcome_of(player, (banker + fifth) % 10, False, True)
    return rules.outcome_of(player, banker, False, False)
