//! Reads puzzles in the forms that people store them in.
