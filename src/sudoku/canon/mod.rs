//! One form for all the puzzles that are the same up to symmetry.
