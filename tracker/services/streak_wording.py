"""Phrases that the streak calculators share."""

import math

from tracker.formatting import chance


def uncertain_chance(probability: float) -> str:
    """For something that may or may not happen, even where a float has rounded to 0 or 1."""
    return chance(min(max(probability, math.ulp(0)), math.nextafter(1, 0)))


def rate(p: float) -> str:
    """The chance of one success, with enough digits to recognise what was typed."""
    return f"{p * 100:.12g}%" if p > 0.9995 else f"{p * 100:.4g}%" if p >= 1e-4 else chance(p)
