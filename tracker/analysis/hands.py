"""Casino hands against a random shooter's: their lengths, and what two SRRs are worth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import betaincinv, stdtrit

from simulation.craps.bets import BETS, Situation
from simulation.craps.edges import Wager, outcomes
from simulation.craps.shooters import LARGEST_SRR, Floats, chances_at_seven_rate
from simulation.streaks.craps_hand import hand_chance, mean_hand_length
from tracker.analysis.protest import never_zero
from tracker.analysis.rates import Srr
from tracker.analysis.spread import Spread, measure_spread

# Over the six points, each as often as it is established.
RANDOM_POINT_RATE = 67 / 165
_SHORTEST_OF_EACH_BAR = (2, 4, 6, 9, 13, 20, 30)
_QUANTILES = (np.arange(100) + 0.5) / 100


@dataclass(frozen=True)
class Mean:
    """With its 95% interval, which takes two values."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class HandLengths:
    hands: int
    rolls: Mean
    random_mean: float
    longest: int
    longest_chance: float  # that a random shooter has one as long in this many hands
    spread: Spread


@dataclass(frozen=True)
class SrrPair:
    come_out_srr: float
    srr: float
    pass_edge: float


@dataclass(frozen=True)
class SrrWorth:
    observed: SrrPair | None  # None until both situations have had a seven
    cautious: SrrPair  # each SRR at the end of its interval that is worse for the pass line
    low: float  # the 95% interval of the pass-line edge
    high: float


def measure_mean(values: Sequence[int], least_deviation: float = 0) -> Mean:
    mean = float(np.mean(values))
    if len(values) < 2:
        return Mean(mean, None, None)
    deviation = max(float(np.std(values, ddof=1)), least_deviation)
    margin = float(stdtrit(len(values) - 1, 0.975)) * deviation / math.sqrt(len(values))
    return Mean(mean, mean - margin, mean + margin)


def measure_hands(lengths: Sequence[int]) -> HandLengths:
    """`lengths` are those of one or more whole hands, each with its seven-out."""
    # A few hands can look alike by luck, which must not narrow the interval.
    mean = measure_mean(lengths, _random_deviation())
    shortest = _SHORTEST_OF_EACH_BAR
    counts, _ = np.histogram(lengths, (*shortest, np.inf))
    cells = {}
    for start, end, count in zip(shortest, (*shortest[1:], 0), counts.tolist(), strict=True):
        label = f"{start}–{end - 1}" if end else f"{start}+"
        cells[label] = count, hand_chance(start) - (hand_chance(end) if end else 0)
    longest = max(lengths)
    once = hand_chance(longest)
    ever = -math.expm1(len(lengths) * math.log1p(-once)) if once < 1 else 1.0
    return HandLengths(
        hands=len(lengths),
        rolls=Mean(mean.mean, None if mean.low is None else max(mean.low, 2), mean.high),
        random_mean=mean_hand_length(),
        longest=longest,
        longest_chance=never_zero(ever),
        spread=measure_spread(cells),
    )


@cache
def _random_deviation() -> float:
    # Hands of over 300 rolls add less than rounding does.
    square = sum((2 * rolls - 1) * hand_chance(rolls) for rolls in range(1, 300))
    return math.sqrt(square - mean_hand_length() ** 2)


def srr_worth(come_out: Srr, point: Srr) -> SrrWorth | None:
    """What the two SRRs are worth on the pass line. None until both have rolls."""
    if not come_out.rolls or point.low is None:
        return None
    first, later = (
        betaincinv(each.sevens + 1, each.rolls - each.sevens + 1, _QUANTILES)
        for each in (come_out, point)
    )
    low, high = np.quantile(_pass_edge(first[:, None], later), (0.025, 0.975)).tolist()
    observed = _pair(come_out.srr, point.srr) if come_out.srr and point.srr else None
    # A seven wins on the come-out, so there the higher SRR is the cautious one.
    return SrrWorth(observed, _pair(come_out.high or LARGEST_SRR, point.low), low, high)


def _pair(*srrs: float) -> SrrPair:
    """Rounded and limited as the edge calculator takes them, so that it shows the same edge."""
    come_out, point = (round(min(srr, LARGEST_SRR), 2) for srr in srrs)
    return SrrPair(come_out, point, float(_pass_edge(1 / come_out, 1 / point)))


def _pass_edge(come_out_rate: float | Floats, point_rate: float | Floats) -> Floats:
    chances = dict.fromkeys(Situation, chances_at_seven_rate(point_rate))
    chances[Situation.COME_OUT] = chances_at_seven_rate(come_out_rate)
    return outcomes(Wager(BETS["pass"]), chances).edge
