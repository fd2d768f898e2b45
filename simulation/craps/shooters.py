"""Models of a shooter. Each gives the chances of the 36 results, in the order of RESULTS."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from simulation.craps.bets import Situation
from simulation.craps.dice_sets import RESULTS, DiceSet, ResultClass
from simulation.errors import InputError

Floats = NDArray[np.float64]

RESULT_TOTALS = np.array([left + right for left, right in RESULTS])
LARGEST_SRR = 1000

# A Pro Test shooter has a share of rolls in each of four groups, in this order.
_GROUP_OF = {
    ResultClass.ONE_OFF: 0,
    ResultClass.BOTH_OFF: 0,
    ResultClass.ZERO_PITCH: 1,
    ResultClass.SINGLE_PITCH: 2,
    ResultClass.DOUBLE_PITCH: 3,
}


@dataclass(frozen=True)
class RandomShooter:
    def chances(self, situation: Situation, dice_set: DiceSet) -> Floats:
        return np.full(36, 1 / 36)


@dataclass(frozen=True)
class SrrShooter:
    """Throws a seven once in `srr` rolls, and the other results in their usual proportions."""

    srr: float
    come_out_srr: float | None = None  # the same as `srr` unless given

    def __post_init__(self) -> None:
        for srr in (self.srr, self.come_out_srr):
            if srr is not None and not 1 <= srr <= LARGEST_SRR:
                raise InputError(
                    f"An SRR is rolls per seven, from 1 to {LARGEST_SRR:,}; random is 6 "
                    f"(got {srr:g})."
                )

    def chances(self, situation: Situation, dice_set: DiceSet) -> Floats:
        come_out = situation is Situation.COME_OUT
        return chances_at_seven_rate(1 / ((come_out and self.come_out_srr) or self.srr))


@dataclass(frozen=True)
class ProShooter:
    """Has the three rates of the Pro Test. The pitch rates are shares of the on-axis rolls."""

    on_axis: float = 4 / 9
    zero_pitch: float = 1 / 4
    double_pitch: float = 1 / 4

    def __post_init__(self) -> None:
        if not all(0 <= rate <= 1 for rate in (self.on_axis, self.zero_pitch, self.double_pitch)):
            raise InputError("A shooter's rates must each be from 0% to 100%.")
        if self.zero_pitch + self.double_pitch > 1 + 1e-9:
            raise InputError("The zero-pitch and double-pitch rates add up to more than 100%.")

    @property
    def shares(self) -> Floats:
        """The share of all rolls that is off axis, zero pitch, single pitch and double pitch."""
        single_pitch = max(0.0, 1 - (self.zero_pitch + self.double_pitch))
        pitches = (self.zero_pitch, single_pitch, self.double_pitch)
        return np.array([1 - self.on_axis, *(self.on_axis * pitch for pitch in pitches)])

    def chances(self, situation: Situation, dice_set: DiceSet) -> Floats:
        chances: Floats = self.shares @ spread_of_groups(dice_set)
        return chances


Shooter = RandomShooter | SrrShooter | ProShooter


def chances_at_seven_rate(seven_rate: float | Floats) -> Floats:
    """Shape (..., 36): an SRR shooter's chances, for one rate of sevens or an array of them."""
    rate = np.asarray(seven_rate)[..., None]
    chances: Floats = np.where(RESULT_TOTALS == 7, rate / 6, (1 - rate) / 30)
    return chances


@cache
def spread_of_groups(dice_set: DiceSet) -> Floats:
    """Shape (4, 36): each group of `ProShooter.shares`, spread evenly over its results."""
    groups = np.array([_GROUP_OF[dice_set.classify(*result)] for result in RESULTS])
    members = groups == np.arange(4)[:, None]
    spread: Floats = members / members.sum(axis=1, keepdims=True)
    spread.flags.writeable = False
    return spread
