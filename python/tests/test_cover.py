"""Stating, searching and pickling cover problems."""

import gzip
import itertools
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from samples import pigeons, queens

from pavane import Problem

KNUTH = ["ce", "adg", "bcf", "adf", "bg", "deg"]
MENU = "1:2|cake tea | cup\ntea cup:blue |3\ncake cup:blue |4\ncake cup:red |1\ncake |2\n"


def test_options_and_items_of_any_kind():
    assert list(Problem(map(iter, KNUTH)).solutions()) == [[0, 3, 4]]
    assert Problem({name: set(name) for name in KNUTH}).solve() == ["ce", "adf", "bg"]
    # As in a dict, 1 is 1.0 and is not "1"; -1 and -2 merely share a hash.
    problem = Problem([[1, None], [1.0, frozenset()], [None], ["1", -1, -2]])
    assert list(problem.solutions()) == [[1, 2, 3]]


def test_no_solution_and_the_empty_one():
    uncovered = Problem([["a"]], primary=["a", "b"])
    assert (uncovered.solve(), uncovered.count(), list(uncovered.solutions())) == (None, 0, [])
    assert uncovered.cheapest()["solutions"] == []
    assert (Problem([]).solve(), Problem([]).count()) == ([], 1)


@pytest.mark.parametrize("seed", range(20))
def test_colours_bounds_and_costs_against_brute_force(seed):
    rng = random.Random(seed)
    bounds = {"a": (1, 1), "b": (0, 2), "c": (2, 3)}
    options = [
        dict.fromkeys(rng.sample("abc", rng.randint(1, 2)))
        | {item: rng.choice([None, 0, (1,)]) for item in "xy" if rng.random() < 0.3}
        for _ in range(10)
    ]
    costs = [rng.randrange(20) for _ in options]

    def is_solution(chosen):
        uses = {i: [options[o][i] for o in chosen if i in options[o]] for i in "abcxy"}
        agree = all(len(uses[i]) < 2 or set(uses[i]) in ({0}, {(1,)}) for i in "xy")
        return agree and all(low <= len(uses[i]) <= high for i, (low, high) in bounds.items())

    subsets = (list(s) for n in range(7) for s in itertools.combinations(range(10), n))
    expected = sorted(filter(is_solution, subsets))
    stated = Problem(options, primary=bounds, secondary=["x", "y"], bounds=bounds, costs=costs)
    for problem in (stated, pickle.loads(pickle.dumps(stated))):
        assert [problem.option(label) for label in problem.labels] == options
        assert sorted(problem.solutions()) == expected
        assert problem.count() == problem.count(memo=False) == len(expected)
        least = sorted(sum(costs[o] for o in solution) for solution in expected)[:3]
        assert [priced["cost"] for priced in problem.cheapest(3)["solutions"]] == least


def test_the_cheapest_with_options_fixed():
    menu = Problem([["tea"], ["cake"], ["tea", "cake"], ["tea"]], costs=[3, 4, 6, 5])
    assert menu.cheapest(without=[2])["solutions"] == [{"cost": 7, "options": [0, 1]}]
    assert menu.cheapest(9, given=[3], threads=2)["solutions"] == [{"cost": 9, "options": [1, 3]}]
    assert menu.cheapest(given=[0, 2])["solutions"] == []


def test_costs_of_any_type_stay_exact():
    costs = [0.1, np.float32(0.2), Decimal("-1E+1"), Fraction(1, 8), np.int8(-3)]
    stated = Problem([[n] for n in range(5)], costs=costs)
    for problem in (stated, pickle.loads(pickle.dumps(stated))):
        assert problem.cheapest()["solutions"][0]["cost"] == Decimal("-12.575")
    assert type(Problem([["a"]], costs=[-2.0]).cheapest()["lower_bound"]) is int


def test_a_count_is_a_python_integer():
    strip = Problem([[n] for n in range(300)] + [[n, n + 1] for n in range(299)])
    low, high = 1, 1
    for _ in range(299):
        low, high = high, low + high
    assert strip.count() == high
    assert strip.count(limit=5) == 5


def test_given_and_without():
    board, corner = queens(8), (0, 0)
    assert (board.count(given=[corner]), board.count(without=[corner])) == (4, 88)
    assert [corner in solution for solution in board.solutions(given=[corner])] == [True] * 4
    assert board.solve(given=[corner, (1, 1)]) is None
    with pytest.raises(ValueError, match=r"no option \(8, 8\)"):
        board.count(given=[(8, 8)])


@pytest.mark.parametrize("threads", [1, 3])
def test_solutions_are_lazy(threads):
    endless = Problem([[n] for n in range(100)] * 2).solutions(threads=threads)
    assert len(set(map(tuple, itertools.islice(endless, 10_000)))) == 10_000


def test_threads_list_the_same_solutions():
    alone, together = queens(12).solutions(), queens(12).solutions(threads=3)
    listed = sorted(alone)
    assert len(listed) == 14_200
    assert sorted(together) == listed
    assert list(alone) == list(together) == []


def test_timeouts():
    problem = pigeons(24)
    for call in (
        lambda: problem.count(timeout=0.02),
        lambda: problem.solve(timeout=0.02),
        lambda: next(problem.solutions(timeout=0.02)),
        lambda: next(problem.solutions(timeout=0.02, threads=2)),
    ):
        with pytest.raises(TimeoutError):
            call()


