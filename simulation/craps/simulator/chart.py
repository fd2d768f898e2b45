"""Every state that a system can reach with no limit of money, and where each roll leads.

The engine works out each move once. A long run then only follows links, and the chart is also a
Markov chain, whose stationary distribution gives the system's exact value.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import spsolve

from simulation.craps.simulator import plan as p
from simulation.craps.simulator.engine import count_roll, make_bets, settle
from simulation.craps.simulator.plan import Floats, Ints, Plan
from simulation.jit import kernel

MOST_STATES = 5000


class Chart(NamedTuple):
    states: Ints
    """[state, cell]: with the bets made and the dice out. A run starts from the first."""
    links: Ints
    """[state, outcome]: the next state."""


def make_chart(plan: Plan) -> Chart | None:
    """None if the system has more than MOST_STATES."""
    start = p.empty_table(plan)
    make_bets(plan, start)
    possible = _chances(plan) > 0
    states, numbers, links = [start], {start[p.POINT :].tobytes(): 0}, []
    for state in states:  # grows as new ones are found
        row = np.zeros(p.OUTCOME_COUNT, np.int64)
        following = _following(plan, state)
        for outcome in np.flatnonzero(possible[plan.seats[state[p.SEAT]], state[p.POINT]]):
            key = following[outcome, p.POINT :].tobytes()
            row[outcome] = number = numbers.setdefault(key, len(states))
            if number == len(states):
                states.append(following[outcome].copy())
        if len(states) > MOST_STATES:
            return None
        links.append(row)
    return Chart(np.array(states), np.array(links))


def exact_tally(plan: Plan, chart: Chart) -> Floats | None:
    """The tally of an average roll in the long run; None if early luck decides that for good."""
    count = len(chart.states)
    chances = _chances(plan)[plan.seats[chart.states[:, p.SEAT]], chart.states[:, p.POINT]]
    origins, outcomes = np.nonzero(chances)
    targets = chart.links[origins, outcomes]
    moves = sparse.csr_array((chances[origins, outcomes], (origins, targets)), (count, count))

    class_count, classes = connected_components(moves, connection="strong")
    passing = classes[origins[classes[origins] != classes[targets]]]
    lasting = np.setdiff1d(np.arange(class_count), passing)
    if len(lasting) != 1:
        return None
    kept = np.flatnonzero(classes == lasting[0])
    balance = (sparse.eye_array(len(kept)) - moves[kept][:, kept]).T.tocsr()
    # One balance equation is redundant. In its place, the shares add up to 1.
    equations = sparse.vstack([balance[:-1], np.ones((1, len(kept)))], format="csr")
    shares = np.zeros(count)
    shares[kept] = spsolve(equations, np.eye(1, len(kept), len(kept) - 1)[0])
    tally = np.zeros(p.tally_shape(plan))
    count_rolls(plan, chart.states, chances * shares[:, None], tally)
    return tally


@kernel
def count_rolls(plan: Plan, states: Ints, times: Ints | Floats, tally: Ints | Floats) -> None:
    """Add to `tally` each outcome in each state, `times[state, outcome]` over."""
    for state in range(len(states)):
        for outcome in range(p.OUTCOME_COUNT):
            if times[state, outcome]:
                count_roll(plan, states[state], outcome, times[state, outcome], tally)


def _chances(plan: Plan) -> Floats:
    return np.diff(plan.thresholds, prepend=0)


def _following(plan: Plan, state: Ints) -> Ints:
    """[outcome, cell]: the state before the next roll."""
    following = np.tile(state, (p.OUTCOME_COUNT, 1))
    _play_each_outcome(plan, following)
    return following


@kernel
def _play_each_outcome(plan: Plan, states: Ints) -> None:
    for outcome in range(len(states)):
        settle(plan, states[outcome], outcome)
        make_bets(plan, states[outcome])
