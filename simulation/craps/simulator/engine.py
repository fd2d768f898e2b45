"""One roll at the table. Long runs, visits, exact values and replays all go through here.

A roll is `make_bets`, then `count_roll` if its money is to be tallied, then `settle`. No payout is
known here: the plan has them all, worked out from the table's rules.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.craps.simulator import plan as p
from simulation.craps.simulator.plan import Floats, Ints, Limits, Plan
from simulation.jit import inlined


@inlined
def make_bets(plan: Plan, state: Ints) -> None:
    """Put up, resize and take down bets in the system's order, as far as the cash goes."""
    bets, costs = plan.bets, plan.costs
    levels = len(state) - len(costs)
    shooter = plan.seats[state[p.SEAT]]
    for bet in range(len(bets)):
        spot, group = bets[bet, p.FIRST_SPOT], bets[bet, p.GROUP]
        step, hits = state[_step_at(group)], state[_step_at(group) + 1]
        call = plan.calls[bet, shooter, state[p.POINT]]
        waiting = state[p.HAND_ROLLS] < bets[bet, p.WAIT_ROLLS]
        if state[p.LEAVING] or waiting or hits >= plan.most_hits[group]:
            call = p.DOWN
        on_numbers = 0
        for flat in range(spot + 1, spot + 1 + p.POINT_COUNT * bets[bet, p.IS_LINE]):
            on_numbers += state[levels + flat] > 0
        if call == p.DOWN:
            _stake(costs, state, spot, 0)
        elif call == p.UP and on_numbers < bets[bet, p.MOST_AT_ONCE]:
            _stake(costs, state, spot, step + 1)
        if on_numbers and not state[p.LEAVING]:
            for flat in range(spot + 1, spot + 1 + p.POINT_COUNT):
                if costs[flat + p.POINT_COUNT, state[levels + flat]]:
                    _stake(costs, state, flat + p.POINT_COUNT, state[levels + flat])


@inlined
def count_roll(plan: Plan, state: Ints, outcome: int, times: Any, tally: NDArray[Any]) -> None:
    """Add to `tally` what `outcome` does to the bets in `state`, `times` over."""
    levels = len(state) - len(plan.costs)
    shooter, point = plan.seats[state[p.SEAT]], state[p.POINT]
    tally[shooter, p.THROWS + outcome] += times
    tally[shooter, p.ROUNDS] += times * ends_round(point, outcome)
    tally[shooter, p.HANDS] += times * ends_hand(point, outcome)
    for spot in range(len(plan.costs)):
        level = state[levels + spot]
        if level and p.WINS <= plan.fates[spot, min(point, 1), outcome] <= p.PUSHES:
            tally[shooter, plan.accounts[spot]] += times * plan.costs[spot, level]
            tally[shooter, plan.accounts[spot] + 1] += times * plan.profits[spot, level, outcome]


@inlined
def settle(plan: Plan, state: Ints, outcome: int) -> None:
    """Move the progressions; pay, take and move the bets; then move the puck and the dice."""
    if len(plan.steps) > 1:
        _follow_progressions(plan, state, outcome)
    levels, point = len(state) - len(plan.costs), state[p.POINT]
    # Backwards, so that a come bet on a number is gone before the next one travels there.
    for spot in range(len(plan.costs) - 1, -1, -1):
        level = state[levels + spot]
        fate = plan.fates[spot, min(point, 1), outcome] if level else 0
        if not fate:
            continue
        if fate <= p.PUSHES:
            state[p.CASH] += plan.profits[spot, level, outcome]
        if fate == p.TRAVELS:
            state[levels + spot + p.POINT_OF[outcome]] = level
            state[levels + spot] = 0
        elif fate != p.WINS_AND_STAYS:
            state[p.CASH] += plan.costs[spot, level]
            state[p.ON_TABLE] -= plan.costs[spot, level]
            state[levels + spot] = 0
    # Counting no further than any bet waits keeps the number of different states small.
    state[p.HAND_ROLLS] = min(state[p.HAND_ROLLS] + 1, plan.longest_wait)
    if ends_hand(point, outcome):
        state[p.HAND_ROLLS] = 0
        state[p.SEAT] = (state[p.SEAT] + 1) % len(plan.seats)
    state[p.POINT] = 0 if ends_round(point, outcome) else point or p.POINT_OF[outcome]


