from collections import Counter
from itertools import groupby, pairwise

import numpy as np
import pytest
from numpy.random import SeedSequence

from simulation.baccarat.rules import Outcome, Side
from simulation.baccarat.shoe import ShoeRules, ShoeStudy
from simulation.baccarat.streak_kernel import deal_streak_study, tally_streaks
from simulation.baccarat.streak_tally import Count, ratio_error
from simulation.run_settings import RunOptions
from tests.simulation.baccarat.dealt_shoes import dealt_shoes

SHOES = 32 * 6 + 5


def runs_of(winners):
    return [(side, len(list(run))) for side, run in groupby(winners)]


def longest(winners, side=None):
    return max((length for won, length in runs_of(winners) if side in (None, won)), default=0)


def longest_chop(winners):
    changes = runs_of(one != other for one, other in pairwise(winners))
    return max((length + 1 for changed, length in changes if changed), default=len(winners[:1]))


@pytest.fixture(
    scope="module",
    params=[ShoeRules(), ShoeRules(decks=16, cut=11, extra_hand=True), ShoeRules(decks=1, cut=40)],
    ids=["usual", "longest", "often only a tie"],
)
def dealt(request):
    shoes = dealt_shoes(request.param, SHOES, SeedSequence(4))
    winners = [[hand.winner.value for hand in shoe if hand is not Outcome.TIE] for shoe in shoes]
    return tally_streaks(request.param, SHOES, SeedSequence(4)), winners, sum(map(len, shoes))


def test_each_shoes_longest_run_and_chop_are_those_that_python_finds(dealt):
    tally, shoes, hands = dealt
    assert (tally.shoes.sum(), tally.hands) == (SHOES, hands)
    assert tally.shoes_by(Count.LONGEST) == Counter(map(longest, shoes))
    assert tally.shoes_by(Count.BANKER_LONGEST) == Counter(longest(s, "banker") for s in shoes)
    assert tally.shoes_by(Count.PLAYER_LONGEST) == Counter(longest(s, "player") for s in shoes)
    assert tally.shoes_by(Count.LONGEST_CHOP) == Counter(map(longest_chop, shoes))
    assert tally.shoes_by(Count.DECISIONS) == Counter(map(len, shoes))


@pytest.mark.parametrize("side", Side)
def test_runs_are_counted_in_their_shoes_group_and_the_shoes_end_breaks_none(dealt, side):
    tally, shoes, _ = dealt
    runs, tested = np.zeros((2, 300, 32), int)
    for number, shoe in enumerate(shoes):
        for won, length in runs_of(shoe):
            runs[length, number % 32] += won == side
        for decisions in range(1, len(shoe)):
            won, run = next(groupby(reversed(shoe[:decisions])))
            tested[len(list(run)), number % 32] += won == side
    assert runs.any()
    for length in range(1, 300):
        assert (tally.runs(side, length) == runs[length]).all()
        assert (tally.put_to_the_test(side, length) == tested[length]).all()


def test_a_chop_is_a_change_of_winner_within_one_shoe(dealt):
    tally, shoes, _ = dealt
    changes = [one != other for shoe in shoes for one, other in pairwise(shoe)]
    assert [each.sum() for each in tally.chops()] == [sum(changes), len(changes)]


def test_a_seed_gives_the_same_streaks_with_any_number_of_workers():
    study = ShoeStudy(shoes=270_001, decks=1)
    one, three = (deal_streak_study(study, RunOptions(seed=9, workers=n)).tally for n in (1, 3))
    assert one.shoes.sum() == 270_001
    assert (one.counts == three.counts).all()


def test_groups_of_one_size_give_the_standard_error_of_their_mean():
    hits = np.array([3, 9, 4, 8])
    assert ratio_error(hits, np.full(4, 10)) == pytest.approx(np.std(hits / 10, ddof=1) / 2)
