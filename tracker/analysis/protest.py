"""The classic Pro Test: three exact binomial scores, and the counts that would pass them."""

import sys
from dataclasses import dataclass

from simulation import binomial
from tracker.analysis.counts import ProCounts
from tracker.analysis.pro_settings import DEFAULT_SETTINGS, ProSettings


def never_zero(score: float) -> float:
    """Chance can do anything, so a score that underflows must not read as impossible."""
    return max(score, sys.float_info.min)


@dataclass(frozen=True)
class ProTest:
    name: str
    counted: str
    random_rate: float
    wants_more: bool

    def score(self, count: float, trials: float) -> float:
        """The chance that a random shooter does this well or better."""
        tail = binomial.at_least if self.wants_more else binomial.at_most
        return never_zero(tail(count, trials, self.random_rate))

    def threshold(self, trials: int, level: float) -> int | None:
        """The worst count that passes; None when there are too few trials for any to."""
        solve = binomial.fewest_to_pass if self.wants_more else binomial.most_to_pass
        return solve(trials, self.random_rate, level)


PRO1 = ProTest("Pro 1", "on axis", 4 / 9, wants_more=True)
PRO2 = ProTest("Pro 2", "zero pitch", 1 / 4, wants_more=True)
PRO3 = ProTest("Pro 3", "double pitch", 1 / 4, wants_more=False)
PRO_TESTS = (PRO1, PRO2, PRO3)


def tallies(counts: ProCounts) -> tuple[tuple[int, int], ...]:
    """The (count, trials) of each test, in the order of PRO_TESTS."""
    return (counts.pro1, counts.rolls), (counts.pro2, counts.pro1), (counts.pro3, counts.pro1)


@dataclass(frozen=True)
class ProScore:
    trials: int
    count: int | None  # None when it was not counted
    score: float | None  # None when the test is switched off
    passed: bool


@dataclass(frozen=True)
class ProScores:
    pro1: ProScore
    pro2: ProScore
    pro3: ProScore

    @property
    def by_test(self) -> dict[ProTest, ProScore]:
        return dict(zip(PRO_TESTS, (self.pro1, self.pro2, self.pro3), strict=True))

    @property
    def passed(self) -> tuple[str, ...]:
        """The names of the tests that were passed."""
        return tuple(test.name for test, score in self.by_test.items() if score.passed)


def score_counts(counts: ProCounts, settings: ProSettings = DEFAULT_SETTINGS) -> ProScores:
    scores = []
    for test, (count, trials), on in zip(
        PRO_TESTS, tallies(counts), settings.switches, strict=True
    ):
        score = test.score(count, trials) if on else None
        scores.append(ProScore(trials, count, score, score is not None and score <= settings.level))
    return ProScores(*scores)


@dataclass(frozen=True)
class Thresholds:
    """A threshold is None when its test is off, or cannot be passed in so few trials."""

    rolls: int
    on_axis_rolls: int | None  # the trials of Pro 2 and Pro 3
    pro1_min: int | None
    pro2_min: int | None
    pro3_max: int | None


def solve(
    rolls: int, on_axis_rolls: int | None = None, settings: ProSettings = DEFAULT_SETTINGS
) -> Thresholds:
    """The counts that pass in `rolls` rolls.

    Unless given, the on-axis rolls are Pro 1's minimum, or with Pro 1 off a random shooter's.
    """
    ProCounts(rolls, on_axis_rolls or 0)  # refuses what cannot have been thrown
    level = settings.level
    pro1_min = PRO1.threshold(rolls, level) if settings.pro1 else None
    if on_axis_rolls is None:
        on_axis_rolls = pro1_min if settings.pro1 else round(rolls * PRO1.random_rate)
    pro2_min = PRO2.threshold(on_axis_rolls or 0, level) if settings.pro2 else None
    pro3_max = PRO3.threshold(on_axis_rolls or 0, level) if settings.pro3 else None
    return Thresholds(rolls, on_axis_rolls, pro1_min, pro2_min, pro3_max)
