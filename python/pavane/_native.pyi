from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from typing import Any, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from .results import Checked, Counted, Explanation, Generated, Hint, Rated, Solved, Usage

__all__ = [
    "VERSION",
    "Cover",
    "Solutions",
    "canonical",
    "check",
    "count",
    "explain",
    "generate",
    "hint",
    "rate",
    "solve",
    "solve_arrays",
    "solve_strings",
]

_Puzzle: TypeAlias = str | Iterable[Iterable[int]]
_Variant: TypeAlias = tuple[tuple[int, int] | None, bool, bool]
_Settings: TypeAlias = tuple[bool, bool, int | None, float | None]
_Columns: TypeAlias = tuple[NDArray[Any], NDArray[np.str_], NDArray[np.int64]]
_Within: TypeAlias = tuple[list[int], list[int]]
_Memo: TypeAlias = tuple[bool, int | None]
_WithNames: TypeAlias = tuple[Cover, list[Hashable], list[Hashable]]

VERSION: str

def solve(
    puzzle: _Puzzle, variant: _Variant, first: bool, timeout: float | None
) -> Solved[Any]: ...
def count(
    puzzle: _Puzzle, variant: _Variant, limit: int | None, timeout: float | None
) -> Counted: ...
def check(puzzle: _Puzzle, variant: _Variant) -> Checked: ...
def rate(puzzle: _Puzzle, timeout: float | None) -> Rated: ...
def hint(puzzle: _Puzzle, position: _Puzzle | None, timeout: float | None) -> Hint: ...
def explain(puzzle: _Puzzle, timeout: float | None) -> Explanation: ...
def canonical(puzzle: _Puzzle, variant: _Variant) -> str | list[list[int]]: ...
def generate(
    wanted: Mapping[str, object], variant: _Variant, timeout: float | None
) -> list[Generated]: ...
def solve_arrays(
    grids: NDArray[Any], flat: bool, variant: _Variant, settings: _Settings
) -> _Columns: ...
def solve_strings(texts: list[Any], variant: _Variant, settings: _Settings) -> _Columns: ...

@final
class Cover:
    def __new__(cls, json: bytes) -> Self: ...
    def __getnewargs__(self) -> tuple[bytes]: ...
    @staticmethod
    def build(statement: Mapping[str, object]) -> _WithNames: ...
    @staticmethod
    def read(data: bytes, format: str | None, name: str) -> _WithNames: ...
    def convert(self, to: str, items: list[str], colours: list[str]) -> str: ...
    @property
    def option_count(self) -> int: ...
    @property
    def primary_count(self) -> int: ...
    def option(self, index: int) -> list[tuple[int, int | None]]: ...
    def first(
        self, within: _Within, seed: int | None, threads: int | None, timeout: float | None
    ) -> list[int] | None: ...
    def solutions(
        self,
        within: _Within,
        labels: tuple[Any, ...],
        seed: int | None,
        threads: int | None,
        timeout: float | None,
    ) -> Solutions: ...
    def sample(
        self, within: _Within, n: int, seed: int | None, memory: int | None, timeout: float | None
    ) -> list[list[int]]: ...
    def survey(
        self, within: _Within, threads: int | None, timeout: float | None
    ) -> list[Usage]: ...
    def why(
        self, within: _Within, threads: int | None, timeout: float | None
    ) -> tuple[list[int], bool] | None: ...
    def count(
        self,
        within: _Within,
        limit: int | None,
        memo: _Memo,
        threads: int | None,
        timeout: float | None,
    ) -> int: ...
    def cheapest(
        self, within: _Within, keep: int, threads: int | None, timeout: float | None
    ) -> tuple[list[tuple[int | Decimal, list[int]]], bool, int | Decimal]: ...
    def split(self, jobs: int) -> list[bytes]: ...
    def count_job(self, job: bytes, memo: _Memo, watch: Callable[[], None]) -> int: ...

@final
class Solutions:
    def __iter__(self) -> Self: ...
    def __next__(self) -> list[Any]: ...
