"""The scoreboards of a baccarat table: bead plate, big road and the three derived roads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from simulation.baccarat.rules import Winner
from simulation.errors import InputError

ROWS = 6
MOST_RESULTS = 10_000

_GAP_MARKS = "?-"
_LETTERS: dict[str, Winner | None] = {winner.name[0]: winner for winner in Winner}
_LETTERS |= dict.fromkeys(_GAP_MARKS)


class Colour(StrEnum):
    RED = "R"
    BLUE = "B"


@dataclass(frozen=True)
class Cell:
    """One mark on a road. Columns and rows count from 0, at the top left."""

    column: int
    row: int
    mark: Winner | Colour | None
    """None is a gap on the bead plate. On the big road, TIE is ties with no winner to mark."""
    hand: int
    """Which of the results made it, for looking up pairs and naturals."""
    ties: int = 0
    """Big road only: the ties that this cell is marked with."""
    after_gap: bool = False


@dataclass(frozen=True)
class Grids:
    bead_plate: tuple[Cell, ...]
    big_road: tuple[Cell, ...]
    big_eye_boy: tuple[Cell, ...]
    small_road: tuple[Cell, ...]
    cockroach_pig: tuple[Cell, ...]


@dataclass(frozen=True)
class Roads:
    big_road: tuple[int, ...]
    """The length of each run."""
    big_eye_boy: str
    """`R` and `B`, in order."""
    small_road: str
    cockroach_pig: str
    grids: Grids


def parse_results(text: str) -> tuple[Winner | None, ...]:
    """Read `BPPTB`, in either case and with any spaces or commas. `?` or `-` is a gap (None)."""
    letters = "".join(text.replace(",", " ").split()).upper()
    if len(letters) > MOST_RESULTS:
        raise InputError(f"That is {len(letters):,} results: the limit is {MOST_RESULTS:,}.")
    for place, letter in enumerate(letters, start=1):
        if letter not in _LETTERS:
            raise InputError(
                f"Result {place} is {letter!r}. Write B, P or T for each hand, and ? for a gap."
            )
    return tuple(_LETTERS[letter] for letter in letters)


def draw_roads(results: Sequence[Winner | None]) -> Roads:
    """None is a gap. It ends the run, and the derived roads start afresh after it.

    >>> roads = draw_roads(parse_results("BPPPP"))
    >>> roads.big_road, roads.big_eye_boy
    ((1, 4), 'BRR')
    """
    stretches = _stretches(results)
    big_road = [run for stretch in stretches for run in stretch]
    derived = [
        _lay_out([run for stretch in stretches for run in _derived_runs(stretch, look_back)])
        for look_back in (1, 2, 3)
    ]
    eye, small, cockroach = ("".join(str(cell.mark) for cell in road) for road in derived)
    beads = tuple(Cell(*divmod(hand, ROWS), mark, hand) for hand, mark in enumerate(results))
    return Roads(
        big_road=tuple(len(run) for run in big_road if run[0].mark is not Winner.TIE),
        big_eye_boy=eye,
        small_road=small,
        cockroach_pig=cockroach,
        grids=Grids(beads, _lay_out(big_road), *derived),
    )


@dataclass
class _Runs:
    """The runs of one road between two gaps. Their cells are not yet in place."""

    after_gap: bool
    runs: list[list[Cell]] = field(default_factory=list)

    def __iter__(self) -> Iterator[list[Cell]]:
        return iter(self.runs)

    def add(self, mark: Winner | Colour, hand: int, ties: int = 0) -> None:
        cell = Cell(0, 0, mark, hand, ties, after_gap=self.after_gap and not self.runs)
        if not self.runs or self.runs[-1][-1].mark is not mark:
            self.runs.append([])
        self.runs[-1].append(cell)

    def add_result(self, winner: Winner, hand: int) -> None:
        last = self.runs[-1][-1] if self.runs else None
        if last and winner is Winner.TIE:
            self.runs[-1][-1] = replace(last, ties=last.ties + 1)
        elif last and last.mark is Winner.TIE:
            self.runs[-1][-1] = replace(last, mark=winner, hand=hand)
        else:
            self.add(winner, hand, ties=int(winner is Winner.TIE))


def _stretches(results: Sequence[Winner | None]) -> list[_Runs]:
    stretches = [_Runs(after_gap=False)]
    for hand, winner in enumerate(results):
        if winner is None:
            stretches.append(_Runs(after_gap=True))
        else:
            stretches[-1].add_result(winner, hand)
    return stretches


def _derived_runs(big_road: _Runs, look_back: int) -> _Runs:
    derived = _Runs(big_road.after_gap)
    heights = [len(run) for run in big_road]
    for column, run in enumerate(big_road):
        for row, cell in enumerate(run):
            if row == 0 and column > look_back:
                red = heights[column - 1] == heights[column - 1 - look_back]
            elif row > 0 and column >= look_back:
                red = heights[column - look_back] != row
            else:
                continue
            derived.add(Colour.RED if red else Colour.BLUE, cell.hand)
    return derived


def _lay_out(runs: Sequence[Sequence[Cell]]) -> tuple[Cell, ...]:
    """Each run goes down a column until it meets the floor or another run, and then turns right."""
    placed: dict[tuple[int, int], Cell] = {}
    top = 0
    for run in runs:
        while (top, 0) in placed:
            top += 1
        column, row = top, 0
        for cell in run:
            placed[column, row] = replace(cell, column=column, row=row)
            if column == top and row + 1 < ROWS and (column, row + 1) not in placed:
                row += 1
            else:
                column += 1
    return tuple(placed.values())
