"""What many visits came to under one system, in sums that take the same room for any number."""

import math
from collections import Counter
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

# The columns of the kernel's two results, in cents where they are money.
COUNTED = PROFIT, STAKED, BETS, RUINED = range(4)
BY_CHANCE = EXPECTED, VARIANCE = range(2)

_FIGURES_KEPT = 3
_COARSER_FROM = 10 ** np.arange(_FIGURES_KEPT, 19)


@dataclass(frozen=True)
class SystemTally:
    visits: int
    ahead: int
    ruined: int
    bets: int
    staked: int
    profit: int
    expected: float
    """The profit that these stakes earn on average, at the exact odds of a full shoe."""
    variance: float
    """Of the profit on these stakes, if hands were independent."""
    profit_squares: float
    stake_squares: float
    profit_times_stake: float
    profits: Counter[int]
    """Visits by their profit, rounded down to three figures."""
    worst: int
    best: int

    def __add__(self, other: Self) -> "SystemTally":
        names = (each.name for each in fields(self))
        sums = {name: getattr(self, name) + getattr(other, name) for name in names}
        sums.update(worst=min(self.worst, other.worst), best=max(self.best, other.best))
        return SystemTally(**sums)

    @property
    def edge_error(self) -> float:
        """The standard error of profit over stakes. Needs a bet to have been made.

        Whole visits give one, but a Martingale that has not met its bad run yet has visits all
        alike, and would seem a sure winner. The stakes give another, which knows what was risked.
        """
        edge = self.profit / self.staked
        excess = self.profit_squares - edge * (
            2 * self.profit_times_stake - edge * self.stake_squares
        )
        between_visits = excess * self.visits / (self.visits - 1) if self.visits > 1 else 0
        return math.sqrt(max(between_visits, self.variance)) / self.staked

    @property
    def profit_sd(self) -> float | None:
        if self.visits < 2:
            return None
        squares = self.profit_squares - self.profit**2 / self.visits
        return math.sqrt(max(0.0, squares) / (self.visits - 1))

    @property
    def percentiles(self) -> tuple[int, ...]:
        """A visit's profit, from the worst (0) to the best (100)."""
        amounts, visits = zip(*sorted(self.profits.items()), strict=True)
        places = np.searchsorted(100 * np.cumsum(visits), np.arange(1, 100) * self.visits)
        return self.worst, *(max(self.worst, amounts[place]) for place in places), self.best


def tally_visits(counted: NDArray[np.int64], by_chance: NDArray[np.float64]) -> SystemTally:
    """From (visit, `COUNTED`) and (visit, `BY_CHANCE`)."""
    profits = counted[:, PROFIT]
    step = 10 ** np.searchsorted(_COARSER_FROM, np.abs(profits), side="right")
    amounts, visits = np.unique(profits // step * step, return_counts=True)
    won, staked = profits.astype(float), counted[:, STAKED].astype(float)
    return SystemTally(
        visits=len(counted),
        ahead=int((profits > 0).sum()),
        ruined=int(counted[:, RUINED].sum()),
        bets=int(counted[:, BETS].sum()),
        staked=int(counted[:, STAKED].sum()),
        profit=int(profits.sum()),
        expected=float(by_chance[:, EXPECTED].sum()),
        variance=float(by_chance[:, VARIANCE].sum()),
        profit_squares=float((won * won).sum()),
        stake_squares=float((staked * staked).sum()),
        profit_times_stake=float((won * staked).sum()),
        profits=Counter(dict(zip(amounts.tolist(), visits.tolist(), strict=True))),
        worst=int(profits.min()),
        best=int(profits.max()),
    )
