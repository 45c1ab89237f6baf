//! Sudoku benchmarks.

fn main() {}
