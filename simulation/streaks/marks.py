"""Finding streaks in a long record at once, without a loop over its sets or shoes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

FAILURE, SUCCESS, BREAK = range(3)

Whole = NDArray[np.int64]


class Best(NamedTuple):
    successes: int
    part: int
    """The last part that has so many."""


class Marks:
    """Parts, such as sets or shoes, with a byte for each trial. No streak crosses a BREAK, or the
    end of a part; what lies between two of those is a segment.
    """

    def __init__(self, parts: Sequence[bytes]) -> None:
        self._marks = np.frombuffer(bytes([BREAK]).join(parts), np.uint8)
        self._part_ends = np.cumsum([len(part) + 1 for part in parts])
        self._segment_starts, self.segment_sizes = _stretches(self._marks != BREAK)
        self._run_starts, self.run_lengths = _stretches(self._marks == SUCCESS)

    @property
    def trials(self) -> int:
        return int(self.segment_sizes.sum())

    @property
    def successes(self) -> int:
        return int(self.run_lengths.sum())

    def segments(self) -> list[NDArray[np.bool_]]:
        succeeded = self._marks == SUCCESS
        spans = zip(self._segment_starts.tolist(), self.segment_sizes.tolist(), strict=True)
        return [succeeded[start : start + size] for start, size in spans]

    def longest_run(self) -> Best | None:
        """None without a success."""
        return self._best(self._run_starts, self.run_lengths)

    def hottest_window(self, window: int) -> Best | None:
        """The most successes in a full window. None if every segment is shorter."""

        def in_each_window(mark: int) -> Whole:
            so_far = np.concatenate(([0], np.cumsum(self._marks == mark)))
            return so_far[window:] - so_far[:-window]

        unbroken = np.flatnonzero(in_each_window(BREAK) == 0)
        return self._best(unbroken, in_each_window(SUCCESS)[unbroken])

    def _best(self, starts: Whole, counts: Whole) -> Best | None:
        if not len(counts):
            return None
        last = len(counts) - 1 - int(counts[::-1].argmax())
        part = np.searchsorted(self._part_ends, starts[last], side="right")
        return Best(int(counts[last]), int(part))


def _stretches(inside: NDArray[np.bool_]) -> tuple[Whole, Whole]:
    """Where each stretch of true values starts, and its length."""
    edges = np.flatnonzero(np.diff(inside, prepend=False, append=False))
    return edges[::2], edges[1::2] - edges[::2]
