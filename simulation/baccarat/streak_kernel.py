"""Dealing the streak study: runs and chops, followed in all the lanes at once."""

from functools import partial
from operator import add

import numpy as np
from numpy import int64, uint8, uint64
from numpy.random import SeedSequence
from numpy.typing import NDArray

from simulation.baccarat.dealer import SHOES_PER_CHUNK, Dealer, deal_batch, new_dealer
from simulation.baccarat.rules import Outcome
from simulation.baccarat.shoe import ShoeRules, ShoeStudy
from simulation.baccarat.shuffle import LANES
from simulation.baccarat.streak_tally import Count, StreakTally
from simulation.jit import inlined, kernel
from simulation.run_settings import Monitor, RunOptions
from simulation.runner import Run, run_chunks
from simulation.vectors import Vector, filled, load, store, where

_PLAYER, _BANKER, _TIE = int(Outcome.PLAYER), int(Outcome.BANKER), int(Outcome.TIE)
_WINNER_BITS = 3
_COUNTS, _FIRST_OF_A_SHOE = len(Count), int(Count.PLAYER_CUT_OFF)


def deal_streak_study(
    study: ShoeStudy, options: RunOptions | None = None, monitor: Monitor | None = None
) -> Run[StreakTally]:
    return run_chunks(
        partial(tally_streaks, study),
        add,
        total=study.shoes,
        chunk_size=SHOES_PER_CHUNK,
        options=options,
        monitor=monitor,
    )


def tally_streaks(rules: ShoeRules, shoes: int, seeds: SeedSequence) -> StreakTally:
    """Each lane is a group, so neighbouring counts never wait for each other."""
    dealer = new_dealer(rules, seeds)
    counts = np.zeros((_COUNTS, len(dealer.slots) + 2, LANES), int64)
    _tally(dealer, shoes, counts)
    # Where there was no such run, the kernel counts one of length 0 rather than branch.
    counts[: Count.PLAYER_LONGEST, 0] = 0
    return StreakTally(counts)


@kernel
def _tally(dealer: Dealer, shoes: int, counts: NDArray[int64]) -> None:
    lengths, sides = np.empty_like(dealer.slots), np.empty_like(dealer.slots)
    measures = np.empty((_COUNTS, LANES), uint8)
    for first in range(0, shoes, LANES):
        deal_batch(dealer)
        _follow_runs(dealer.slots, lengths, sides, measures)
        lanes = uint64(min(LANES, shoes - first))
        for slot in range(len(lengths)):
            for lane in range(lanes):
                counts[sides[slot, lane], lengths[slot, lane], lane] += 1
        for count in range(_FIRST_OF_A_SHOE, _COUNTS):
            for lane in range(lanes):
                counts[count, measures[count, lane], lane] += 1


@inlined
def _follow_runs(
    slots: NDArray[uint8], lengths: NDArray[uint8], sides: NDArray[uint8], measures: NDArray[uint8]
) -> None:
    """Fill `lengths` and `sides` (slot, lane) with the run that each decision makes, Banker as 1,
    and `measures` (`Count`, lane) with what is counted once a shoe.
    """
    last = run = chop = decisions = ties = filled(uint8(0))
    longest_player = longest_banker = longest_chop = filled(uint8(0))
    for slot in range(len(slots)):
        winner = load(slots, slot * LANES) & _WINNER_BITS
        player, banker, repeats = winner == _PLAYER, winner == _BANKER, winner == last
        decides = player | banker
        run = where(decides, (run & repeats) + 1, run)
        chop = where(decides, where(repeats, 0, chop) + 1, chop)
        last = where(decides, winner, last)
        store(lengths, slot * LANES, run & decides)
        store(sides, slot * LANES, banker & 1)
        longest_player = _greater(longest_player, run & player)
        longest_banker = _greater(longest_banker, run & banker)
        longest_chop = _greater(longest_chop, chop)
        decisions, ties = decisions - decides, ties - (winner == _TIE)
    in_order_of_count = (
        *(run & (last == _PLAYER), run & (last == _BANKER)),
        *(longest_player, longest_banker, _greater(longest_player, longest_banker)),
        *(longest_chop, decisions, ties),
    )
    for count in range(_FIRST_OF_A_SHOE, _COUNTS):
        store(measures, count * LANES, in_order_of_count[count - _FIRST_OF_A_SHOE])


@inlined
def _greater(first: Vector, second: Vector) -> Vector:
    return where(first > second, first, second)
