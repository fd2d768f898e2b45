"""How many more rolls a pass and a proof should take, if the present rates hold."""

from collections.abc import Callable
from dataclasses import dataclass

from simulation.search import first_true
from tracker.analysis.counts import ProCounts
from tracker.analysis.evidence import weigh_tallies
from tracker.analysis.pro_settings import DEFAULT_SETTINGS, ProSettings
from tracker.analysis.protest import PRO_TESTS, tallies

# Years of nightly practice. A lead so slight that it needs more is no sign of anything.
HORIZON = 100_000

Tallies = list[tuple[float, float]]


@dataclass(frozen=True)
class Outlook:
    """Further rolls, rounded up to two figures: 0 when already there, None for no sign of it."""

    rolls_to_pass: int | None  # any one of the tests that are on
    rolls_to_proof: int | None


def outlook(
    counts: ProCounts, settings: ProSettings = DEFAULT_SETTINGS, fresh_starts: int = 0
) -> Outlook:
    def passes(counted: Tallies) -> bool:
        tests = zip(PRO_TESTS, counted, settings.switches, strict=True)
        return any(on and test.score(*tally) <= settings.level for test, tally, on in tests)

    def proves(counted: Tallies) -> bool:
        return weigh_tallies(counted, fresh_starts).proven

    return Outlook(_rolls_until(passes, counts), _rolls_until(proves, counts))


def _rolls_until(reached: Callable[[Tallies], bool], counts: ProCounts) -> int | None:
    if not counts.rolls:
        return None

    def reached_after(more: int) -> bool:
        growth = 1 + more / counts.rolls
        return reached([(count * growth, trials * growth) for count, trials in tallies(counts)])

    more = first_true(reached_after, 0, HORIZON)
    if more is None:
        return None
    step = int(10 ** max(len(str(more)) - 2, 0))
    return -(-more // step) * step
