"""How a simulation is run and watched. Light: a request is checked without loading numpy."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event

from pydantic import BaseModel, ConfigDict, Field

# The largest whole number that JavaScript, and so any reader of the JSON, keeps exactly.
LARGEST_SEED = 2**53 - 1
MOST_WORKERS = 256


def seed_or_new(seed: int | None) -> int:
    """A made-up seed is short enough to type again."""
    return secrets.randbits(32) if seed is None else seed


class RunOptions(BaseModel):
    """Only the seed affects a result. Without one, a seed is made up and reported."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    seed: int | None = Field(default=None, ge=0, le=LARGEST_SEED)
    workers: int | None = Field(default=None, ge=1, le=MOST_WORKERS)
    scheduler: str | None = Field(default=None, min_length=1, max_length=300)


@dataclass(frozen=True)
class Monitor:
    """`progress(done, total)` is called on the caller's thread; any thread may set `cancel`."""

    progress: Callable[[int, int], None] = lambda done, total: None
    cancel: Event = field(default_factory=Event)


class RunCancelledError(Exception):
    def __init__(self) -> None:
        super().__init__("The run was cancelled.")
