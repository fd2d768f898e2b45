"""What a bet is worth to a shooter, with every guard against flattery applied."""

from dataclasses import dataclass

import numpy as np

from simulation.craps.dice_sets import HARDWAY
from simulation.craps.edges import (
    Outcomes,
    Sets,
    Wager,
    chances_of,
    exact_outcomes,
    outcomes,
    same_set,
)
from simulation.craps.kelly import kelly_stake
from simulation.craps.optimizer import best_sets
from simulation.craps.shooters import Floats, ProShooter, spread_of_groups
from tracker.analysis.skill import Basis, Measured, Skill, posterior_shares

# A fair bet's edge comes out as a few units of rounding error, which is no profit.
ROUNDING = 1e-12


@dataclass(frozen=True)
class ObservedEdge:
    """The edge at the counts as they are, with its 95% interval."""

    edge: float | None  # None when the bet would never resolve
    low: float
    high: float
    chance_positive: float | None  # only for the set that was thrown


@dataclass(frozen=True)
class BetEdge:
    bet: str
    label: str
    odds: str | None  # such as 3-4-5
    edge: float
    profit_per_bet: float
    rolls_per_bet: float
    sets: Sets | None  # None for a random or SRR shooter, whose sets make no difference
    if_real: bool  # positive, but resting on influence that is not proven
    conservative_edge: float | None = None  # this and the rest need Pro Test counts
    lowered_to_observed: bool = False  # the observed edge was the lower, so it is reported
    observed: ObservedEdge | None = None
    kelly_stake: float | None = None  # the flat bet as a share of the bankroll


def bet_edge(wager: Wager, skill: Skill, sets: Sets | None = None) -> BetEdge:
    """The edge with `sets`, and with the best set in any situation that they leave out."""
    measured = skill.measured
    if measured is None or not isinstance(skill.shooter, ProShooter):
        result = exact_outcomes(wager, skill.shooter, same_set(HARDWAY))
        return BetEdge(*_figures(wager, result), None, _if_real(skill, result))
    sets = best_sets(wager, skill.shooter, sets)
    result = exact_outcomes(wager, skill.shooter, sets)
    observed = outcomes(wager, chances_of(wager, measured.observed, sets))
    conservative = outcomes(wager, chances_of(wager, measured.conservative, sets))
    lowered = bool(observed.edge < conservative.edge - ROUNDING)
    if lowered:
        conservative = observed
    if skill.basis is Basis.CONSERVATIVE:
        result = conservative
    backed = skill.proven and conservative.edge > ROUNDING
    return BetEdge(
        *_figures(wager, result),
        sets=sets,
        if_real=_if_real(skill, result),
        conservative_edge=_tidy(conservative.edge) if conservative.resolves else None,
        lowered_to_observed=lowered,
        observed=_observed_edge(wager, measured, sets, observed),
        kelly_stake=kelly_stake(conservative) if backed else None,
    )


def _tidy(figure: Floats) -> float:
    return float(figure) if abs(figure) > ROUNDING else 0.0


def _figures(wager: Wager, result: Outcomes) -> tuple[str, str, str | None, float, float, float]:
    odds = str(wager.odds) if any(wager.odds) else None
    edge, profit = _tidy(result.edge), _tidy(result.profit_per_bet)
    return wager.bet.name, wager.label, odds, edge, profit, float(result.rolls)


def _if_real(skill: Skill, result: Outcomes) -> bool:
    return bool(result.edge > ROUNDING) and not skill.proven and skill.basis is not Basis.RANDOM


def _observed_edge(
    wager: Wager, measured: Measured, sets: Sets, observed: Outcomes
) -> ObservedEdge | None:
    if not measured.counts.rolls:
        return None
    draws = posterior_shares(measured.counts)
    chances = {each: draws @ spread_of_groups(sets[each]) for each in wager.situations}
    edges = outcomes(wager, chances).edge
    # A draw can be so near to never resolving that it counts as such.
    edges = np.nan_to_num(edges)
    low, high = np.quantile(edges, (0.025, 0.975)).tolist()
    # With sets chosen to suit the counts, nearly every random shooter would look like a winner.
    thrown = all(dice_set == measured.dice_set for dice_set in sets.values())
    # As if one more draw fell on each side: so few draws cannot show a certainty.
    chance = (int((edges > 0).sum()) + 1) / (edges.size + 2) if thrown else None
    return ObservedEdge(_tidy(observed.edge) if observed.resolves else None, low, high, chance)
