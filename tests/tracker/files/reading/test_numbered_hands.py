import pytest


@pytest.mark.parametrize("between", [" ", ",", "\t"])
def test_bare_hand_numbers_are_refused_rather_than_read_as_runs(read, between):
    text = "".join(f"{number}{between}{winner}\n" for number, winner in enumerate("BPPTB", 1))
    assert "seem to count the hands" in str(read.refusal(text))


def test_runs_that_count_up_for_a_while_are_still_runs(read):
    assert read.shoes("1B\n2P\n3B\n4P\n1B\n5P") == ["BPPBBBPPPPBPPPPP"]
