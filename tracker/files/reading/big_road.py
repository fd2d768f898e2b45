"""A shoe copied from the table's display: a column for each run, written downwards."""

from collections.abc import Sequence
from itertools import pairwise

from tracker.files.reading.cells import plain
from tracker.files.reading.errors import ReadingError
from tracker.files.reading.sheets import Row

_SIDES = frozenset("bp庄闲莊閒")
_ROWS_SEARCHED = 10


def check_is_no_big_road(rows: Sequence[Row]) -> None:
    """Read by lines, such a grid would give shoes that were never dealt."""
    grid = [[plain(cell) for cell in cells[:100]] for _, cells in rows[:_ROWS_SEARCHED]]
    for at in range(len(grid)):
        if _is_big_road(grid[at : at + 3]):
            raise ReadingError(
                "this looks like a Big Road, whose lines are not shoes. "
                "Write each column as a run, like B3 P1 B2, or skip this sheet.",
                rows[at][0],
            )


def _is_big_road(grid: list[list[str]]) -> bool:
    top = [cell for cell in grid[0] if cell]
    if len(top) < 3 or not _SIDES.issuperset(top) or any(a == b for a, b in pairwise(top)):
        return False
    repeats_the_top = all(
        cell in ("", "t", "和", above)
        for row in grid[1:]
        for above, cell in zip(grid[0], row, strict=False)
    )
    has_holes = any(after and not before for row in grid[1:] for before, after in pairwise(row))
    return repeats_the_top and has_holes
