"""From counts to a model of the shooter: as observed, or only as far as the tests bear out."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import numpy as np

from simulation import binomial
from simulation.craps.dice_sets import DiceSet
from simulation.craps.shooters import Floats, ProShooter, RandomShooter, Shooter, SrrShooter
from tracker.analysis.counts import ProCounts
from tracker.analysis.evidence import weigh_evidence
from tracker.analysis.pro_settings import DEFAULT_SETTINGS, ProSettings
from tracker.analysis.protest import PRO1, PRO2, PRO3, score_counts

# In batches too small for BLAS to use threads, which on a busy machine is several times slower.
_DRAWS = (40, 100)
_SEED = 36


class Basis(StrEnum):
    RANDOM = "random"
    SRR = "srr"
    CONSERVATIVE = "conservative"
    OBSERVED = "observed"


@dataclass(frozen=True)
class Measured:
    """What is known of a shooter who has Pro Test counts."""

    counts: ProCounts
    conservative: ProShooter
    observed: ProShooter
    name: str | None
    dice_set: DiceSet | None  # the one that was thrown


@dataclass(frozen=True)
class Skill:
    basis: Basis
    shooter: Shooter  # the model to reckon with
    proven: bool = False
    measured: Measured | None = None


RANDOM_SKILL = Skill(Basis.RANDOM, RandomShooter())


def srr_skill(srr: float, come_out_srr: float | None = None) -> Skill:
    return Skill(Basis.SRR, SrrShooter(srr, come_out_srr))


def measured_skill(
    counts: ProCounts,
    settings: ProSettings = DEFAULT_SETTINGS,
    *,
    observed: bool = False,
    proven: bool | None = None,
    name: str | None = None,
    dice_set: DiceSet | None = None,
) -> Skill:
    """Give `proven` for a recorded shooter; typed-in counts are taken to be the whole record."""
    measured = Measured(
        counts, conservative_shooter(counts, settings), observed_shooter(counts), name, dice_set
    )
    if proven is None:
        proven = weigh_evidence(counts).proven
    if observed:
        return Skill(Basis.OBSERVED, measured.observed, proven, measured)
    return Skill(Basis.CONSERVATIVE, measured.conservative, proven, measured)


def observed_shooter(counts: ProCounts) -> ProShooter:
    """The counts as they are. A rate without trials stays random."""
    if not counts.pro1:
        return ProShooter(on_axis=0) if counts.rolls else ProShooter()
    return ProShooter(
        counts.pro1 / counts.rolls, counts.pro2 / counts.pro1, counts.pro3 / counts.pro1
    )


def conservative_shooter(counts: ProCounts, settings: ProSettings = DEFAULT_SETTINGS) -> ProShooter:
    """Only the tests that were passed, each at its one-sided 95% bound."""
    scores = score_counts(counts, settings)
    on_axis, zero_pitch, double_pitch = PRO1.random_rate, PRO2.random_rate, PRO3.random_rate
    # At a level looser than 5% a bound can lie on the wrong side of random.
    if scores.pro1.passed:
        on_axis = max(on_axis, binomial.lower_bound(counts.pro1, counts.rolls))
    if scores.pro2.passed:
        zero_pitch = max(zero_pitch, binomial.lower_bound(counts.pro2, counts.pro1))
    if scores.pro3.passed:
        double_pitch = min(double_pitch, binomial.upper_bound(counts.pro3, counts.pro1))
    # Single pitch has twice the results of either other group, so it takes two thirds of the rest.
    if scores.pro2.passed and not scores.pro3.passed:
        double_pitch = (1 - zero_pitch) / 3
    if scores.pro3.passed and not scores.pro2.passed:
        zero_pitch = (1 - double_pitch) / 3
    return ProShooter(on_axis, zero_pitch, double_pitch)


@lru_cache(maxsize=8)
def posterior_shares(counts: ProCounts) -> Floats:
    """Shape (..., 4): seeded Dirichlet draws of the groups' shares, from a prior of 1 each."""
    draws = np.random.default_rng(_SEED).dirichlet(np.add(counts.groups, 1.0), _DRAWS)
    draws.flags.writeable = False
    return draws
