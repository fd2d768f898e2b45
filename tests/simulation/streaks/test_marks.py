from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.streaks.marks import BREAK, FAILURE, SUCCESS, Marks

PARTS = st.lists(st.lists(st.sampled_from([SUCCESS, SUCCESS, FAILURE, BREAK]), max_size=12))


@settings(deadline=None, max_examples=60)
@given(PARTS, st.integers(1, 6))
def test_streaks_match_a_look_at_every_slice(parts, window):
    slices = [
        (part[start:end], number)
        for number, part in enumerate(parts)
        for end in range(len(part) + 1)
        for start in range(end)
        if BREAK not in part[start:end]
    ]
    runs = [(len(each), number) for each, number in slices if FAILURE not in each]
    windows = [(each.count(SUCCESS), number) for each, number in slices if len(each) == window]
    marks = Marks([bytes(part) for part in parts])
    assert marks.longest_run() == max(runs, default=None)
    assert marks.hottest_window(window) == max(windows, default=None)


def test_segments_end_at_breaks_and_at_the_ends_of_parts():
    marks = Marks([bytes([SUCCESS, BREAK, FAILURE, SUCCESS]), b"", bytes([SUCCESS])])
    assert [each.tolist() for each in marks.segments()] == [[True], [False, True], [True]]
    assert (marks.trials, marks.successes) == (4, 3)
