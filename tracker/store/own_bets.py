"""The bets that a person can note on a hand, and what they won at the usual payouts."""

from collections.abc import Mapping
from decimal import Decimal

from simulation.baccarat.payouts import Bet, Payouts
from tracker.store.played import Played

OWN_BETS = {
    "player": "Player",
    "banker": "Banker",
    "tie": "Tie",
    "player_pair": "Player pair",
    "banker_pair": "Banker pair",
    "dragon7": "Dragon 7",
    "panda8": "Panda 8",
}
USUAL_PAYOUTS = Payouts()


def table_bet(name: str, variant: str) -> Bet:
    if name.endswith("_pair"):
        return Bet.PAIR
    return Bet.EZ_BANKER if (name, variant) == ("banker", "ez") else Bet(name)


def profit_cents(bets: Mapping[str, int], played: Played, variant: str) -> int:
    """Each bet is settled to the nearest cent."""
    profit = 0
    for name, cents in bets.items():
        bet = table_bet(name, variant)
        per_unit = USUAL_PAYOUTS.profit(bet, played.outcome, paired=name in played.marks)
        profit += round(Decimal(str(per_unit)) * cents)
    return profit
