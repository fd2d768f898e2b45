"""Dealing the burn-card study: shoes tallied by the card that is shown."""

from functools import partial
from operator import add

import numpy as np
from numpy import int64, uint8
from numpy.random import SeedSequence
from numpy.typing import NDArray

from simulation.baccarat.burn_tally import BurnTally
from simulation.baccarat.cards import VALUES
from simulation.baccarat.dealer import SHOES_PER_CHUNK, Dealer, deal_batch, new_dealer
from simulation.baccarat.rules import Outcome
from simulation.baccarat.shoe import ShoeRules, ShoeStudy
from simulation.baccarat.shuffle import LANES
from simulation.jit import inlined, kernel
from simulation.run_settings import Monitor, RunOptions
from simulation.runner import Run, run_chunks
from simulation.vectors import Vector, filled, load, store

_CODES = tuple(uint8(outcome) for outcome in Outcome)
_OUTCOMES = len(Outcome)
_TERMS = _OUTCOMES + 1


def deal_burn_study(
    study: ShoeStudy, options: RunOptions | None = None, monitor: Monitor | None = None
) -> Run[BurnTally]:
    return run_chunks(
        partial(tally_shoes, study),
        add,
        total=study.shoes,
        chunk_size=SHOES_PER_CHUNK,
        options=options,
        monitor=monitor,
    )


def tally_shoes(rules: ShoeRules, shoes: int, seeds: SeedSequence) -> BurnTally:
    lower = np.zeros((len(VALUES), _TERMS, _TERMS), int64)
    _tally(new_dealer(rules, seeds), shoes, lower)
    return BurnTally(lower + np.tril(lower, -1).transpose(0, 2, 1))


@kernel
def _tally(dealer: Dealer, shoes: int, sums: NDArray[int64]) -> None:
    counts = np.empty((_OUTCOMES, LANES), uint8)
    for first in range(0, shoes, LANES):
        deal_batch(dealer)
        for kind in range(_OUTCOMES):
            store(counts, kind * LANES, _count(dealer.slots, _CODES[kind]))
        for lane in range(min(LANES, shoes - first)):
            _add_products(counts, lane, sums, dealer.cards[0, lane])


@inlined
def _add_products(counts: NDArray[uint8], lane: int, sums: NDArray[int64], shown: uint8) -> None:
    # A tuple stays in registers, and loops of a fixed length are unrolled.
    shoe = counts[0, lane], counts[1, lane], counts[2, lane], counts[3, lane], counts[4, lane]
    terms = (*shoe, uint8(1))
    for row in range(_TERMS):
        for column in range(_TERMS):
            if column <= row:
                sums[shown, row, column] += int64(terms[row] * terms[column])


@inlined
def _count(slots: NDArray[uint8], outcome: uint8) -> Vector:
    count = filled(uint8(0))
    for slot in range(len(slots)):
        count = count - (load(slots, slot * LANES) == outcome)
    return count
