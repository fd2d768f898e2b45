"""Baccarat in numba as one would first write it: the baselines for the fast versions."""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import inlined, kernel

PLAYER, BANKER, TIE, PANDA8, DRAGON7 = range(5)


@inlined
def banker_draws(banker: int, third: int) -> bool:
    if banker <= 2:
        return True
    if banker == 3:
        return third != 8
    if banker == 4:
        return 2 <= third <= 7
    if banker == 5:
        return 4 <= third <= 7
    return banker == 6 and 6 <= third <= 7


@inlined
def play(player: int, banker: int, fifth: int, sixth: int) -> tuple[int, int]:
    """The outcome and the cards used, from the two-card totals and the next two values."""
    player_drew = banker_drew = False
    if player < 8 and banker < 8:
        if player <= 5:
            player_drew = True
            player = (player + fifth) % 10
            if banker_draws(banker, fifth):
                banker_drew = True
                banker = (banker + sixth) % 10
        elif banker <= 5:
            banker_drew = True
            banker = (banker + fifth) % 10
    used = 4 + player_drew + banker_drew
    if player > banker:
        return (PANDA8 if player == 8 and player_drew else PLAYER), used
    if banker > player:
        return (DRAGON7 if banker == 7 and banker_drew else BANKER), used
    return TIE, used


@inlined
def play_at(shoe: NDArray[np.int64], at: int) -> tuple[int, int]:
    player, banker = (shoe[at] + shoe[at + 2]) % 10, (shoe[at + 1] + shoe[at + 3]) % 10
    return play(player, banker, shoe[at + 4], shoe[at + 5])


def cards_by_value(decks: int) -> NDArray[np.int64]:
    return np.array([16 * decks] + [4 * decks] * 9, np.int64)


@kernel
def plain_burn_tallies(
    counts: NDArray[np.int64], cut: int, shoes: int, seed: int
) -> NDArray[np.int64]:
    """(burn card, outcome): shuffle, burn, and deal by the rules."""
    np.random.seed(seed)
    shoe = np.repeat(np.arange(10), counts)
    tallies = np.zeros((10, 5), np.int64)
    for _ in range(shoes):
        np.random.shuffle(shoe)
        shown = shoe[0]
        at = 1 + (shown if shown else 10)
        while len(shoe) - at > cut:
            outcome, used = play_at(shoe, at)
            tallies[shown, outcome] += 1
            at += used
    return tallies


@kernel
def six_nested_loops(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    """Ordered six-card deals by outcome."""
    left = counts.copy()
    ways = np.zeros(5, np.int64)
    for first in range(10):
        ways1 = left[first]
        left[first] -= 1
        for second in range(10):
            ways2 = ways1 * left[second]
            left[second] -= 1
            for third in range(10):
                ways3 = ways2 * left[third]
                left[third] -= 1
                for fourth in range(10):
                    ways4 = ways3 * left[fourth]
                    left[fourth] -= 1
                    player, banker = (first + third) % 10, (second + fourth) % 10
                    for fifth in range(10):
                        ways5 = ways4 * left[fifth]
                        left[fifth] -= 1
                        for sixth in range(10):
                            ways[play(player, banker, fifth, sixth)[0]] += ways5 * left[sixth]
                        left[fifth] += 1
                    left[fourth] += 1
                left[third] += 1
            left[second] += 1
        left[first] += 1
    return ways
