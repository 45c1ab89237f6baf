//! One step of a solution, as a player is shown it.

use std::fmt;

use serde::Serialize;

use super::{Rating, Technique};
use crate::sudoku::{Cell, Digits, UnitKind};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit, from 1.
    pub digit: u8,
}

/// A row, a column or a box. It displays as `row 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct UnitName {
    /// The unit's family.
    pub unit: UnitKind,
    /// The unit's number in its family, from 1. Boxes are numbered in reading order.
    pub index: usize,
}

impl fmt::Display for UnitName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.unit, self.index)
    }
}

/// One inference of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Link {
    /// The cause. In a dynamic chain, several links may lead together to one effect.
    pub from: Candidate,
    /// The effect.
    pub to: Candidate,
    /// If strong, `from` being false makes `to` true. If not, `from` being true makes `to` false.
    pub strong: bool,
    /// Which of the step's chains the link is in, from 0.
    pub chain: usize,
}

/// One deduction. It displays as its reason and then its action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// The kind of step.
    pub technique: Technique,
    /// How hard the step is.
    pub rating: Rating,
    /// A sentence that says where to look, and gives no more away.
    pub look: String,
    /// Sentences that say why the move is right.
    pub reason: String,
    /// A sentence that says what to do.
    pub action: String,
    /// The units that the reason speaks of.
    pub units: Vec<UnitName>,
    /// The cells of `pattern`.
    pub cells: Vec<Cell>,
    /// The digits of `pattern`.
    pub digits: Digits,
    /// The candidates that the reason is about.
    pub pattern: Vec<Candidate>,
    /// The links of the step's chains, causes before their effects.
    pub links: Vec<Link>,
    /// The digits to enter. A step either places or eliminates.
    pub placements: Vec<Candidate>,
    /// The candidates to rub out.
    pub eliminations: Vec<Candidate>,
    /// Each cell's candidates before the step, in reading order. A filled cell has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<Vec<Digits>>,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.reason, self.action)
    }
}
