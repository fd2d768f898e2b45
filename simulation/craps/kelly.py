"""The stake that makes a bankroll grow fastest."""

from simulation.craps.edges import Outcomes


def kelly_stake(outcomes: Outcomes) -> float:
    """The flat bet, as a share of the bankroll, with the greatest expected log of wealth.

    Odds and commission come on top, and never need more than the whole bankroll.
    """
    possible = outcomes.chances > 0
    chances, profits = outcomes.chances[possible], outcomes.profits[possible]
    low, high = 0.0, 1 / float(outcomes.stakes[possible].max())
    for _ in range(40):
        stake = (low + high) / 2
        if chances @ (profits / (1 + stake * profits)) > 0:
            low = stake
        else:
            high = stake
    return low
