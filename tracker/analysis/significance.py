"""Whether two rates differ, and the correction for asking that many times."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

from tracker.analysis.protest import never_zero

# With a count's standard deviation above this, the normal curve is as good as the exact sum.
_WIDEST_EXACT = 300


def fisher_p_value(count: int, trials: int, other_count: int, other_trials: int) -> float:
    """Fisher's exact test, two-sided by doubling the smaller tail."""
    hits, total = count + other_count, trials + other_trials
    mean = trials * hits / total
    spread = math.sqrt(mean * (total - hits) / total * other_trials / (total - 1))
    if spread > _WIDEST_EXACT:
        return never_zero(min(1.0, 2 * float(ndtr((0.5 - abs(count - mean)) / spread))))
    # Further out than this, the terms are too small for a float.
    reach = 40 * spread + 400
    least = max(0, hits - other_trials, int(mean - reach))
    possible = np.arange(least, min(hits, trials, int(mean + reach)) + 1)
    # Each term from the one before it, which is many times quicker than gamma functions.
    own = possible[:-1].astype(float)
    steps = (trials - own) * (hits - own) / ((own + 1) * (other_trials - hits + own + 1))
    logs = np.concatenate(([0.0], np.log(steps).cumsum()))
    weights = np.exp(logs - logs.max())
    smaller = min(weights[possible <= count].sum(), weights[possible >= count].sum())
    return never_zero(min(1.0, 2 * float(smaller / weights.sum())))


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected so that the chance of even one false find is at most the level used."""
    corrected = list(p_values)
    highest = 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, p_values[place] * (len(p_values) - rank)))
        corrected[place] = highest
    return corrected
