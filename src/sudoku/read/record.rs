//! One puzzle of an input, with whatever was stored beside it.

use std::borrow::Cow;

use super::RecordError;
use crate::sudoku::{Grid, Puzzle};

/// The name and text of something stored beside a puzzle. The text is as the input has it.
pub type Field<'a> = (Cow<'a, str>, Cow<'a, str>);

/// One puzzle of an input, or the place of one that cannot be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The line on which the puzzle starts, from 1.
    pub line: u64,
    /// The puzzle, or why it cannot be read.
    pub puzzle: Result<Puzzle, RecordError>,
}

impl Record {
    /// A record with nothing beside its puzzle.
    #[inline]
    pub fn new(line: u64, puzzle: Result<Puzzle, RecordError>) -> Self {
        Self { line, puzzle }
    }

    /// Ids, ratings, titles, comments and other columns, in the order of the input.
    pub fn fields(&self) -> Vec<Field<'_>> {
        Vec::new()
    }

    /// The solution that the input gives for this puzzle, if any. Nobody has checked it.
    pub fn stored_solution(&self) -> Option<Result<Grid, RecordError>> {
        None
    }
}
