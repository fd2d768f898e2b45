"""The streak study's counts. Shoes are kept in separate groups, whose spread gives the errors."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simulation.baccarat.rules import Side

ByGroup: TypeAlias = NDArray[np.int64]


class Count(IntEnum):
    """What is counted for each length. Banker's follows Player's, which the kernel relies on."""

    PLAYER_REACHED = 0
    """Runs that got this far."""
    BANKER_REACHED = 1
    PLAYER_CUT_OFF = 2
    """Runs that stood at this length when the shoe ended."""
    BANKER_CUT_OFF = 3
    PLAYER_LONGEST = 4
    """From here on: shoes in which the measure had this value."""
    BANKER_LONGEST = 5
    LONGEST = 6
    LONGEST_CHOP = 7
    DECISIONS = 8
    """Hands that were not ties."""
    TIES = 9


@dataclass(frozen=True)
class StreakTally:
    counts: NDArray[np.int64]
    """(`Count`, length, group). The greatest length is one more than any shoe reaches."""

    def __add__(self, other: Self) -> "StreakTally":
        return StreakTally(self.counts + other.counts)

    @property
    def shoes(self) -> ByGroup:
        return np.asarray(self.counts[Count.LONGEST].sum(axis=0))

    @property
    def hands(self) -> int:
        measured = (self.shoes_by(count).items() for count in (Count.DECISIONS, Count.TIES))
        return sum(hands * shoes for each in measured for hands, shoes in each)

    def shoes_by(self, measure: Count) -> dict[int, int]:
        """How many shoes had each value of the measure that occurred."""
        totals = self.counts[measure].sum(axis=1).tolist()
        return {value: shoes for value, shoes in enumerate(totals) if shoes}

    def reached(self, side: Side, length: int) -> ByGroup:
        return self._at(Count[f"{side.name}_REACHED"], length)

    def runs(self, side: Side, length: int) -> ByGroup:
        """Of exactly this length, as the big road shows them: the shoe's last run too."""
        return self.reached(side, length) - self.reached(side, length + 1)

    def put_to_the_test(self, side: Side, length: int) -> ByGroup:
        """Runs that got this far and met another decision. The shoe's end breaks no run."""
        return self.reached(side, length) - self._at(Count[f"{side.name}_CUT_OFF"], length)

    def chops(self) -> tuple[ByGroup, ByGroup]:
        """Decisions that changed the winner, and all those that followed another."""
        reached = self.counts[: Count.PLAYER_CUT_OFF].sum(axis=0)
        first_decisions = self.counts[Count.DECISIONS, 1:].sum(axis=0)
        return reached[1] - first_decisions, reached[1:].sum(axis=0) - first_decisions

    def _at(self, count: Count, length: int) -> ByGroup:
        by_length = self.counts[count]
        return np.asarray(by_length[min(length, len(by_length) - 1)])


def ratio_error(above: ByGroup, below: ByGroup) -> float:
    """The standard error of sum(above) / sum(below), from the spread between the groups."""
    groups, total = len(below), int(below.sum())
    excess = above - int(above.sum()) / total * below
    return math.sqrt(float(excess @ excess) * groups / (groups - 1)) / total