def test_matrices():
    matrix = [[item in option for item in "abcdefg"] for option in KNUTH]
    for form in (matrix, np.array(matrix, "i4"), np.asfortranarray(matrix, float)):
        assert list(Problem.from_matrix(form).solutions()) == [[0, 3, 4]]
    assert Problem.from_matrix([[1, 0]]).count() == 0
    assert Problem.from_matrix([[1, 0]], secondary=[1]).count() == 1
    frame = pd.DataFrame({"tea": [1, 1, 1], "cup": [0, 1, 1]})
    problem = Problem.from_matrix(frame, secondary=["cup"], bounds={"tea": 2}, costs=[1, 5, 3])
    assert problem.cheapest()["solutions"] == [{"cost": 4, "options": [0, 2]}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_dlx_files(tmp_path, encoding):
    path = tmp_path / "menu.dlx"
    path.write_text(MENU, encoding, newline="\r\n")
    for problem in (Problem.read_dlx(path), pickle.loads(pickle.dumps(Problem.from_dlx(MENU)))):
        assert (problem.primary, problem.secondary) == (["cake", "tea"], ["cup"])
        assert problem.option(0) == {"tea": None, "cup": "blue"}
        assert sorted(problem.solutions()) == [[0, 1], [0, 1, 3], [0, 3]]
        best = {"solutions": [{"cost": 5, "options": [0, 3]}], "proved": True, "lower_bound": 5}
        assert problem.cheapest() == best


def test_seeds_and_samples():
    board = queens(6)
    every = sorted(board.solutions())
    assert sorted({tuple(board.solve(seed=seed)) for seed in range(40)}) == list(map(tuple, every))
    assert sorted(board.solutions(seed=1)) == sorted(board.solutions(seed=2, threads=2)) == every
    samples = board.sample(2000, seed=1)
    assert samples == board.sample(2000, seed=1) != board.sample(2000)
    assert all(420 < samples.count(solution) < 580 for solution in every)
    assert board.sample(2, given=every[0][:1]) == [every[0]] * 2
    with pytest.raises(ValueError, match="there is no solution"):
        queens(3).sample()
    with pytest.raises(ValueError, match="seed is -1"):
        board.solve(seed=-1)
    with pytest.raises((RuntimeError, TimeoutError)):
        queens(40).sample(timeout=1)


def test_options_and_why():
    seats = {(who, seat): [who, seat] for who, seat in ["a1", "b1", "b2", "b3", "c2", "c3"]}
    seating = Problem(seats, secondary=["1", "2", "3"])
    assert list(seating.options().values()) == ["always", "never", *["sometimes"] * 4]
    assert seating.options(given=[("b", "2")])["c", "3"] == "always"
    assert seating.why() is None
    core = seating.why(without=[("b", "2"), ("b", "3")])
    assert core == {"items": ["a", "b"], "minimal": True}


def test_conversion_and_gzip(tmp_path):
    menu = Problem.from_dlx(MENU)
    assert menu.convert("dlx") == MENU
    assert "p cnf " in menu.convert("cnf")
    for to in ("dlx", "mps"):
        path = tmp_path / f"menu.{to}.gz"
        path.write_bytes(gzip.compress(menu.convert(to).encode()))
        assert (Problem.read(path).count(), Problem.read(path).cheapest()["lower_bound"]) == (3, 5)
    board = queens(6)
    assert sorted(Problem.from_mps(board.convert("mps")).solutions()) == sorted(
        Problem.from_dlx(board.convert("dlx")).solutions()
    )
    assert Problem.from_dlx(Problem([[1, "1", "a b"], []]).convert("dlx")).solve() == [0]
    with pytest.raises(ValueError, match='to is "lp"'):
        menu.convert("lp")


def test_bad_dlx_files(tmp_path):
    path = tmp_path / "menu.dlx"
    with pytest.raises(FileNotFoundError):
        Problem.read_dlx(path)
    path.write_text("tea\ntea jam\n")
    with pytest.raises(ValueError, match=r"menu\.dlx: line 2, column 5"):
        Problem.read_dlx(path)


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Problem([["a"], ["b", "b"]]), ValueError, "option 1: item 'b' occurs twice"),
        (lambda: Problem({"x": [(1, 2)]}, primary=[]), ValueError, r"'x': item \(1, 2\) is not"),
        (lambda: Problem([{"a": "red"}]), ValueError, "'a' is primary"),
        (lambda: Problem([["a"]], bounds={"b": 2}), ValueError, "'b' is not declared"),
        (lambda: Problem([["a"]], bounds={"a": (3, 2)}), ValueError, "lower bound above"),
        (lambda: Problem([["a"]], bounds={"a": -1}), ValueError, "bound of 'a' is -1"),
        (lambda: Problem([["a"]], costs=[np.nan]), ValueError, "cost of option 0 is nan"),
        (lambda: Problem([["a"]], costs=["1"]), TypeError, "cost of option 0 is '1'"),
        (lambda: Problem([["a"]], costs=[Fraction(1, 3)]), ValueError, "round them"),
        (lambda: Problem([["a"]], costs=[2**64]), ValueError, r"less than 2\^64"),
        (lambda: Problem([["a"]], costs=[1, 2]), ValueError, "2 costs for 1 options"),
        (lambda: Problem([["a"]], costs={1: 2}), ValueError, "no option 1"),
        (lambda: Problem(["tea cup"]), TypeError, "option 0 is the string"),
        (lambda: Problem([["cup"]], secondary="cup"), TypeError, "secondary is the string"),
        (lambda: Problem([[["a"]]]), TypeError, "unhashable"),
        (lambda: Problem(np.eye(2, dtype=bool)), TypeError, "from_matrix"),
        (lambda: Problem.from_matrix([[1, 0], [0, 2]]), ValueError, r"matrix\[1, 1\] is 2"),
        (lambda: Problem.from_matrix([1, 0]), ValueError, "two dimensions"),
        (lambda: Problem.from_matrix([[1]], secondary=[1]), ValueError, "no column 1"),
    ],
)
def test_bad_problems(make, error, message):
    with pytest.raises(error, match=message):
        make()
