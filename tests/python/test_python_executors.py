"""Bootstraps on executors equal those of one process."""

import multiprocessing
import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import sepset

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

OPTIONS = {
    "bootstrap": 60,
    "graph_class": "amp",
    "penalty": 0.5,
    "seed": 7,
    "skip": ["refine"],
    "knowledge": sepset.Knowledge(tiers=[["X0"], ["X1", "X2"]]),
}


@pytest.fixture
def noisy():
    """Few enough rows that the replicates differ, with categories and missing values."""
    table = sepset.simulate(sepset.random_graph("dag", 8, 3), 150)
    return table.assign(X3=table.X3 > 0, X4=table.X4.where(table.index % 20 > 0))


def outcome(data, **options):
    return {**sepset.learn(data, **{**OPTIONS, **options}).json, "run": None}


class Watched(Executor):
    """Counts the tasks that carry data, and calls `midway` once."""

    def __init__(self, executor, midway=lambda: None):
        self.executor, self.midway = executor, midway
        self.tasks = self.loads = 0

    def submit(self, function, *arguments):
        self.tasks += 1
        self.loads += any(isinstance(argument, bytes) for argument in arguments)
        future = self.executor.submit(function, *arguments)
        if self.tasks == 25:
            self.midway()
        return future


def test_one_worker_gets_the_data_once(noisy):
    expected = outcome(noisy)
    assert any(0 < edge["support"] < 1 for edge in expected["edges"])
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        watched = Watched(pool)
        assert outcome(noisy, executor=watched) == expected
    assert watched.loads == 1


def test_fork_after_threads(noisy):
    expected = outcome(noisy, threads=2)
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(2, fork) as pool:
        assert outcome(noisy, executor=pool) == expected
    with fork.Pool(1) as pool:
        assert pool.apply_async(outcome, (noisy,), {"threads": 2}).get(120) == expected


def test_threads_and_a_covariance(frame):
    data = sepset.Covariance(frame.cov(), 30)
    with ThreadPoolExecutor(2) as pool:
        assert outcome(data, knowledge=None, executor=pool) == outcome(data, knowledge=None)


def test_a_time_limit_stops_the_submitting(noisy):
    with ThreadPoolExecutor(1) as pool, pytest.warns(sepset.SepsetWarning, match="stopped"):
        result = outcome(noisy, executor=pool, bootstrap=1_000_000, time_limit=0.3)
    assert result["bootstrap"]["replicates"] < 1_000_000


def test_dask_also_when_a_worker_is_killed(noisy):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        watched = Watched(client.get_executor())
        assert outcome(noisy, executor=watched) == outcome(noisy)
        assert watched.loads <= 15

        victim = next(iter(client.run(os.getpid).values()))
        watched = Watched(client.get_executor(), lambda: os.kill(victim, signal.SIGKILL))
        assert outcome(noisy, seed=8, executor=watched) == outcome(noisy, seed=8)
        client.wait_for_workers(2, timeout=120)
        assert victim not in client.run(os.getpid).values()
        assert outcome(noisy, seed=8, executor=watched) == outcome(noisy, seed=8)
        assert watched.loads <= 20
