"""The bets, and what each one pays."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from simulation.baccarat.rules import Outcome, Winner

Payout = Annotated[float, Field(gt=0, le=1000, allow_inf_nan=False)]


class Bet(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"
    EZ_BANKER = "ez_banker"
    DRAGON7 = "dragon7"
    PANDA8 = "panda8"
    PAIR = "pair"

    @property
    def label(self) -> str:
        spelt = {"ez_banker": "EZ Banker", "dragon7": "Dragon 7", "panda8": "Panda 8"}
        return spelt.get(self.value, self.value.capitalize())


# A pair goes by rank, so a hand's outcome does not settle it.
OUTCOME_BETS: tuple[Bet, ...] = tuple(bet for bet in Bet if bet is not Bet.PAIR)
GAME_BETS = {
    "standard": (Bet.PLAYER, Bet.BANKER, Bet.TIE),
    "ez": (Bet.PLAYER, Bet.EZ_BANKER, Bet.TIE, Bet.DRAGON7, Bet.PANDA8),
}


class Payouts(BaseModel):
    """What a winning bet pays for each unit staked. The stake comes back as well."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    player: Payout = 1
    banker: Payout = 0.95
    tie: Payout = 8
    ez_banker: Payout = 1
    dragon7: Payout = 40
    panda8: Payout = 25
    pair: Payout = 11

    def pays(self, bet: Bet) -> float:
        odds: float = getattr(self, bet)
        return odds

    def profit(self, bet: Bet, outcome: Outcome, *, paired: bool = False) -> float:
        """Per unit staked. `paired` settles the pair bet: did the chosen side start with one?"""
        wins, pushes = False, False
        match bet:
            case Bet.PLAYER | Bet.BANKER:
                wins, pushes = outcome.winner is Winner(bet.value), outcome is Outcome.TIE
            case Bet.EZ_BANKER:
                wins, pushes = outcome is Outcome.BANKER, outcome in (Outcome.TIE, Outcome.DRAGON7)
            case Bet.TIE | Bet.DRAGON7 | Bet.PANDA8:
                wins = outcome is Outcome[bet.name]
            case Bet.PAIR:
                wins = paired
        return self.pays(bet) if wins else 0.0 if pushes else -1.0
