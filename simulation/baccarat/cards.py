"""What cards are worth in baccarat, and what a shoe still holds."""

from collections import Counter
from collections.abc import Iterable

from simulation.cards import RANKS, SUITS, parse_card
from simulation.errors import InputError

VALUE_OF = {rank: place if place < 10 else 0 for place, rank in enumerate(RANKS, start=1)}
VALUES = range(10)
MOST_DECKS = 10_000


def cards_left(decks: int, removed: Iterable[str] = ()) -> dict[str, int]:
    """How many of each rank a shoe still holds. Refuses one card too many of a rank."""
    if not 1 <= decks <= MOST_DECKS:
        raise InputError(f"A shoe has from 1 to {MOST_DECKS:,} decks, not {decks:,}.")
    left = dict.fromkeys(RANKS, SUITS * decks)
    for rank, count in Counter(map(parse_card, removed)).items():
        if count > left[rank]:
            holds = "1 deck holds" if decks == 1 else f"{decks} decks hold"
            raise InputError(f"That makes {count} cards of rank {rank}, but {holds} {left[rank]}.")
        left[rank] -= count
    return left


def value_name(value: int) -> str:
    """The ranks that have a value, as a label."""
    return {0: "10–K", 1: "A"}.get(value, str(value))


def cards_burned(shown_value: int) -> int:
    """How many cards are discarded unseen after the one that is shown."""
    return shown_value or 10
