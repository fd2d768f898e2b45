import itertools
import math
import re

import pytest

from simulation.baccarat.independent_hands import IndependentHands, shoes_like, shoes_of_hands
from simulation.baccarat.rules import Side

# Published ordered deals of eight decks.
WAYS = {"B": 2292252566437888, "P": 2230518282592256, "T": 475627426473216}
SIZES = {0: 0.1, 3: 0.3, 8: 0.6}
HANDS = IndependentHands(0.7, SIZES)


def every_shoe(chances, hands):
    for shoe in itertools.product(chances, repeat=hands):
        yield "".join(shoe), math.prod(chances[letter] for letter in shoe)


def mean(measure):
    return sum(
        share * chance * measure(shoe)
        for size, share in SIZES.items()
        for shoe, chance in every_shoe({"B": 0.7, "P": 0.3}, size)
    )


@pytest.mark.parametrize("length", [1, 2, 3, 5, 8, 9])
def test_every_figure_agrees_with_listing_all_shoes(length):
    banker, player = "B" * length, "P" * length
    chops = ("BP" * length)[:length], ("PB" * length)[:length]
    figures = [
        (HANDS.shoes_with_run(Side.BANKER, length), lambda shoe: banker in shoe),
        (HANDS.shoes_with_run(Side.PLAYER, length), lambda shoe: player in shoe),
        (HANDS.shoes_with_run(None, length), lambda shoe: banker in shoe or player in shoe),
        (HANDS.shoes_with_chop(length), lambda shoe: any(chop in shoe for chop in chops)),
        (HANDS.runs_a_shoe(Side.BANKER, length), lambda s: re.findall("B+", s).count(banker)),
        (HANDS.runs_a_shoe(Side.PLAYER, length), lambda s: re.findall("P+", s).count(player)),
    ]
    for figure, measure in figures:
        assert figure == pytest.approx(mean(measure), abs=1e-12)


def test_ties_take_up_hands_without_breaking_a_run():
    chances = {letter: ways / sum(WAYS.values()) for letter, ways in WAYS.items()}
    listed = sum(p for shoe, p in every_shoe(chances, 7) if "BBBB" in shoe.replace("T", ""))
    assert shoes_of_hands(8, 7).shoes_with_run(Side.BANKER, 4) == pytest.approx(listed)


def test_banker_wins_50_68_per_cent_of_decisions():
    hands = shoes_like(8, {70: 3})
    assert hands.wins(Side.BANKER) == pytest.approx(0.506825, abs=1e-6)
    assert hands.chop_rate == pytest.approx(0.499907, abs=1e-6)