@inlined
def stays_to_bet(plan: Plan, state: Ints, limits: Limits, time_is_up: bool | np.bool_) -> bool:
    """Make the bets, or on leaving take down all that may come down. False once none is left."""
    if not state[p.LEAVING]:
        state[p.LEAVING] = _reason_to_leave(plan, state, limits) or p.TIME_UP * time_is_up
    make_bets(plan, state)
    return bool(state[p.ON_TABLE] or not state[p.LEAVING])


@inlined
def ending(plan: Plan, state: Ints, limits: Limits) -> int:
    """Why play is over, or 0 if it need not be. Ruin counts, whatever came before it."""
    reason = _reason_to_leave(plan, state, limits)
    return reason if reason == p.RUINED or not state[p.LEAVING] else int(state[p.LEAVING])


@inlined
def throw(thresholds: Floats, shooter: int, point: int, rng: np.random.Generator) -> int:
    """Draw an outcome. Counting, where a search would branch, leaves nothing to mispredict."""
    draw = rng.random()
    outcome = 0
    for each in range(p.OUTCOME_COUNT - 1):
        outcome += draw >= thresholds[shooter, point, each]
    return outcome


@inlined
def ends_hand(point: int, outcome: int) -> bool:
    return (point > 0) & (outcome == p.SEVEN)


@inlined
def ends_round(point: int, outcome: int) -> bool:
    # On the come-out both are 0 for a natural or craps.
    return bool(p.POINT_OF[outcome] == point) | (outcome == p.SEVEN)


@inlined
def _step_at(group: int) -> int:
    """Where a state keeps the group's step. Its hits come next."""
    return p.STATE_HEAD + 2 * group


@inlined
def _stake(costs: Ints, state: Ints, spot: int, level: int) -> None:
    """Change a spot to `level`, unless that takes more cash than there is."""
    index = len(state) - len(costs) + spot
    more = costs[spot, level] - costs[spot, state[index]]
    if more <= state[p.CASH]:
        state[p.CASH] -= more
        state[p.ON_TABLE] += more
        state[index] = level


@inlined
def _follow_progressions(plan: Plan, state: Ints, outcome: int) -> None:
    """A group wins or loses a roll by the net result of its flat bets."""
    levels, point = len(state) - len(plan.costs), state[p.POINT]
    for group in range(1, len(plan.steps)):
        net = 0
        for bet in range(len(plan.bets)):
            if plan.bets[bet, p.GROUP] == group:
                first = plan.bets[bet, p.FIRST_SPOT]
                for spot in range(first, first + 1 + p.POINT_COUNT * plan.bets[bet, p.IS_LINE]):
                    if plan.fates[spot, min(point, 1), outcome]:
                        net += plan.profits[spot, state[levels + spot], outcome]
        step, hits = state[_step_at(group)], state[_step_at(group) + 1]
        if net:
            step = plan.steps[group, step, p.ON_WIN if net > 0 else p.ON_LOSS]
        if plan.most_hits[group] < p.ENDLESS:
            hits = min(hits + (net > 0), plan.most_hits[group])
        if hits == plan.most_hits[group]:
            step = 0
        if ends_hand(point, outcome):
            step, hits = plan.steps[group, step, p.ON_NEW_HAND], 0
        state[_step_at(group)], state[_step_at(group) + 1] = step, hits


@inlined
def _reason_to_leave(plan: Plan, state: Ints, limits: Limits) -> int:
    """RUINED, STOP_LOSS, WIN_GOAL or 0. Chips on the table count at what they cost."""
    if not state[p.ON_TABLE]:
        cheapest = p.ENDLESS
        for bet in range(len(plan.bets)):
            spot, group = plan.bets[bet, p.FIRST_SPOT], plan.bets[bet, p.GROUP]
            step = state[_step_at(group)]
            for next_step in (step, plan.steps[group, step, p.ON_NEW_HAND]):
                cheapest = min(cheapest, plan.costs[spot, next_step + 1])
        if state[p.CASH] < cheapest:
            return p.RUINED
    profit = state[p.CASH] + state[p.ON_TABLE] - limits.bankroll
    if profit <= -limits.stop_loss:
        return p.STOP_LOSS
    return p.WIN_GOAL if profit >= limits.win_goal else 0
