import numpy as np
import pytest


class EveryOutcome:
    """All 2^trials sequences, one to a row, with their chances."""

    def __init__(self, trials, p):
        self.rows = (np.arange(2**trials)[:, None] >> np.arange(trials)) & 1
        self.chances = np.where(self.rows, p, 1 - p).prod(axis=1)

    def most_in(self, window, start=0, stop=None):
        rows = self.rows[:, start:stop]
        starts = range(rows.shape[1] - window + 1)
        counts = [rows[:, first : first + window].sum(axis=1) for first in starts]
        return np.max(counts, axis=0) if counts else np.full(len(rows), -1)

    def chance(self, happened):
        return self.chances[happened].sum()


@pytest.fixture
def every_outcome():
    return EveryOutcome
