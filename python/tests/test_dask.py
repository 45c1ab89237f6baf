"""The Dask calls, on worker processes of this machine."""

import os
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, Future, LocalCluster, WorkerPlugin
from samples import CLASH, PUZZLE, SOLUTION, digits, queens

import pavane
import pavane.dask


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    # The cluster gives up on a worker that it finds dead this long after an earlier death.
    patience = dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"})
    with patience, cluster, Client(cluster) as client:
        yield client


class Mortal(WorkerPlugin):
    """Logs the start of each job, and ends the worker if that is one of the `fatal` starts."""

    def __init__(self, log, fatal):
        self.log, self.fatal = log, fatal

    def setup(self, worker):
        self.count_job = pavane.dask._count_job
        pavane.dask._count_job = self.start

    def teardown(self, worker):
        pavane.dask._count_job = self.count_job

    def start(self, *args, **kwargs):
        with self.log.open("a") as log:
            print("start", file=log, flush=True)
            number = log.tell() // len("start\n")
        if number in self.fatal:
            # A new worker first reports to its nanny.
            time.sleep(1)
            os._exit(1)
        return self.count_job(*args, **kwargs)


def count_with_deaths(client, log, problem, jobs, fatal):
    """The count, and how many times a job was started."""
    before = set(client.run(os.getpid).values())
    client.register_plugin(Mortal(log, fatal), name="mortal")
    try:
        total = pavane.dask.count(problem, client, jobs=jobs)
    finally:
        client.wait_for_workers(2, timeout=120)
        client.unregister_worker_plugin("mortal")
    assert before - set(client.run(os.getpid).values())
    return total, len(log.read_text().split())


def test_counts(client):
    assert pavane.dask.count(queens(8), client) == 92
    assert pavane.dask.count(queens(3), jobs=1) == 0
    assert pavane.dask.count(queens(4), jobs=500, memo=False) == 2
    pairs = pavane.Problem([[n] for n in range(80)] * 2)
    assert pavane.dask.count(pairs, jobs=3) == 2**80
    with pytest.raises(ValueError, match="jobs is 0"):
        pavane.dask.count(pairs, jobs=0)


def test_a_death_does_not_undo_the_jobs_that_have_ended(client, tmp_path):
    total, starts = count_with_deaths(client, tmp_path / "log", queens(10), 64, {60, 61})
    assert total == 724
    assert starts < 64 + 25


def test_a_job_survives_more_deaths_than_dask_allows(client, tmp_path):
    assert count_with_deaths(client, tmp_path / "log", queens(8), 1, range(1, 6)) == (92, 6)


def test_a_cancelled_count_frees_the_workers(client):
    def wait_until_running(wanted):
        def jobs(dask_worker):
            return sum("count_job" in task.key for task in dask_worker.state.executing)

        deadline = time.monotonic() + 120
        while any(client.run(jobs).values()) != wanted:
            assert time.monotonic() < deadline
            time.sleep(0.05)

    with ThreadPoolExecutor() as caller:
        endless = caller.submit(pavane.dask.count, queens(24), client, jobs=1)
        wait_until_running(True)
        client.cancel([Future(key, client) for key in list(client.futures)])
        with pytest.raises(CancelledError):
            endless.result()
    wait_until_running(False)


def test_a_column(client):
    frame = pd.DataFrame({"puzzle": [PUZZLE, CLASH] * 5}, index=range(100, 110))
    solved = pavane.dask.solve_many(dd.from_pandas(frame, npartitions=3)["puzzle"])
    computed = solved.compute()
    assert computed.dtypes.equals(solved.dtypes)
    assert computed.index.equals(frame.index)
    assert computed["status"].tolist() == ["unique", "none"] * 5
    assert computed["solution"].fillna("").tolist() == [SOLUTION, ""] * 5


def test_an_array(client):
    puzzles = digits(*[PUZZLE, CLASH] * 5).reshape(10, 9, 9)
    solved = pavane.dask.solve_many(da.from_array(puzzles, chunks=(4, 5, 9)), first=True)
    solutions, statuses, times_ns = da.compute(*solved)
    np.testing.assert_array_equal(solutions, pavane.solve_many(puzzles).solutions, strict=True)
    assert statuses.tolist() == ["solved", "none"] * 5
    assert times_ns.shape == (10,)


def test_an_error_names_its_partition(client):
    column = dd.from_pandas(pd.Series([PUZZLE] * 3 + ["1"]), npartitions=2)
    with pytest.raises(ValueError, match=r"partition 1: puzzles\[1\]"):
        pavane.dask.solve_many(column).compute()
