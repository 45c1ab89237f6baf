"""A fast exact-cover engine and Sudoku solver.

>>> import pavane
>>> pavane.solve("..3..4...1.32...")["solution"]
'1234341241232341'
>>> list(pavane.Problem([["tea", "cake"], ["cake", "jam"], ["jam"]]).solutions())
[[0, 2]]

`pavane.results` has the types of the results, and `pavane.dask` spreads work over a cluster.
"""

from ._cover import Problem
from ._many import SolvedMany, solve_many
from ._native import VERSION as _VERSION
from ._sudoku import canonical, check, count, explain, generate, hint, rate, solve

__version__: str = _VERSION

__all__ = [
    "Problem",
    "SolvedMany",
    "canonical",
    "check",
    "count",
    "explain",
    "generate",
    "hint",
    "rate",
    "solve",
    "solve_many",
]
