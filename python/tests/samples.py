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
    """One pigeon too many. Holes are kept apart pair by pair, so no counting argument shows it."""
    flock = range(holes + 1)

    def pairs(pigeon, hole):
        return [(min(pigeon, p), max(pigeon, p), hole) for p in flock if p != pigeon]

    options = [[p, *pairs(p, h)] for p in flock for h in range(holes)]
    secondary = sorted({pair for option in options for pair in option[1:]})
    return pavane.Problem(options, secondary=secondary, costs=range(len(options)))
