"""The Hi-Lo count, and the two plays against a ten whose index is 0."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from simulation.blackjack.cards import ACE, TEN, is_soft, total


class Play(StrEnum):
    STAND = "stand"
    HIT = "hit"
    SURRENDER = "surrender"


class Rounding(StrEnum):
    FLOOR = "floor"
    ROUND = "round"
    TRUNCATE = "truncate"

    def whole(self, count: Fraction) -> int:
        if self is Rounding.FLOOR:
            return math.floor(count)
        if self is Rounding.ROUND:
            # Halves go away from zero, as at a table; Python's own round() sends them to even.
            return math.trunc(count + Fraction(1 if count > 0 else -1, 2))
        return math.trunc(count)


@dataclass(frozen=True)
class IndexRule:
    """Make `play` at a true count of `index` or more, and otherwise hit."""

    play: Play
    index: int

    def play_at(self, count: int) -> Play:
        return self.play if count >= self.index else Play.HIT


def running_count(values: Iterable[int]) -> int:
    return sum(-1 if value in (ACE, TEN) else int(value <= 6) for value in values)


def true_count(running: int, cards_left: int) -> Fraction:
    return Fraction(52 * running, cards_left)


def index_rule(hand: Sequence[int], up: int, *, may_surrender: bool) -> IndexRule | None:
    if up != TEN or is_soft(hand):
        return None
    if total(hand) == 16:
        return IndexRule(Play.STAND, 0)
    if total(hand) == 15 and may_surrender:
        return IndexRule(Play.SURRENDER, 0)
    return None
