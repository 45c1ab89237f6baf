//! Sudoku, from 4x4 to 25x25, with its usual variants.

pub mod canon;
mod digits;
pub mod engine;
pub mod generate;
mod grid;
pub mod logic;
mod puzzle;
pub mod read;
mod rules;

pub use digits::Digits;
pub use engine::{Answer, Engine, Solver, Status};
pub use grid::{Cell, Grid};
pub use puzzle::{Invalid, Puzzle};
pub use rules::{BoxShape, Cage, Rules, Unit, UnitKind};
