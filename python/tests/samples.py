"""Puzzles and problems with known answers."""

import numpy as np

import pavane

PUZZLE = "........2.2..5.8.1......3..7.4.9........8541...5.37...18....9....7..9...2...4..58"
SOLUTION = "358914672629753841471268395764192583932685417815437269183576924547829136296341758"
EMPTY = "." * 81
CLASH = "1.......1" + "." * 72


def digits(*lines):
    """An array with a row of 81 for each line."""
    return np.array([[int(cell) for cell in line.replace(".", "0")] for line in lines])


def rows(line):
    return digits(line).reshape(9, 9).tolist()


def queens(n):
    squares = [(r, c) for r in range(n) for c in range(n)]
    options = {(r, c): [("r", r), ("c", c), ("/", r + c), ("\\", r - c)] for r, c in squares}
    diagonals = dict.fromkeys(item for option in options.values() for item in option[2:])
    return pavane.Problem(options, secondary=diagonals)


def pigeons(holes):
    """One pigeon too many: no solution, and a search takes for ever to see it."""
    options = [[("pigeon", p), h] for p in range(holes + 1) for h in range(holes)]
    return pavane.Problem(options, secondary=range(holes), costs=range(len(options)))
