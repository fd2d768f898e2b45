"""Hot windows by simulation. The failures between two successes are skipped in one draw."""

import math
import operator
from functools import partial

import numpy as np
from numpy.random import Generator, SeedSequence
from numpy.typing import NDArray

from simulation.jit import kernel
from simulation.run_settings import Monitor, RunOptions
from simulation.runner import Run, run_chunks
from simulation.streaks.window_settings import WindowSimulation

_DRAWS_A_CHUNK = 4_000_000


def count_hot_repeats(
    settings: WindowSimulation, options: RunOptions | None = None, monitor: Monitor | None = None
) -> Run[int]:
    """How many of `settings.planned_repeats` held a hot window."""
    return run_chunks(
        partial(_chunk, settings),
        operator.add,
        total=settings.planned_repeats,
        chunk_size=max(1, _DRAWS_A_CHUNK // settings.draws_a_repeat),
        options=options,
        monitor=monitor,
    )


def _chunk(settings: WindowSimulation, repeats: int, seeds: SeedSequence) -> int:
    if settings.p == 0:
        return 0
    gap_scale = 0.0 if settings.p == 1 else -1 / math.log1p(-settings.p)
    latest = np.empty(settings.hits)
    random = np.random.default_rng(seeds)
    return _hot_repeats(random, repeats, settings.window, settings.trials, gap_scale, latest)


@kernel
def _hot_repeats(
    random: Generator,
    repeats: int,
    window: int,
    trials: int,
    gap_scale: float,
    latest: NDArray[np.float64],
) -> int:
    """`latest`, shape (hits,), is a ring of the positions of the latest successes."""
    hits = len(latest)
    hot = 0
    for _ in range(repeats):
        # A float, since the gap to a very rare success can overflow an integer.
        position = 0.0
        slot, full = 0, False
        while True:
            # An exponential, rounded down, is the geometric count of failures.
            position += 1.0 + np.floor(random.standard_exponential() * gap_scale)
            if not position <= trials:
                break
            latest[slot] = position
            slot += 1
            if slot == hits:
                slot, full = 0, True
            if full and position - latest[slot] < window:
                hot += 1
                break
    return hot
