import signal
import threading
import time
import weakref
from operator import add

import numpy as np
import pytest

from simulation.errors import InputError
from simulation.run_settings import LARGEST_SEED, Monitor, RunCancelledError, RunOptions
from simulation.runner import run_chunks
from simulation.validation import validated


def draws(count, seeds):
    generator = np.random.default_rng(seeds)
    time.sleep(generator.random() / 500)  # So that chunks finish out of order.
    return generator.random(count).tolist()


def run(simulate=draws, merge=add, total=103, monitor=None, **options):
    return run_chunks(
        simulate, merge, total=total, chunk_size=10, options=RunOptions(**options), monitor=monitor
    )


def simulation_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("simulation")]


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_chunks_take_the_seeds_children_and_merge_in_order_on_any_number_of_workers(workers):
    children = np.random.SeedSequence(5).spawn(11)
    expected = np.concatenate([draws(10, child) for child in children])[:103]
    assert run(seed=5, workers=workers).tally == expected.tolist()


def test_a_made_up_seed_repeats_the_run_and_fits_javascript():
    first = run()
    assert 0 <= first.seed < 2**53
    assert run(seed=first.seed).tally == first.tally != run().tally


def test_zero_is_a_seed():
    assert run(seed=0).seed == 0


def test_progress_goes_from_nothing_to_the_total():
    reports = []
    run(total=25, monitor=Monitor(progress=lambda *report: reports.append(report)))
    assert reports == [(0, 25), (10, 25), (20, 25), (25, 25)]


def test_the_clock_starts_after_the_warm_up(monkeypatch):
    clock = [0]
    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])

    def simulate(count, seeds):
        clock[0] += 1 if clock[0] else 1000
        return count

    assert run(simulate, total=30, workers=1).seconds == 3


def test_only_a_few_tallies_exist_at_a_time():
    class Tally:
        pass

    alive, most = weakref.WeakSet(), []

    def simulate(count, seeds):
        alive.add(tally := Tally())
        most.append(len(alive))
        return tally

    run(simulate, lambda earlier, later: later, total=5000, workers=2)
    assert len(most) > 500
    assert max(most) < 20


def test_cancelling_ends_an_endless_run_and_its_threads():
    cancel = threading.Event()
    monitor = Monitor(lambda done, total: done > 50 and cancel.set(), cancel)
    with pytest.raises(RunCancelledError):
        run(total=10**15, monitor=monitor)
    assert not simulation_threads()


def test_ctrl_c_ends_an_endless_run_and_its_threads():
    monitor = Monitor(lambda done, total: done > 50 and signal.raise_signal(signal.SIGINT))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run(total=10**15, monitor=monitor)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert not simulation_threads()


@pytest.mark.parametrize("error", [InputError, TimeoutError])
def test_a_chunks_error_reaches_the_caller(error):
    def simulate(count, seeds):
        if count > 1:
            raise error("from the chunk")
        return 0

    with pytest.raises(error, match="from the chunk"):
        run(simulate)


def test_an_empty_run_is_refused():
    with pytest.raises(InputError, match="nothing to simulate"):
        run(total=0)


@pytest.mark.parametrize(
    ("field", "value"),
    [("seed", -1), ("seed", LARGEST_SEED + 1), ("workers", 0), ("workers", 257), ("scheduler", "")],
)
def test_impossible_options_are_refused_by_name(field, value):
    with pytest.raises(InputError, match=field):
        validated(RunOptions, {field: value})
