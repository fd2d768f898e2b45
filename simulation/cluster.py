"""The runner's way to a Dask cluster. Dask is an optional extra."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from simulation.errors import InputError

CONNECT_SECONDS = 5.0


@contextmanager
def cluster_pool(address: str, warm_up: Callable[[], None]) -> Iterator[tuple[Executor, int]]:
    """Yield an executor and its number of threads, after `warm_up` has run on every worker."""
    with _connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"The Dask scheduler at {address} has no workers.") from None
        try:
            client.run(warm_up)
        except ImportError as error:
            raise InputError(
                f"A Dask worker cannot load the simulation ({error}). "
                "Install this version of Rollbook on every worker."
            ) from None
        try:
            # Closing the client drops whatever chunks are still queued.
            yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
        except (CancelledError, OSError):
            raise InputError(f"The Dask scheduler at {address} was lost during the run.") from None


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "Running on a scheduler needs Dask. Install it with: pip install 'rollbook[dask]'"
        ) from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise InputError(f"No Dask scheduler answers at {address}.") from None
    except (ValueError, TypeError, RuntimeError):
        raise InputError(
            f"{address[:60]!r} is not a scheduler's address. Write it like tcp://127.0.0.1:8786."
        ) from None
