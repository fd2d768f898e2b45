"""Sizing a simulation: margin = z·√(variance / hands)."""

import math
from statistics import NormalDist
from typing import Annotated

from pydantic import Field

Confidence = Annotated[float, Field(ge=0.5, le=0.999999)]


def z_score(confidence: float) -> float:
    """How many standard errors each side of a two-sided interval spans."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


def margin_of_error(variance: float, hands: int, confidence: float) -> float:
    return z_score(confidence) * math.sqrt(variance / hands)


def hands_needed(variance: float, margin: float, confidence: float) -> int:
    return max(1, math.ceil(variance * (z_score(confidence) / margin) ** 2))
