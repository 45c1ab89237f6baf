//! An exact-cover engine and Sudoku solver.

pub mod budget;
pub mod cover;
pub mod draw;
pub mod models;
pub mod sudoku;
