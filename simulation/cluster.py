"""The runner's way to a Dask cluster. Dask is an optional extra."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from simulation.errors import InputError

CONNECT_SECONDS = 5.0
# Long enough for Dask to restart a worker that has died.
WORKER_RESTART_SECONDS = 30.0


class Pool(NamedTuple):
    executor: Executor
    threads: int
    check: Callable[[], None] = lambda: None
    """Called while a chunk is awaited. Raises if nothing is left that could finish it."""


class _ClusterExecutor(Executor):
    """Dask's own executor raises a TypeError if a worker dies just as its result arrives."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        remote = self._client.submit(work, *args, pure=False, **kwargs)

        async def result() -> Any:
            return await remote

        return asyncio.run_coroutine_threadsafe(result(), self._client.loop.asyncio_loop)


@contextmanager
def cluster_pool(address: str, warm_up: Callable[[], None]) -> Iterator[Pool]:
    """Yield the cluster's threads, after `warm_up` has run on every worker."""
    with _connect(address) as client:
        from distributed import KilledWorker

        _await_worker(client, CONNECT_SECONDS, f"The Dask scheduler at {address} has no workers.")
        try:
            client.run(warm_up)
        except ImportError as error:
            raise InputError(
                f"A Dask worker cannot load the simulation ({error}). "
                "Install this version of Rollbook on every worker."
            ) from None
        died = f"The workers of the Dask scheduler at {address} died during the run."
        try:
            # Closing the client drops whatever chunks are still queued.
            yield Pool(
                _ClusterExecutor(client),
                max(1, sum(client.nthreads().values())),
                partial(_await_worker, client, WORKER_RESTART_SECONDS, died),
            )
        except KilledWorker:
            raise InputError(died) from None
        except (CancelledError, OSError):
            raise InputError(f"The Dask scheduler at {address} was lost during the run.") from None


def _await_worker(client: Any, seconds: float, otherwise: str) -> None:
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError:
        raise InputError(otherwise) from None


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "Running on a scheduler needs Dask. In a clone of Rollbook, run: pip install '.[dask]'"
        ) from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise InputError(f"No Dask scheduler answers at {address}.") from None
    except (ValueError, TypeError, RuntimeError):
        raise InputError(
            f"{address[:60]!r} is not a scheduler's address. Write it like tcp://127.0.0.1:8786."
        ) from None
