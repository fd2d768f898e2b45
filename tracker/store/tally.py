"""The counts kept with each roll set, so that no report has to read single rolls."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Self

from simulation.craps.bets import POINTS, Situation
from simulation.craps.dice_sets import RESULTS, ResultClass, parse_dice_set
from simulation.craps.puck import next_point
from tracker.store.models import RollSet

# Left face, right face and total. The faces are None for a roll kept only as a total.
Thrown = tuple[int | None, int | None, int]
# The class of each result, under the dice set used while each point is on.
_Classes = dict[int | None, dict[tuple[int | None, int | None], ResultClass]]

# `results` counts the 36 results in the order of RESULTS, then the bare totals 2 to 12.
RESULT_SLOTS = len(RESULTS) + 11


@dataclass(slots=True)
class Tally:
    rolls: int = 0
    # Rolls known to be a seven or not: all but those of a counts-only set without sevens.
    totalled: int = 0
    sevens: int = 0
    # Rolls whose class is known, which are the trials of Pro 1.
    classified: int = 0
    on_axis: int = 0
    zero_pitch: int = 0
    double_pitch: int = 0
    one_off: int = 0
    both_off: int = 0
    # The puck is followed in casino sets only.
    come_out_rolls: int = 0
    come_out_sevens: int = 0
    point_rolls: int = 0
    points_made: int = 0
    seven_outs: int = 0
    point: int | None = None
    results: list[int] = field(default_factory=lambda: [0] * RESULT_SLOTS)

    @classmethod
    def of(cls, roll_set: RollSet) -> Self:
        counts = {name: getattr(roll_set, name) for name in _COUNTS}
        return cls(**counts, results=list(roll_set.results))

    def add(self, roll_set: RollSet, rolls: Iterable[Thrown]) -> Self:
        """Count `rolls` as the next ones thrown under the dice sets of `roll_set`."""
        classes = classes_for(roll_set)
        follows_puck = roll_set.session.kind == "casino"
        for left, right, total in rolls:
            self.rolls += 1
            self.totalled += 1
            self.sevens += total == 7
            self.results[6 * left + right - 7 if left and right else len(RESULTS) + total - 2] += 1
            if result_class := classes[self.point].get((left, right)):
                self._add_class(result_class)
            if follows_puck:
                self._move_puck(total)
        return self

    def save_to(self, roll_set: RollSet) -> None:
        for name in _COUNTS:
            setattr(roll_set, name, getattr(self, name))
        roll_set.results = tuple(self.results)

    def _add_class(self, result_class: ResultClass) -> None:
        self.classified += 1
        if result_class is ResultClass.ONE_OFF:
            self.one_off += 1
        elif result_class is ResultClass.BOTH_OFF:
            self.both_off += 1
        else:
            self.on_axis += 1
            self.zero_pitch += result_class is ResultClass.ZERO_PITCH
            self.double_pitch += result_class is ResultClass.DOUBLE_PITCH

    def _move_puck(self, total: int) -> None:
        if self.point is None:
            self.come_out_rolls += 1
            self.come_out_sevens += total == 7
        else:
            self.point_rolls += 1
            self.points_made += total == self.point
            self.seven_outs += total == 7
        self.point = next_point(self.point, total)


_COUNTS = tuple(each.name for each in fields(Tally) if each.name != "results")
_SITUATIONS = {point: Situation.of(point) for point in (None, *POINTS)}


def classes_for(roll_set: RollSet) -> _Classes:
    return {
        point: _classes(
            roll_set.situation_sets.get(situation, roll_set.dice_set), roll_set.told_apart
        )
        for point, situation in _SITUATIONS.items()
    }


@cache
def _classes(code: str, told_apart: bool) -> dict[tuple[int | None, int | None], ResultClass]:
    dice_set = parse_dice_set(code)
    # All or none: keeping just the results that are clear either way would bias the rates.
    if dice_set.needs_dice_told_apart and not told_apart:
        return {}
    return {result: dice_set.classify(*result) for result in RESULTS}
