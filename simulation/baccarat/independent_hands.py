"""Streaks in a shoe, exactly, if every hand were independent of the ones before it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from simulation.baccarat.odds import exact_odds
from simulation.baccarat.rules import Side
from simulation.streaks.records import either_side_run_in_record
from simulation.streaks.runs import run_chance


@dataclass(frozen=True)
class IndependentHands:
    banker: float
    """Banker's share of the decisions: the hands that are not ties."""
    sizes: Mapping[int, float]
    """The share of shoes that have each number of decisions."""

    def wins(self, side: Side) -> float:
        """Also the chance that this side's run goes on, whatever its length."""
        return self.banker if side is Side.BANKER else 1 - self.banker

    @property
    def chop_rate(self) -> float:
        return 2 * self.banker * (1 - self.banker)

    def runs_a_shoe(self, side: Side, length: int) -> float:
        """The mean number of exactly this length, with those that the shoe's end cuts off."""
        return self._reaching(side, length) - self._reaching(side, length + 1)

    def shoes_with_run(self, side: Side | None, length: int) -> float:
        """The share of shoes with a run of this length or more. None is either side."""
        if side is None:
            return self._mean(lambda size: either_side_run_in_record(length, [size], self.banker))
        return self._mean(lambda size: run_chance(length, size, self.wins(side)))

    def shoes_with_chop(self, length: int) -> float:
        """The share of shoes in which the winner alternates for this many decisions or more."""
        wins = np.array([1 - self.banker, self.banker])
        # [last winner, decisions in the chop less 1], in shoes that have had no such chop yet.
        standing = np.zeros((2, length))
        standing[:, 0] = wins
        seen = [0.0]
        for _ in range(max(self.sizes)):
            seen.append(seen[-1] + float(standing[:, -1].sum()))
            short = standing[:, :-1]
            standing = wins[:, None] * np.column_stack([short.sum(axis=1), short[::-1]])
        return self._mean(seen.__getitem__)

    def _reaching(self, side: Side, length: int) -> float:
        """A run starts with the shoe, or after the other side and with room to get this far."""
        p = self.wins(side)
        starts = self._mean(lambda size: 1 + (size - length) * (1 - p) if size >= length else 0)
        return starts * p**length

    def _mean(self, of_size: Callable[[int], float]) -> float:
        total = math.fsum(share * of_size(size) for size, share in self.sizes.items())
        return total / math.fsum(self.sizes.values())


def shoes_of_hands(decks: int, hands: int) -> IndependentHands:
    """Shoes of so many hands, of which any number may be ties."""
    odds = exact_odds(decks)
    tie = odds.ways.tie / odds.deals
    sizes = {
        size: math.comb(hands, size) * (1 - tie) ** size * tie ** (hands - size)
        for size in range(hands + 1)
    }
    return IndependentHands(_banker_share(decks), sizes)


def shoes_like(decks: int, shoes_by_decisions: Mapping[int, int]) -> IndependentHands:
    """Shoes as long as those that were dealt."""
    shoes = sum(shoes_by_decisions.values())
    sizes = {size: count / shoes for size, count in shoes_by_decisions.items()}
    return IndependentHands(_banker_share(decks), sizes)


def _banker_share(decks: int) -> float:
    ways = exact_odds(decks).ways
    return ways.banker / (ways.banker + ways.player)
