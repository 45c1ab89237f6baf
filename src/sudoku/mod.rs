//! Sudoku, from 4x4 to 25x25, with its usual variants.

mod audit;
pub mod batch;
pub mod canon;
mod check;
mod diagnose;
mod digits;
mod encode;
mod engine;
pub mod generate;
mod grid;
mod killer;
pub mod logic;
mod puzzle;
pub mod read;
mod rules;
mod words;

pub use audit::Audit;
pub use check::{Check, Conflict, Standing, WrongSum, candidates, check};
pub use diagnose::{Clue, Diagnosis};
pub use digits::Digits;
pub use encode::Encoding;
pub use engine::{Answer, Engine, Solver, Status};
pub use grid::{Cell, Grid};
pub use puzzle::{Invalid, Puzzle};
pub use rules::{BoxShape, Cage, Rules, Unit, UnitKind};
pub use words::listing;
