"""Michael Shackleford's Markov chain on the number of successes in the window."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammainc, gammaln, xlogy

MOST_HITS = 200


@dataclass(frozen=True)
class CountChain:
    """States are the counts 0 to `hits`; the last means that a hot window has been seen."""

    transitions: tuple[tuple[float, ...], ...]
    steps: int
    start: tuple[float, ...]
    end: tuple[float, ...]

    @property
    def labels(self) -> list[str]:
        hits = len(self.end) - 1
        return [*map(str, range(hits)), f"{hits} reached"]

    @property
    def diagonals(self) -> list[tuple[float, ...]]:
        """For each count, the chances of going down, staying and going up. The rest are 0."""
        return [(0, *moves, 0)[count : count + 3] for count, moves in enumerate(self.transitions)]


def count_chain(hits: int, window: int, trials: int, p: float) -> CountChain:
    """For hits <= window <= trials. It forgets where the successes lie, so it is approximate."""
    counts = np.arange(hits)
    up = (window - counts) / window * p
    down = counts / window * (1 - p)
    matrix = np.zeros((hits + 1, hits + 1))
    matrix[counts, counts + 1] = up
    matrix[counts[1:], counts[:-1]] = down[1:]
    matrix[counts, counts] = 1 - up - down
    matrix[hits, hits] = 1

    mean = window * p
    poisson = np.exp(xlogy(counts, mean) - mean - gammaln(counts + 1))
    start = np.append(poisson, gammainc(hits, mean))

    steps = trials - window
    end, power = start, matrix
    for bit in range(steps.bit_length()):
        if steps >> bit & 1:
            end = end @ power
        power = power @ power
        # Otherwise each squaring doubles the rounding error in the rows' sums.
        power /= power.sum(axis=1, keepdims=True)
    return CountChain(
        transitions=tuple(map(tuple, matrix.tolist())),
        steps=steps,
        start=tuple(start.tolist()),
        end=tuple((end / end.sum()).tolist()),
    )
