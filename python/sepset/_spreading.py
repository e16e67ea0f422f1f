"""Bootstrap replicates on any `concurrent.futures` executor.

A task names the data by their hash. A worker that lacks them says so, and only then are they sent,
with that task again. So a new or replaced worker needs no set-up. An executor cannot be told which
worker is to take a task: data that reach the wrong one are sent again at the next miss.
"""

import hashlib
import os
import platform
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import NamedTuple

from . import _core

KEPT_JOBS = 2
POLL_SECONDS = 0.1

Worker = tuple[str, int]

_jobs: dict[str, _core.Job] = {}


class Reply(NamedTuple):
    """Who answered, and the replicate's graph, or None for a miss."""

    worker: Worker
    thread: int
    graph: str | None


class Task(NamedTuple):
    """A submitted replicate, and the worker for which it carries the data."""

    replicate: int
    serial: int
    meant_for: Worker | None


def replicate(key: str, index: int, packed: bytes | None, token: str) -> Reply:
    """Run on a worker. `token` is unique, so that no executor answers from a cache."""
    job = _jobs.get(key)
    if job is None and packed is not None:
        job = _jobs[key] = _core.unpack_job(packed)
        for old in list(_jobs)[:-KEPT_JOBS]:
            _jobs.pop(old, None)
    graph = None if job is None else job.replicate(index)
    return Reply((platform.node(), os.getpid()), threading.get_ident(), graph)


class Spreader:
    """Keeps a few more tasks in flight than there are known threads, which finds the others."""

    def __init__(self, executor: Executor, packed: bytes, count: int) -> None:
        self._executor = executor
        self._packed = packed
        self._key = hashlib.sha256(packed).hexdigest()
        self._waiting = deque(range(count))
        self._running: dict[Future[Reply], Task] = {}
        self._serial = 0
        self._threads: set[tuple[Worker, int]] = set()
        self._last_hit: dict[Worker, int] = {}

    def graphs(self, should_stop: Callable[[], bool]) -> Iterator[str]:
        """Yield each replicate's graph as it is finished."""
        try:
            self._refill()
            while self._running and not should_stop():
                done, _ = wait(self._running, POLL_SECONDS, FIRST_COMPLETED)
                known = len(self._threads)
                found = [graph for graph in map(self._take, done) if graph is not None]
                yield from found
                # After misses alone, more tasks would only miss again.
                if found or len(self._threads) > known or not self._running:
                    self._refill()
        finally:
            for future in self._running:
                future.cancel()

    def _refill(self) -> None:
        while self._waiting and len(self._running) < len(self._threads) * 3 // 2 + 1:
            self._submit(self._waiting.popleft(), None)

    def _submit(self, index: int, meant_for: Worker | None) -> None:
        self._serial += 1
        packed = None if meant_for is None else self._packed
        future = self._executor.submit(replicate, self._key, index, packed, uuid.uuid4().hex)
        self._running[future] = Task(index, self._serial, meant_for)

    def _take(self, future: Future[Reply]) -> str | None:
        task = self._running.pop(future)
        worker, thread, graph = future.result()
        self._threads.add((worker, thread))
        if graph is not None:
            self._last_hit[worker] = self._serial
        elif self._is_served(worker, task):
            self._waiting.appendleft(task.replicate)
        else:
            self._submit(task.replicate, worker)
        return graph

    def _is_served(self, worker: Worker, missed: Task) -> bool:
        """Whether the data are on their way to the worker, or have arrived since the miss."""
        arrived = missed.serial <= self._last_hit.get(worker, 0)
        return arrived or any(task.meant_for == worker for task in self._running.values())


def spread(
    executor: Executor,
    packed: bytes,
    count: int,
    should_stop: Callable[[], bool],
) -> Iterator[str]:
    """Yield the graphs of replicates 0 to `count` - 1 in any order, until told to stop."""
    return Spreader(executor, packed, count).graphs(should_stop)
