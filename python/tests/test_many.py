"""`solve_many` on every kind of input."""

import numpy as np
import pandas as pd
import pytest
from samples import CLASH, EMPTY, PUZZLE, SOLUTION, digits, rows

import pavane

THREE = [PUZZLE, CLASH, SOLUTION]
ANSWERS = digits(SOLUTION, "0" * 81, SOLUTION)
STATUSES = ["unique", "none", "unique"]
TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">u2", ">i8", np.longlong, np.intc]


def unaligned(array):
    records = np.zeros(len(array), [("id", "u1"), ("grid", array.dtype, array.shape[1:])])
    records["grid"] = array
    return records["grid"]


LAYOUTS = [
    np.ascontiguousarray,
    np.asfortranarray,
    lambda array: np.flip(np.flip(array).copy()),
    lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    lambda array: np.swapaxes(np.swapaxes(array, -1, -2).copy(), -1, -2),
    unaligned,
]


@pytest.mark.parametrize("shape", [(3, 81), (3, 9, 9)])
@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_and_layout(dtype, shape):
    for layout in LAYOUTS:
        puzzles = layout(digits(*THREE).astype(dtype).reshape(shape))
        puzzles.flags.writeable = False
        solutions, statuses, times_ns = pavane.solve_many(puzzles)
        np.testing.assert_array_equal(solutions, ANSWERS.astype("u1").reshape(shape), strict=True)
        assert statuses.tolist() == STATUSES
        assert (times_ns.shape, times_ns.dtype) == ((3,), np.int64)


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        pd.DataFrame,
        lambda array: pd.DataFrame(array, dtype="Int64"),
        lambda array: pd.Series(list(array)),
        lambda array: np.ma.masked_equal(np.where(array == 0, -1, array), -1),
    ],
)
def test_other_tables_of_integers(form):
    np.testing.assert_array_equal(pavane.solve_many(form(digits(*THREE))).solutions, ANSWERS)


def test_a_broadcast_array():
    solved = pavane.solve_many(np.broadcast_to(digits(PUZZLE), (5, 81)))
    np.testing.assert_array_equal(solved.solutions, digits(*[SOLUTION] * 5))


@pytest.mark.parametrize(
    "form",
    [
        list,
        iter,
        np.array,
        lambda lines: np.array(lines, "S"),
        lambda lines: pd.Series(lines, index=[9, 4, 7], dtype=object),
        lambda lines: pd.Series(lines, dtype="string[pyarrow]"),
        lambda lines: pd.Series(lines, dtype="category"),
    ],
)
def test_strings(form):
    solved = pavane.solve_many(form(THREE))
    assert solved.solutions.tolist() == [SOLUTION, None, SOLUTION]
    assert solved.statuses.tolist() == STATUSES


@pytest.mark.parametrize("threads", [1, 3])
def test_many_rows_stay_in_order(threads):
    made = pavane.generate(50, seed=2, graded=False)
    order = np.random.default_rng(0).integers(50, size=10_000)
    puzzles, solutions = (np.array([one[key] for one in made]) for key in ("puzzle", "solution"))
    solved = pavane.solve_many(digits(*puzzles)[order], threads=threads)
    np.testing.assert_array_equal(solved.solutions, digits(*solutions)[order])
    assert (solved.times_ns > 0).any()
    solved = pavane.solve_many(puzzles[order], threads=threads)
    assert solved.solutions.tolist() == solutions[order].tolist()


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("u1", 10), ("i1", -1), ("i2", 256), ("i4", 256 + 5), ("i8", -251), ("u8", 2**64 - 1)],
)
def test_the_first_value_out_of_range_is_named(dtype, value):
    puzzles = np.tile(digits(PUZZLE), (6000, 1)).astype(dtype)
    puzzles[[3000, 3000, 5999], [11, 80, 0]] = value
    with pytest.raises(ValueError, match=rf"puzzles\[3000, 11\] \(r2c3\) is {value},"):
        pavane.solve_many(puzzles)
    with pytest.raises(ValueError, match=rf"puzzles\[3000, 1, 2\] \(r2c3\) is {value},"):
        pavane.solve_many(np.asfortranarray(puzzles.reshape(-1, 9, 9)))


@pytest.mark.parametrize(
    ("puzzles", "error", "message"),
    [
        ([PUZZLE, PUZZLE[1:]], ValueError, r"puzzles\[1\]: .*80 cells"),
        (pd.Series([PUZZLE, None]), ValueError, r"puzzles\[1\] is missing"),
        (PUZZLE, TypeError, "for one, use solve"),
        (np.zeros((2, 81)), TypeError, "not float64"),
        (np.zeros((2, 81), bool), TypeError, "not bool"),
        (np.zeros((2, 80), int), ValueError, "shape"),
        (np.zeros(81, int), ValueError, "shape"),
        (rows(PUZZLE), ValueError, "shape"),
        (np.zeros((1, 36, 36), int), ValueError, "4 to 25 rows"),
    ],
)
def test_bad_input(puzzles, error, message):
    with pytest.raises(error, match=message):
        pavane.solve_many(puzzles)


def test_bad_rows_can_be_marked_instead():
    solved = pavane.solve_many([None, PUZZLE, "x", CLASH], strict=False)
    assert solved.statuses.tolist() == ["error", "unique", "error", "none"]
    assert solved.solutions.tolist() == [None, SOLUTION, None, None]


def test_no_puzzles():
    assert [len(column) for column in pavane.solve_many([])] == [0, 0, 0]
    assert pavane.solve_many(np.zeros((0, 9, 9), int)).solutions.shape == (0, 9, 9)


def test_other_sizes_and_rules():
    for size in (4, 16):
        solved = pavane.solve_many(np.zeros((2, size, size), int), first=True, diagonal=True)
        assert solved.statuses.tolist() == ["solved"] * 2
        assert pavane.check(solved.solutions[1], diagonal=True)["status"] == "solved"
    mixed = ["." * 16, EMPTY]
    expected = [pavane.solve(puzzle)["solution"] for puzzle in mixed]
    assert pavane.solve_many(mixed).solutions.tolist() == expected
