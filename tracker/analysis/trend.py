"""Whether a shooter's rates move from session to session by more than good and bad nights do."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from tracker.analysis.comparisons import MEASURES
from tracker.analysis.protest import never_zero
from tracker.analysis.significance import holm
from tracker.formatting import counted, percent

LEVEL = 0.05
FEWEST_SESSIONS = 5
# With fewer hits or misses than this, the test's bell curve is not to be trusted.
_FEWEST_RESULTS = 10

Counts = NDArray[np.int64]


@dataclass(frozen=True)
class RateTrend:
    measure: str
    start: float  # the fitted line at the first session
    end: float  # and at the last
    change: float  # from start to end, with its 95% interval, uncorrected
    low: float
    high: float
    p_value: float  # two-sided, corrected for the number of rates tested
    better: bool | None  # None when chance explains it


@dataclass(frozen=True)
class Trend:
    headline: str
    sessions: int
    rates: tuple[RateTrend, ...]  # those with enough rolls to test


@dataclass(frozen=True)
class _Line:
    start: float
    end: float
    margin: float
    p_value: float


def find_trend(counts: Counts, trials: Counts) -> Trend:
    """Both have a row for each session, oldest first, and a column for each of MEASURES."""
    lines = {
        measure: line
        for column, measure in enumerate(MEASURES)
        if (line := _fit(counts[:, column], trials[:, column]))
    }
    corrected = holm([line.p_value for line in lines.values()])
    rates = []
    for (measure, line), p_value in zip(lines.items(), corrected, strict=True):
        change = line.end - line.start
        low, high = max(change - line.margin, -1), min(change + line.margin, 1)
        better = (change > 0) == measure.wants_more if p_value <= LEVEL else None
        start, end = np.clip((line.start, line.end), 0, 1).tolist()
        rates.append(
            RateTrend(measure.counted, start, end, end - start, low, high, p_value, better)
        )
    return Trend(_headline(rates, len(counts)), len(counts), tuple(rates))


def _fit(counts: Counts, trials: Counts) -> _Line | None:
    """A weighted straight line through the sessions' rates, in their order."""
    hits, sizes = counts[trials > 0].astype(float), trials[trials > 0].astype(float)
    if len(sizes) < FEWEST_SESSIONS or min(hits.sum(), (sizes - hits).sum()) < _FEWEST_RESULTS:
        return None
    mean = hits.sum() / sizes.sum()
    when = np.linspace(0, 1, len(sizes))
    when -= np.average(when, weights=sizes)
    spread = (sizes * when**2).sum()
    slope = (when * hits).sum() / spread
    misses = hits - sizes * (mean + slope * when)
    freedom = len(sizes) - 2
    leverage = np.minimum(sizes * (1 / sizes.sum() + when**2 / spread), 1 - 1e-12)
    # The widest of three: the dice's own luck, the scatter of sessions about the line, and
    # that scatter where long sessions stray as far as short ones.
    variance = max(
        mean * (1 - mean) / spread,
        (misses**2 / sizes).sum() / freedom / spread,
        ((when * misses) ** 2 / (1 - leverage)).sum() / spread**2,
    )
    error = math.sqrt(variance)
    return _Line(
        float(mean + slope * when[0]),
        float(mean + slope * when[-1]),
        float(stdtrit(freedom, 0.975)) * error,
        never_zero(2 * float(stdtr(freedom, -abs(slope) / error))),
    )


def _headline(rates: list[RateTrend], sessions: int) -> str:
    over = counted(sessions, "session")
    if sessions < FEWEST_SESSIONS:
        return f"Too early to say: a trend takes {FEWEST_SESSIONS} sessions, not {sessions}."
    if not rates:
        return f"Too early to say: these {over} have too few rolls, or too little variety, to test."
    moved = sorted((each for each in rates if each.better is not None), key=lambda e: e.p_value)
    if not moved:
        return f"No clear change over {over}: good and bad nights explain the ups and downs."
    ways = {each.better: each for each in reversed(moved)}
    changes = ", but ".join(
        f"{each.measure} went from about {percent(each.start, 0)} to {percent(each.end, 0)}"
        for each in moved
        if each in ways.values()
    )
    if len(ways) > 1:
        return f"Mixed: over {over}, {changes}."
    return (
        f"You seem to be {'improving' if moved[0].better else 'slipping'}: over {over}, {changes}."
    )
