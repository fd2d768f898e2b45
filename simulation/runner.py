"""The one runner for all simulations: seeded chunks, on threads or on a Dask cluster."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial, reduce
from threading import Event
from typing import Generic, TypeVar

from numpy.random import SeedSequence

from simulation.cluster import Pool, cluster_pool
from simulation.errors import InputError
from simulation.run_settings import Monitor, RunCancelledError, RunOptions, seed_or_new

Tally = TypeVar("Tally")

_POLL_SECONDS = 0.1
_CHUNKS_AHEAD_PER_WORKER = 4


@dataclass(frozen=True)
class Run(Generic[Tally]):
    tally: Tally
    seed: int
    seconds: float
    """Simulating only: no start-up or compilation."""


def run_chunks(
    simulate: Callable[[int, SeedSequence], Tally],
    merge: Callable[[Tally, Tally], Tally],
    *,
    total: int,
    chunk_size: int,
    options: RunOptions | None = None,
    monitor: Monitor | None = None,
) -> Run[Tally]:
    """Simulate `total` units (shoes, rounds, trials), at most `chunk_size` at a time.

    `simulate(count, seeds)` tallies one chunk, and takes all its randomness from `seeds`. It should
    spend its time in a `simulation.jit.kernel`, and return within a fraction of a second, since a
    chunk is never interrupted. For Dask it must pickle: a module's function, or a `partial` of one.
    It is first called once with a count of 1, off the clock, to compile it.

    `merge(earlier, later)` is applied in chunk order, so even sums of floats do not depend on the
    workers, provided that `chunk_size` does not.

    Raises RunCancelledError once `monitor.cancel` is set.
    """
    if total < 1:
        raise InputError("There is nothing to simulate: ask for 1 or more.")
    options = options or RunOptions()
    monitor = monitor or Monitor()
    seed = seed_or_new(options.seed)
    chunks = (
        partial(simulate, min(chunk_size, total - first), SeedSequence(seed, spawn_key=(index,)))
        for index, first in enumerate(range(0, total, chunk_size))
    )

    def reported(tallies: Iterator[Tally]) -> Iterator[Tally]:
        for finished, tally in enumerate(tallies, start=1):
            monitor.progress(min(finished * chunk_size, total), total)
            yield tally

    _stop_if_set(monitor.cancel)
    with _pool(options, warm_up=partial(_warm_up, simulate)) as pool:
        monitor.progress(0, total)
        started = time.perf_counter()
        tally = reduce(merge, reported(_in_order(pool, chunks, monitor.cancel)))
        return Run(tally, seed, time.perf_counter() - started)


def _warm_up(simulate: Callable[[int, SeedSequence], object]) -> None:
    simulate(1, SeedSequence(0))


def _pool(options: RunOptions, warm_up: Callable[[], None]) -> AbstractContextManager[Pool]:
    if options.scheduler:
        return cluster_pool(options.scheduler, warm_up)
    return _thread_pool(options.workers or os.cpu_count() or 1, warm_up)


@contextmanager
def _thread_pool(workers: int, warm_up: Callable[[], None]) -> Iterator[Pool]:
    pool = Pool(ThreadPoolExecutor(workers, thread_name_prefix="simulation"), workers)
    try:
        # Off the main thread, where a Ctrl-C could land inside LLVM's callbacks and be lost.
        _result(pool, pool.executor.submit(warm_up), Event())
        yield pool
    finally:
        pool.executor.shutdown(cancel_futures=True)


def _in_order(pool: Pool, chunks: Iterator[Callable[[], Tally]], cancel: Event) -> Iterator[Tally]:
    """Only a few chunks exist at a time, so memory does not grow with the run."""
    waiting: deque[Future[Tally]] = deque()
    for chunk in chunks:
        waiting.append(pool.executor.submit(chunk))
        if len(waiting) >= pool.threads * _CHUNKS_AHEAD_PER_WORKER:
            yield _result(pool, waiting.popleft(), cancel)
    while waiting:
        yield _result(pool, waiting.popleft(), cancel)


def _result(pool: Pool, future: Future[Tally], cancel: Event) -> Tally:
    # Short waits, because on Windows Ctrl-C does not break an endless one.
    while True:
        _stop_if_set(cancel)
        try:
            future.exception(_POLL_SECONDS)
        except TimeoutError:
            pool.check()
        else:
            return future.result()


def _stop_if_set(cancel: Event) -> None:
    if cancel.is_set():
        raise RunCancelledError
