"""The tails of a beta distribution in logs, where scipy's own functions underflow."""

import math

from scipy.special import betaincc, gammaln

# Below this scipy's tail has lost digits, and the continued fraction needs only a few terms.
SMALLEST_TRUSTED = 1e-200
_MOST_TERMS = 1000


def log_far_below(a: float, b: float, x: float) -> float:
    """ln P(X < x) for X ~ Beta(a, b), where that chance is under SMALLEST_TRUSTED."""
    return math.log(_continued_fraction(a, b, x) / a) + _log_scale(a, b, x)


def log_scaled_tail(a: float, b: float, x: float) -> float:
    """ln of the integral of t^(a−1)·(1−t)^(b−1) from x to 1, over x^a·(1−x)^b."""
    tail = float(betaincc(a, b, x))
    if tail > SMALLEST_TRUSTED:
        return math.log(tail) - _log_scale(a, b, x)
    return math.log(_continued_fraction(b, a, 1 - x) / b)


def _log_scale(a: float, b: float, x: float) -> float:
    """ln of x^a·(1−x)^b / B(a, b), by Stirling's formula so that no huge terms cancel."""
    total = a + b
    excess = a - total * x
    divergence = a * _log_ratio(a, total * x, excess) + b * _log_ratio(b, total * (1 - x), -excess)
    remainder = _stirling_remainder(total) - _stirling_remainder(a) - _stirling_remainder(b)
    return 0.5 * math.log(a * b / (2 * math.pi * total)) - divergence + remainder


def _log_ratio(seen: float, expected: float, excess: float) -> float:
    if abs(excess) < expected / 2:
        return math.log1p(excess / expected)
    return math.log(seen) - math.log(expected)


def _stirling_remainder(x: float) -> float:
    if x > 100:
        return (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x
    return float(gammaln(x)) - (x - 0.5) * math.log(x) + x - 0.5 * math.log(2 * math.pi)


def _continued_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction of the incomplete beta function, by Lentz's method."""
    value, upper, lower = 1.0, math.inf, 1.0
    for index in range(1, _MOST_TERMS):
        half = index // 2
        top = -(a + half) * (a + b + half) if index % 2 else half * (b - half)
        term = top * x / ((a + index - 1) * (a + index))
        lower = 1 / (1 + term * lower or SMALLEST_TRUSTED)
        upper = 1 + term / upper or SMALLEST_TRUSTED
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            break
    return value
