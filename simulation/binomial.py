"""The exact binomial test at any size: tails, confidence bounds, thresholds and sample sizes."""

import math
from dataclasses import dataclass

from scipy.special import betainc, betaincc, betainccinv, betaincinv, ndtri

from simulation.beta_tail import SMALLEST_TRUSTED, log_far_below
from simulation.errors import InputError
from simulation.search import first_true

LARGEST_PLAN = 10**9


def at_least(count: float, trials: float, rate: float) -> float:
    """The chance of `count` or more successes. Fractional counts interpolate smoothly."""
    if count <= 0 or count > trials:
        return float(count <= 0)
    return float(betainc(count, trials - count + 1, rate))


def at_most(count: float, trials: float, rate: float) -> float:
    """The chance of `count` or fewer successes."""
    if count < 0 or count >= trials:
        return float(count >= trials)
    return float(betaincc(count + 1, trials - count, rate))


def log_at_least(count: int, trials: int, rate: float) -> float:
    """The natural log of `at_least`, finite even where the chance itself underflows."""
    chance = at_least(count, trials, rate)
    if chance > SMALLEST_TRUSTED:
        return math.log(chance)
    if count > trials or rate == 0:
        return -math.inf
    return log_far_below(count, trials - count + 1, rate)


def lower_bound(count: int, trials: int, confidence: float = 0.95) -> float:
    """The one-sided Clopper–Pearson bound that the true rate is above."""
    return float(betaincinv(count, trials - count + 1, 1 - confidence)) if count else 0.0


def upper_bound(count: int, trials: int, confidence: float = 0.95) -> float:
    """The one-sided Clopper–Pearson bound that the true rate is below."""
    return float(betainccinv(count + 1, trials - count, 1 - confidence)) if count < trials else 1.0


def interval(count: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """The two-sided Clopper–Pearson interval; 0 to 1 without trials."""
    one_sided = (1 + confidence) / 2
    return lower_bound(count, trials, one_sided), upper_bound(count, trials, one_sided)


def fewest_to_pass(trials: int, rate: float, level: float) -> int | None:
    """The least count whose `at_least` is `level` or less; None if even all trials are too few."""
    count = _critical_count(trials, rate, level)
    return count if count <= trials else None


def most_to_pass(trials: int, rate: float, level: float) -> int | None:
    """The greatest count whose `at_most` is `level` or less; None if even 0 is too many."""
    too_many = first_true(lambda count: at_most(count, trials, rate) > level, 0, trials)
    return too_many - 1 if too_many else None


@dataclass(frozen=True)
class SamplePlan:
    trials: int
    threshold: int  # passes at this count or more; at this or fewer when a lower rate is sought
    false_alarm: float  # the chance of passing at the random rate
    power: float  # the chance of passing at the true rate


def plan_sample(random_rate: float, true_rate: float, level: float, power: float) -> SamplePlan:
    """The fewest trials at which a one-sided exact test finds `true_rate` with chance `power`.

    Counts are whole, so power saws up and down: a few trials more can have slightly less.
    """
    _check_plan(random_rate, true_rate, level, power)
    if true_rate > random_rate:
        return _plan_for_more(random_rate, true_rate, level, power)
    misses = _plan_for_more(1 - random_rate, 1 - true_rate, level, power)
    threshold = misses.trials - misses.threshold
    return SamplePlan(misses.trials, threshold, misses.false_alarm, misses.power)


def _check_plan(random_rate: float, true_rate: float, level: float, power: float) -> None:
    if not 0 < random_rate < 1:
        raise InputError("The random rate must be above 0% and below 100%.")
    if not 0 <= true_rate <= 1:
        raise InputError("The rate to detect must be from 0% to 100%.")
    if true_rate == random_rate:
        raise InputError("The rate to detect is the random rate, so no number of trials shows it.")
    if not 0 < level < 1:
        raise InputError("The level must be above 0% and below 100%.")
    if not level < power < 1:
        raise InputError("The power must be above the level and below 100%.")


def _critical_count(trials: int, rate: float, level: float, start: int = 0) -> int:
    count = first_true(lambda each: at_least(each, trials, rate) <= level, start, trials)
    return trials + 1 if count is None else count


def _plan_for_more(random_rate: float, true_rate: float, level: float, power: float) -> SamplePlan:
    def best_power(trials: int) -> float:
        """The power of the test that tosses a coin at the threshold: it never falls."""
        spread = math.sqrt(trials * random_rate * (1 - random_rate))
        start = int(trials * random_rate - float(ndtri(level)) * spread) - 1
        start = start if at_least(start, trials, random_rate) > level else 0
        count = _critical_count(trials, random_rate, level, max(start, 0))
        size, next_size = (at_least(each, trials, random_rate) for each in (count, count - 1))
        found, next_found = (at_least(each, trials, true_rate) for each in (count, count - 1))
        return found + (next_found - found) * (level - size) / (next_size - size)

    def next_size_to_try(trials: int, count: int) -> int | None:
        """Power rises only once this count is within reach and one more miss is allowed."""
        misses = trials - count + 1
        reach = first_true(lambda n: at_least(count, n, true_rate) >= power, trials, LARGEST_PLAN)
        return reach and first_true(
            lambda n: at_least(n - misses, n, random_rate) <= level, reach, LARGEST_PLAN
        )

    trials = first_true(lambda n: best_power(n) >= power - 1e-12, 1, LARGEST_PLAN)
    count = 0
    while trials is not None:
        count = _critical_count(trials, random_rate, level, count)
        found = at_least(count, trials, true_rate)
        if found >= power:
            return SamplePlan(trials, count, at_least(count, trials, random_rate), found)
        trials = next_size_to_try(trials, count)
    raise InputError(
        f"The rate to detect is too close to random: it would take over {LARGEST_PLAN:,} trials."
    )
