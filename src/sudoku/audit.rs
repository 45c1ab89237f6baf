//! Judges the solution that a data set stores beside a puzzle.

use super::{Answer, Cell, Grid, Puzzle, Status, check};

/// What is wrong with a stored solution, if anything. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Audit {
    #[error("The stored solution is correct, and the only one.")]
    Correct,
    #[error("The stored solution is correct, but not the only one.")]
    NotUnique,
    #[error("The stored solution is correct; the search for another was stopped.")]
    Unproved,
    #[error("The stored solution cannot be read: {0}.")]
    Unreadable(String),
    #[error("The stored solution leaves {0} blank.")]
    Incomplete(Cell),
    #[error("The stored solution contradicts the givens: it has {digit} at {cell}.")]
    Contradicts { cell: Cell, digit: u8 },
    #[error("The stored solution breaks the rules. {0}")]
    BreaksRules(String),
}

impl Audit {
    /// Judges `stored` as the solution of `puzzle`, for which a uniqueness proof gave `answer`.
    pub fn of(stored: &Grid, puzzle: &Puzzle, answer: &Answer) -> Self {
        let status = answer.status();
        if status == Status::Unique && answer.solution.as_ref() == Some(stored) {
            return Self::Correct;
        }
        let filled = match Puzzle::with_rules(stored.clone(), puzzle.rules().clone()) {
            Ok(filled) => filled,
            Err(why) => return Self::Unreadable(why.to_string()),
        };
        for (cell, &digit) in Cell::all(puzzle.size()).zip(stored.values()) {
            if digit == 0 {
                return Self::Incomplete(cell);
            }
            if !puzzle.allowed(cell).contains(digit) {
                return Self::Contradicts { cell, digit };
            }
        }
        match (check(&filled).findings().into_iter().next(), status) {
            (Some(finding), _) => Self::BreaksRules(finding),
            (None, Status::Multiple) => Self::NotUnique,
            (None, _) => Self::Unproved,
        }
    }

    /// The word that the command line prints.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::NotUnique => "not_unique",
            Self::Unproved => "unproved",
            Self::Unreadable(_) => "unreadable",
            Self::Incomplete(_) => "incomplete",
            Self::Contradicts { .. } => "contradicts_givens",
            Self::BreaksRules(_) => "breaks_rules",
        }
    }
}
