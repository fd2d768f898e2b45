"""Comparing grips, tables and the like, corrected for the number of comparisons made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tracker.analysis.counts import ProCounts
from tracker.analysis.protest import PRO_TESTS, tallies
from tracker.analysis.rates import RANDOM_SEVEN_RATE, Rate, measure_rate
from tracker.analysis.significance import fisher_p_value, holm
from tracker.formatting import counted, percent

LEVEL = 0.05
MEASURES = (*(test.counted for test in PRO_TESTS), "sevens")
_RANDOM_RATES = (*(test.random_rate for test in PRO_TESTS), RANDOM_SEVEN_RATE)


@dataclass(frozen=True)
class GroupCounts:
    counts: ProCounts
    rolls: int  # those with a known total, whether or not they could be classified
    sevens: int

    def __add__(self, other: "GroupCounts") -> "GroupCounts":
        return GroupCounts(
            self.counts + other.counts, self.rolls + other.rolls, self.sevens + other.sevens
        )

    @property
    def by_measure(self) -> tuple[tuple[int, int], ...]:
        return *tallies(self.counts), (self.sevens, self.rolls)


@dataclass(frozen=True)
class ComparedRate:
    measure: str
    rate: Rate  # with its own 95% interval, uncorrected
    others: float | None  # the rate in all other rolls
    p_value: float | None  # corrected; None when there is nothing to compare
    differs: bool


@dataclass(frozen=True)
class ComparedGroup:
    label: str
    rates: tuple[ComparedRate, ...]  # in the order of MEASURES


@dataclass(frozen=True)
class Comparison:
    headline: str
    groups: tuple[ComparedGroup, ...]
    comparisons: int


def compare_groups(
    groups: Sequence[tuple[str, GroupCounts]], whole: GroupCounts | None = None
) -> Comparison:
    """Each labelled group against all other rolls, by Fisher's test with Holm's correction.

    Groups that can overlap, as tags do, need the `whole` that they are drawn from.
    """
    whole = whole or sum((tally for _, tally in groups), GroupCounts(ProCounts(), 0, 0))
    cells = [
        [
            _Cell(*own, everyone[0] - own[0], everyone[1] - own[1])
            for own, everyone in zip(tally.by_measure, whole.by_measure, strict=True)
        ]
        for _, tally in groups
    ]
    tested = [cell for row in cells for cell in row if cell.trials and cell.other_trials]
    # With two groups, the second against the first repeats the first against the second.
    if len(groups) == 2 and cells[1] == [cell.mirrored for cell in cells[0]]:
        tested = tested[: len(tested) // 2]
    corrected = holm([fisher_p_value(*cell) for cell in tested])
    p_values = dict(zip(tested, corrected, strict=True))
    results = tuple(
        ComparedGroup(label, tuple(_compared(row, p_values)))
        for (label, _), row in zip(groups, cells, strict=True)
    )
    return Comparison(_headline(results, len(tested)), results, len(tested))


class _Cell(NamedTuple):
    count_in_group: int
    trials: int
    other_count: int
    other_trials: int

    @property
    def mirrored(self) -> "_Cell":
        return _Cell(*self[2:], *self[:2])


def _compared(row: list[_Cell], p_values: dict[_Cell, float]) -> Iterator[ComparedRate]:
    for measure, random, cell in zip(MEASURES, _RANDOM_RATES, row, strict=True):
        rate = measure_rate(cell.count_in_group, cell.trials, random)
        others = cell.other_count / cell.other_trials if cell.other_trials else None
        p_value = p_values.get(cell, p_values.get(cell.mirrored))
        yield ComparedRate(measure, rate, others, p_value, p_value is not None and p_value <= LEVEL)


def _headline(groups: Sequence[ComparedGroup], comparisons: int) -> str:
    if not comparisons:
        return "Nothing to compare yet: it takes rolls in at least two groups."
    made = counted(comparisons, "comparison")
    found = [(group.label, each) for group in groups for each in group.rates if each.differs]
    if not found:
        return f"No difference here is more than chance would give over {made}."
    label, clearest = min(found, key=lambda each: each[1].p_value or 0)
    return (
        f"“{label}” stands out, with {percent(clearest.rate.rate)} {clearest.measure} against "
        f"{percent(clearest.others)} otherwise, even allowing for {made}: a lead to test with "
        "new rolls, not a proof."
    )
