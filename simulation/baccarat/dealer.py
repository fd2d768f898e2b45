"""The fast dealer: shuffles, burns and plays `LANES` shoes at a time, for any study of shoes.

A study's kernel loops over batches, and reads each batch before it deals the next:

    for first in range(0, shoes, LANES):
        deal_batch(dealer)
        for lane in range(min(LANES, shoes - first)):
            hands = outcomes_in_order(dealer, lane, outcomes)

For more speed it can read `dealer.slots` a row at a time, as one of `simulation.vectors`.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy import int8, uint8, uint16, uint64
from numpy.random import SeedSequence
from numpy.typing import NDArray

from simulation.baccarat.rules import FEWEST_CARDS, MOST_CARDS
from simulation.baccarat.shoe import ShoeRules
from simulation.baccarat.shuffle import LANES, seed_generators, shuffle, unfair_patterns
from simulation.jit import inlined, kernel
from simulation.vectors import Vector, filled, load, store, view, where

NO_HAND = 0
SHOES_PER_CHUNK = 2**17
_NEVER = 127  # A wait that outlasts the shoe, once the extra hand has begun.


class Dealer(NamedTuple):
    decks: int
    cut_card: int
    """A hand that starts at this position or later is the extra hand."""
    generators: NDArray[uint64]
    unfair: NDArray[uint16]
    cards: NDArray[uint8]
    """(position, lane): values, as deep as a hand can reach. Row 0 is the burn card shown."""
    slots: NDArray[uint8]
    """(slot, lane): the `Outcome` of the hand that starts among four positions, or NO_HAND."""


def new_dealer(rules: ShoeRules, seeds: SeedSequence) -> Dealer:
    cut_card = rules.cards - rules.cut
    starts = cut_card + (MOST_CARDS if rules.extra_hand else 0)
    depth = starts + MOST_CARDS - 1
    return Dealer(
        rules.decks,
        cut_card,
        seed_generators(seeds),
        unfair_patterns(rules.decks, depth),
        cards=_rows(depth),
        slots=_rows(math.ceil(starts / FEWEST_CARDS)),
    )


def _rows(count: int) -> NDArray[uint8]:
    """(count, LANES), placed so that no row straddles two of the processor's cache lines."""
    room = np.zeros((count + 1) * LANES, uint8)
    skip = -room.ctypes.data % LANES
    return room[skip : skip + count * LANES].reshape(count, LANES)


@inlined
def deal_batch(dealer: Dealer) -> None:
    """Refill `dealer.cards` and `dealer.slots` with new shoes."""
    shuffle(dealer.generators, dealer.decks, dealer.unfair, dealer.cards)
    play_shoes(dealer.cards, dealer.cut_card, dealer.slots)


@inlined
def outcomes_in_order(dealer: Dealer, lane: int, outcomes: NDArray[uint8]) -> int:
    """Copy one shoe's outcomes to the front of `outcomes` (slots,), and say how many there are."""
    slots = dealer.slots
    hands = uint64(0)
    for slot in range(len(slots)):
        outcome = slots[slot, lane]
        outcomes[hands] = outcome
        hands += uint64(outcome != NO_HAND)
    return int(np.int64(hands))


@kernel
def play_shoes(cards: NDArray[uint8], cut_card: int, slots: NDArray[uint8]) -> None:
    """Settle the hand that would start at each position, and keep those that really do.

    A hand may start wherever six rows of `cards` are left, so their depth ends the shoe.
    """
    shown = _row(cards, 0)
    # How many cards each shoe must pass before its next hand.
    wait = where(shown == 0, 10, shown) + 1
    slot = filled(int8(NO_HAND))
    banker = _add(shown, _row(cards, 2))
    for position in range(len(cards) - MOST_CARDS + 1):
        player, banker = banker, _add(_row(cards, position + 1), _row(cards, position + 3))
        fifth, sixth = _row(cards, position + 4), _row(cards, position + 5)
        outcome, used = _settle(player, banker, fifth, sixth)
        if position >= cut_card:
            used = filled(int8(_NEVER))
        starts = wait == 0
        wait = (wait | (starts & used)) - 1
        slot = slot | (starts & outcome)
        store(slots, position // FEWEST_CARDS * LANES, slot)
        if position % FEWEST_CARDS == FEWEST_CARDS - 1:
            slot = filled(int8(NO_HAND))


@inlined
def _settle(player: Vector, banker: Vector, fifth: Vector, sixth: Vector) -> tuple[Vector, Vector]:
    """Each lane's `Outcome` and cards used, from the two-card totals and the next two values."""
    no_natural = where(player > banker, player, banker) < 8
    player_draws = no_natural & (player < 6)
    # Against a third card of 0, 1, 2, ... 9, Banker stands from 4, 4, 5, 5, 6, 6, 7, 7, 3, 4.
    stands_from = where(fifth < 8, (fifth >> 1) + 4, fifth - 5)
    banker_draws = no_natural & (banker < where(player_draws, stands_from, 6))
    player = _add(player, player_draws & fifth)
    banker = _add(banker, banker_draws & where(player_draws, sixth, fifth))
    player_wins, banker_wins = player > banker, banker > player
    panda8 = player_wins & player_draws & (player == 8)
    dragon7 = banker_wins & banker_draws & (banker == 7)
    winner = player_wins + player_wins + banker_wins + 3
    used = filled(int8(FEWEST_CARDS)) - player_draws - banker_draws
    return winner | ((panda8 | dragon7) & 4), used


@inlined
def _add(total: Vector, value: Vector) -> Vector:
    """Modulo 10: below 10, the subtraction wraps round to a large unsigned byte."""
    plain = view(total + value, uint8)
    return view(where(plain - 10 < plain, plain - 10, plain), int8)


@inlined
def _row(cards: NDArray[uint8], position: int) -> Vector:
    return view(load(cards, position * LANES), int8)
