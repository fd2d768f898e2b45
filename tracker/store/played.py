"""What is known of one hand, and the short word in which it is stored.

`?` is a gap. `B`, `P` or `T` is a winner, which may be followed by one of `y`, `n` or `-` (not
known) for each mark. Four to six ranks in deal order, with `T` for a ten, are the hand's cards.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from simulation.baccarat.rules import Outcome, Winner, play_hand
from simulation.cards import parse_card
from simulation.errors import InputError

GAP = "?"
WORD = r"(?:\?|[BPT](?:[yn-]{5})?|[A2-9TJQK]{4,6})"
MARKS = {
    "natural": "Natural",
    "player_pair": "Player pair",
    "banker_pair": "Banker pair",
    "dragon7": "Dragon 7",
    "panda8": "Panda 8",
}

_WINNERS = {winner.name[0]: winner for winner in Winner}
_ANSWERS = {"y": True, "n": False, "-": None}
_LETTERS = {answer: letter for letter, answer in _ANSWERS.items()}


class Played(NamedTuple):
    """No winner is a gap: one or more hands that were missed. A mark of None is not known."""

    winner: Winner | None = None
    natural: bool | None = None
    player_pair: bool | None = None
    banker_pair: bool | None = None
    dragon7: bool | None = None
    panda8: bool | None = None
    cards: tuple[str, ...] | None = None

    @staticmethod
    def of_cards(cards: Sequence[str]) -> "Played":
        return _settled(tuple(map(parse_card, cards)))

    @property
    def letter(self) -> str:
        return self.winner.name[0] if self.winner else GAP

    @property
    def word(self) -> str:
        if self.cards:
            return "".join(self.cards).replace("10", "T")
        marks = "".join(_LETTERS[getattr(self, mark)] for mark in MARKS)
        return self.letter + marks if marks.strip("-") else self.letter

    @property
    def marks(self) -> list[str]:
        """The names of those that are known to hold."""
        return [mark for mark in MARKS if getattr(self, mark)]

    @property
    def outcome(self) -> Outcome:
        """For settling bets, which takes a hand without a mark to have had none."""
        assert self.winner, "a gap has no outcome"
        if self.dragon7 or self.panda8:
            return Outcome.DRAGON7 if self.dragon7 else Outcome.PANDA8
        return Outcome[self.winner.name]

    def why_impossible(self) -> str | None:
        if self.dragon7 and self.winner is not Winner.BANKER:
            return "A Dragon 7 is a Banker win. Choose Banker, or take the mark off."
        if self.panda8 and self.winner is not Winner.PLAYER:
            return "A Panda 8 is a Player win. Choose Player, or take the mark off."
        if self.natural and (self.dragon7 or self.panda8):
            mark = "Dragon 7" if self.dragon7 else "Panda 8"
            return f"A {mark} takes three cards, so it is never a natural."
        return None


# Storing one hand asks about its cards several times.
@lru_cache(maxsize=16)
def _settled(ranks: tuple[str, ...]) -> Played:
    hand = play_hand(ranks)
    marks = hand.natural, hand.player_pair, hand.banker_pair, hand.dragon7, hand.panda8
    return Played(hand.winner, *marks, cards=ranks)


@lru_cache(maxsize=4096)
def read_word(word: str) -> Played:
    if word == GAP:
        return Played()
    if len(word) > 1 and word[1] not in _ANSWERS:
        return Played.of_cards(word)
    natural, player, banker, dragon7, panda8 = (_ANSWERS[mark] for mark in word[1:] or "-----")
    played = Played(_WINNERS[word[0]], natural, player, banker, dragon7, panda8)
    if reason := played.why_impossible():
        raise InputError(reason)
    return played
