"""Long calls beside other threads, under Ctrl-C, and in child processes."""

import collections
import gc
import multiprocessing
import signal
import threading

import numpy as np
import pytest
from samples import EMPTY, PUZZLE, SOLUTION, digits, pigeons, queens

import pavane

QUEENS, PIGEONS = queens(40), pigeons(24)
ENDLESS = {
    "count": lambda: pavane.count(EMPTY, limit=None),
    "generate": lambda: pavane.generate(10**12, level="diabolical"),
    "solve_many": lambda: pavane.solve_many(np.broadcast_to(0, (10**6, 25, 25))),
    "cover count": lambda: QUEENS.count(),
    "cover solve": lambda: PIGEONS.solve(),
    "cheapest": lambda: QUEENS.cheapest(10**12),
    "next solution": lambda: next(PIGEONS.solutions()),
    "next solution on threads": lambda: next(PIGEONS.solutions(threads=2)),
    "every solution": lambda: collections.deque(queens(20).solutions(), maxlen=0),
}


def interrupt(name):
    # Python drops a KeyboardInterrupt raised in a finaliser, and the Dask tests leave many.
    gc.disable()
    # The signal comes from a Python thread, which can run only if the call lets go of the GIL.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    try:
        ENDLESS[name]()
    except KeyboardInterrupt:
        return pavane.solve(PUZZLE)["solution"]


def in_child(method, call, *arguments):
    """A call that hangs in a child fails its test, rather than hang them all."""
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system cannot {method}")
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply_async(call, arguments).get(timeout=120)


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_a_long_call(name):
    assert in_child("fork", interrupt, name) == SOLUTION


def use_threads(problem):
    return (
        pavane.solve_many(np.tile(digits(PUZZLE), (3000, 1)), threads=2).solutions.tolist(),
        pavane.generate(2, seed=1, threads=2),
        problem.count(memo=False, threads=2),
        sorted(problem.solutions(threads=2)),
    )


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_child_works_after_its_parent(method):
    problem = queens(12)
    expected = use_threads(problem)
    assert in_child(method, use_threads, problem) == expected
