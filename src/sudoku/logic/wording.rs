//! The phrases that the techniques' sentences share.

use std::fmt::Display;

use super::Candidate;
use super::geometry::{Candidates, Cells, name};
use crate::sudoku::{Digits, listing};

/// "a, b or c".
pub(super) fn one_of(items: impl IntoIterator<Item: Display>) -> String {
    listing(items).replace(" and ", " or ")
}

/// "r1c1, r1c2 and r1c3".
pub(super) fn cells(cells: Cells) -> String {
    listing(cells.iter().map(name))
}

/// "r1c1, r1c2 or r1c3".
pub(super) fn any_cell(cells: Cells) -> String {
    one_of(cells.iter().map(name))
}

/// "1, 2 and 3".
pub(super) fn digits(digits: Digits) -> String {
    listing(digits.iter())
}

/// "1, 2 or 3".
pub(super) fn any_digit(digits: Digits) -> String {
    one_of(digits.iter())
}

/// "Put 1 in r1c1."
pub(super) fn placement(Candidate { cell, digit }: Candidate) -> String {
    format!("Put {digit} in {cell}.")
}

/// "Remove 1 and 2 from r1c1; 3 from r1c2 and r1c3."
pub(super) fn removal(removals: &Candidates) -> String {
    let mut clauses = Vec::new();
    let mut left = removals.digits();
    while let Some(first) = left.iter().next() {
        let places = removals.places(first);
        let alike: Digits = left.iter().filter(|&digit| removals.places(digit) == places).collect();
        clauses.push(format!("{} from {}", digits(alike), cells(places)));
        left = left - alike;
    }
    format!("Remove {}.", clauses.join("; "))
}
