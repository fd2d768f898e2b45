"""Measured rates and the SRR, each with its exact 95% interval."""

from dataclasses import dataclass

from simulation import binomial
from simulation.errors import InputError
from tracker.analysis.counts import ProCounts
from tracker.analysis.protest import PRO_TESTS, never_zero, tallies

RANDOM_SEVEN_RATE = 1 / 6


@dataclass(frozen=True)
class Rate:
    count: int
    trials: int
    rate: float | None  # None without trials
    low: float
    high: float
    random: float


def measure_rate(count: int, trials: int, random: float) -> Rate:
    if not 0 <= count <= trials:
        raise InputError(f"{count:,} cannot be counted in {trials:,} rolls.")
    rate = count / trials if trials else None
    return Rate(count, trials, rate, *binomial.interval(count, trials), random)


@dataclass(frozen=True)
class ProRates:
    on_axis: Rate
    zero_pitch: Rate
    double_pitch: Rate


def pro_rates(counts: ProCounts) -> ProRates:
    counted = zip(PRO_TESTS, tallies(counts), strict=True)
    return ProRates(*(measure_rate(*tally, test.random_rate) for test, tally in counted))


@dataclass(frozen=True)
class Srr:
    """Rolls per seven. Until a seven is thrown there is no SRR and no upper limit to it."""

    rolls: int
    sevens: int
    srr: float | None
    low: float | None
    high: float | None
    score: float  # the chance that a random shooter throws this few sevens or fewer


def measure_srr(rolls: int, sevens: int) -> Srr:
    rate = measure_rate(sevens, rolls, RANDOM_SEVEN_RATE)
    return Srr(
        rolls=rolls,
        sevens=sevens,
        srr=rolls / sevens if sevens else None,
        low=1 / rate.high if rolls else None,
        high=1 / rate.low if sevens else None,
        score=never_zero(binomial.at_most(sevens, rolls, RANDOM_SEVEN_RATE)),
    )
