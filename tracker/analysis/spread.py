"""How rolls spread over totals, faces and result classes, against what chance gives."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from simulation import binomial
from simulation.craps.bets import POINTS, TOTALS
from simulation.craps.dice_sets import RESULTS
from tracker.analysis.counts import ProCounts
from tracker.analysis.rates import Rate, measure_rate

LEVEL = 0.05
_WAYS = Counter(left + right for left, right in RESULTS)
_CLASS_WAYS = {"Zero pitch": 4, "Single pitch": 8, "Double pitch": 4}


@dataclass(frozen=True)
class Share:
    label: str
    rate: Rate
    unusual: bool  # beyond chance, allowing for the number of shares in its spread


@dataclass(frozen=True)
class Spread:
    trials: int
    shares: tuple[Share, ...]

    @property
    def summary(self) -> str:
        unusual = [
            f"{share.label} ({'more' if (share.rate.rate or 0) > share.rate.random else 'fewer'})"
            for share in self.shares
            if share.unusual
        ]
        if not unusual:
            return "All within what chance gives."
        others = f" and {len(unusual) - 4} others" if len(unusual) > 5 else ""
        return f"Beyond chance: {', '.join(unusual[:4] if others else unusual)}{others}."


@dataclass(frozen=True)
class BoxToSeven:
    """4s, 5s, 6s, 8s, 9s and 10s per seven, with its 95% interval; random is 4."""

    ratio: float
    low: float
    high: float


def measure_spread(cells: Mapping[str, tuple[int, float]]) -> Spread:
    """From each label's count and random chance. The labels cover every outcome once."""
    trials = sum(count for count, _ in cells.values())
    shares = []
    for label, (count, random) in cells.items():
        tail = min(each(count, trials, random) for each in (binomial.at_least, binomial.at_most))
        unusual = 2 * tail * len(cells) <= LEVEL
        shares.append(Share(label, measure_rate(count, trials, random), unusual))
    return Spread(trials, tuple(shares))


def totals_spread(totals: Mapping[int, int]) -> Spread:
    return measure_spread({str(total): (totals[total], _WAYS[total] / 36) for total in TOTALS})


def faces_spread(faces: Mapping[tuple[int, int], int], *, told_apart: bool) -> Spread:
    """Labelled `3-4`. Unless the dice were told apart, 3-4 and 4-3 are one result, `4-3`."""
    cells: dict[str, tuple[int, float]] = {}
    for result in RESULTS:
        label = "{}-{}".format(*(result if told_apart else sorted(result, reverse=True)))
        count, random = cells.get(label, (0, 0.0))
        cells[label] = count + faces[result], random + 1 / 36
    return measure_spread(cells)


def classes_spread(classes: Sequence[int], everything: ProCounts) -> Spread:
    """The five classes. Where no roll has one, the four groups that bare counts give."""
    ways = _CLASS_WAYS | {"One off axis": 16, "Both off axis": 4}
    if not any(classes):
        off_axis, *pitches = everything.groups
        classes, ways = [*pitches, off_axis], _CLASS_WAYS | {"Off axis": 20}
    counted = zip(ways, classes, strict=True)
    return measure_spread({label: (count, ways[label] / 36) for label, count in counted})


def box_to_seven(totals: Mapping[int, int]) -> BoxToSeven | None:
    """None until a seven is thrown."""
    box, sevens = sum(totals[point] for point in POINTS), totals[7]
    if not sevens:
        return None
    low, high = binomial.interval(box, box + sevens)
    return BoxToSeven(box / sevens, low / (1 - low), high / (1 - high))
