"""Simulations as background jobs: queued, run one at a time, and kept with their results."""

import logging
import os
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from threading import Event
from typing import Any

from pydantic import BaseModel

from simulation.errors import InputError
from simulation.run_settings import Monitor, RunCancelledError, RunOptions
from simulation.validation import validated
from tracker.errors import StorageError
from tracker.jsonable import jsonable
from tracker.services.paging import Page, fetch_page
from tracker.services.recording import new_id
from tracker.store import jobs
from tracker.store.database import Database
from tracker.store.jobs import Job

MOST_UNFINISHED = 10
JOBS_A_PAGE = 20

Simulate = Callable[[RunOptions, Monitor], object]
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Progress:
    status: str
    share_done: float
    seconds_left: float | None


@dataclass
class _Live:
    """What is known of an unfinished job. In memory, so that it never competes for the disk."""

    cancel: Event = field(default_factory=Event)
    began: float | None = None
    share_done: float = 0.0

    def report(self, done: int, total: int) -> None:
        self.began = self.began or time.monotonic()
        self.share_done = done / total

    @property
    def seconds_left(self) -> float | None:
        if not (self.began and self.share_done):
            return None
        return (time.monotonic() - self.began) * (1 / self.share_done - 1)


class JobQueue:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="job")
        self._live: dict[str, _Live] = {}
        with db.reading() as tx:
            cut_off = jobs.count_unfinished_jobs(tx)
        if cut_off:
            with db.writing() as tx:
                jobs.mark_unfinished_jobs_interrupted(tx)

    def submit(
        self, study: str, title: str, parameters: BaseModel, seed: int | None, simulate: Simulate
    ) -> str:
        """Queue `simulate(options, monitor)`, whose result is kept as JSON. Returns the id."""
        # One core stays free, so that recording stays quick.
        workers = min(max(1, (os.cpu_count() or 1) - 1), 64)
        seed = secrets.randbits(32) if seed is None else seed
        options = validated(RunOptions, {"seed": seed, "workers": workers})
        job = Job(
            id=new_id(),
            study=study,
            title=title,
            parameters=parameters.model_dump(mode="json"),
            seed=seed,
            version=version("rollbook"),
            status="queued",
            created_at=datetime.now(UTC),
        )
        with self._db.writing() as tx:
            if len(self._live) >= MOST_UNFINISHED:
                raise InputError(f"{MOST_UNFINISHED} runs are waiting. Cancel one, or wait.")
            tx.add(job)
        live = self._live[job.id] = _Live()
        self._worker.submit(self._run, job.id, live, partial(simulate, options))
        return job.id

    def get(self, job_id: str) -> Job:
        with self._db.reading() as tx:
            return jobs.get_job(tx, job_id)

    def recent(self, study: str | None, page: int = 1, size: int = JOBS_A_PAGE) -> Page[Job]:
        with self._db.reading() as tx:
            return fetch_page(partial(jobs.recent_jobs, tx, study), page, size)

    def progress(self, job_id: str) -> Progress:
        live = self._live.get(job_id, _Live())
        return Progress(self.get(job_id).status, live.share_done, live.seconds_left)

    def cancel(self, job_id: str) -> None:
        if live := self._live.pop(job_id, None):
            live.cancel.set()
        self._update(job_id, status="cancelled")

    def close(self) -> None:
        """Stop at the next chunk. The next start marks what was cut off."""
        for live in list(self._live.values()):
            live.cancel.set()
        self._worker.shutdown(cancel_futures=True)

    def _run(self, job_id: str, live: _Live, simulate: Callable[[Monitor], object]) -> None:
        try:
            if not live.cancel.is_set():
                self._update(job_id, status="running")
                result = simulate(Monitor(live.report, live.cancel))
                self._update(job_id, status="done", result=jsonable(result))
        except RunCancelledError:
            pass
        except (InputError, StorageError) as error:
            self._update(job_id, status="failed", error=str(error))
        except Exception:
            _log.exception("Run %s failed", job_id)
            self._update(job_id, status="failed", error="Rollbook hit a fault: see its log.")
        finally:
            self._live.pop(job_id, None)

    def _update(self, job_id: str, **changed: Any) -> None:
        """Does nothing to a job that has ended, so a cancel and a finish cannot both win."""
        with self._db.writing() as tx:
            job = jobs.get_job(tx, job_id)
            if job.status in jobs.UNFINISHED:
                for name, value in changed.items():
                    setattr(job, name, value)
