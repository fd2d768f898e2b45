"""What cards are worth in blackjack, and the shoe that is left once they are out."""

from collections import Counter
from collections.abc import Iterable, Sequence

from simulation.errors import InputError

ACE = 1
TEN = 10
VALUES = range(ACE, TEN + 1)
MOST_DECKS = 100

_FACES = {"J": "jacks", "Q": "queens", "K": "kings"}
_VALUE_OF = {str(value): value for value in VALUES[1:]} | {"A": ACE} | dict.fromkeys(_FACES, TEN)

Shoe = tuple[int, ...]
"""How many cards of each value are unseen, aces first."""


def values_of(cards: Iterable[str]) -> tuple[int, ...]:
    return tuple(_VALUE_OF[card] for card in cards)


def total(values: Sequence[int]) -> int:
    return sum(values) + 10 * is_soft(values)


def is_soft(values: Sequence[int]) -> bool:
    """Whether an ace counts 11."""
    return ACE in values and sum(values) <= 11


def shoe_without(cards: Sequence[str], decks: int) -> Shoe:
    """A `10` may stand for any card worth ten, so a deck has sixteen of those, but four kings."""
    if not 1 <= decks <= MOST_DECKS:
        raise InputError(f"The number of decks must be from 1 to {MOST_DECKS}, not {decks:,}.")

    def left(name: str, out: int, per_deck: int) -> int:
        if out > per_deck * decks:
            shoe = "one deck has" if decks == 1 else f"{decks} decks have"
            raise InputError(f"That is {out:,} {name} in all, but {shoe} only {per_deck * decks}.")
        return per_deck * decks - out

    for face, name in _FACES.items():
        left(name, cards.count(face), 4)
    out = Counter(values_of(cards))
    names = {ACE: "aces", TEN: "cards worth ten"}
    return tuple(
        left(names.get(value, f"{value}s"), out[value], 16 if value == TEN else 4)
        for value in VALUES
    )
