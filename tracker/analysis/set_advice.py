"""Which dice sets a shooter should throw for a bet, and what changing to them gains."""

from dataclasses import dataclass

from simulation.craps.bets import Situation
from simulation.craps.dice_sets import HARDWAY, DiceSet
from simulation.craps.edges import NeverResolvesError, Sets, Wager, exact_outcomes, same_set
from simulation.craps.optimizer import TiedSets, best_sets, rank_sets
from simulation.craps.shooters import ProShooter
from simulation.errors import InputError
from tracker.analysis.edge import ROUNDING, BetEdge, bet_edge
from tracker.analysis.skill import Skill


@dataclass(frozen=True)
class SituationAdvice:
    situation: Situation | None  # None for a bet without a come-out, which has one set
    label: str
    best: DiceSet
    in_use: DiceSet
    ranking: tuple[TiedSets, ...]


@dataclass(frozen=True)
class SetAdvice:
    situations: tuple[SituationAdvice, ...]
    best: BetEdge
    in_use: BetEdge | None  # None when the bet never resolves with the sets in use
    gain: float | None  # in profit per bet; 0 when there is no case for changing


def advise_sets(wager: Wager, skill: Skill, in_use: Sets | None = None) -> SetAdvice:
    """Where `in_use` names no set, it is the shooter's recorded one, or else hardway."""
    shooter = skill.shooter
    if skill.measured is None or not isinstance(shooter, ProShooter):
        raise InputError(
            "The dice set makes no difference to a random or an SRR shooter. "
            "Give Pro Test counts or a recorded shooter."
        )
    in_use = same_set(skill.measured.dice_set or HARDWAY) | dict(in_use or {})
    sets = best_sets(wager, shooter)
    situations = tuple(
        SituationAdvice(
            each if wager.bet.is_line else None,
            each.label if wager.bet.is_line else "Every roll",
            sets[each],
            in_use[each],
            rank_sets(wager, shooter, each),
        )
        for each in wager.situations
    )
    best = bet_edge(wager, skill, sets)
    try:
        current = bet_edge(wager, skill, in_use)
    except NeverResolvesError:
        return SetAdvice(situations, best, None, None)
    # Either figure may have been lowered to the observed one; claim only what both views bear out.
    modelled = [
        float(exact_outcomes(wager, shooter, each).profit_per_bet) for each in (sets, in_use)
    ]
    gain = min(modelled[0] - modelled[1], best.profit_per_bet - current.profit_per_bet)
    return SetAdvice(situations, best, current, gain if gain > ROUNDING else 0.0)
