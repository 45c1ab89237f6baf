//! The ways to split a node in two.

use super::node::{Fixing, Node, is_fractional};
use super::program::{CUT, Label};
use super::sparse::{Sparse, transpose};
use crate::cover::tally::Work;
use crate::cover::tuning::relax::branching::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Split {
    /// A column is left or taken.
    Column(Label),
    /// The one option that the first item needs lacks the second item, or has it (Ryan and Foster,
    /// 1981). Where options are many, this divides them far more evenly.
    Pair(Label, Label),
}

/// A split, and where the relaxation's solution lies between its first side, 0, and its second, 1.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub split: Split,
    pub value: f64,
}

impl Candidate {
    pub fn column(node: &Node, (column, value): (u32, f64)) -> Self {
        Self { split: Split::Column(node.program.column_labels[column as usize]), value }
    }

    pub fn distance(&self, side: bool) -> f64 {
        if side { 1.0 - self.value } else { self.value }
    }
}

impl Split {
    /// What makes `node` one side of the split.
    pub fn fixings(self, side: bool, node: &Node) -> Vec<Fixing> {
        let (first, second) = match self {
            Self::Column(label) => return vec![(label, side)],
            Self::Pair(first, second) => (first, second),
        };
        let program = &*node.program;
        let mut fixings = Vec::new();
        let mut leave = |of: Label, other: Label, if_shared: bool| {
            let [of, other] = [of, other].map(|label| program.rows.get(program.row(label)));
            for term in of.iter().filter(|term| node.domain.is_free(term.0)) {
                if other.binary_search(term).is_ok() == if_shared {
                    fixings.push((program.column_labels[term.0 as usize], false));
                }
            }
        };
        leave(first, second, !side);
        if side {
            leave(second, first, false);
        }
        fixings
    }
}

/// The splits that cut off `support` on both sides.
pub fn candidates(node: &Node, support: &[(u32, f64)], work: &mut Work) -> Vec<Candidate> {
    let program = &*node.program;
    let fractional = || support.iter().copied().filter(|&(_, value)| is_fractional(value));
    let mut found: Vec<_> = fractional().map(|term| Candidate::column(node, term)).collect();
    // Pairs grow as the square of a column's length, so long columns leave only some rows in play.
    let longest = fractional().map(|(column, _)| program.columns.get(column as usize).len()).max();
    let stride = longest.unwrap_or(0) / MOST_ITEMS_PAIRED + 1;
    let is_paired =
        |&row: &usize| row % stride == 0 && program.row_labels[row] != CUT && node.is_packing(row);
    let mut columns = Sparse::default();
    for (column, value) in fractional() {
        columns.push(program.rows_of(column).filter(is_paired).map(|row| (row as u32, value)));
    }
    let is_equation = |row: usize| program.ranges[row].is_single();
    let rows = transpose(&columns, program.row_count());
    let mut shared = vec![(0.0, 0); program.row_count()];
    for (first, terms) in rows.iter().enumerate().filter(|&(row, _)| is_equation(row)) {
        let others = || terms.iter().flat_map(|term| columns.get(term.0 as usize));
        for &(second, value) in others() {
            let (sum, count) = &mut shared[second as usize];
            (*sum, *count) = (*sum + value, *count + 1);
            *work += 1;
        }
        for second in others().map(|term| term.0 as usize) {
            let (value, count) = std::mem::take(&mut shared[second]);
            // Each side must lose a column, even if rounding has spoilt the values.
            let divides = (1..terms.len()).contains(&count);
            if divides && is_fractional(value) && (first < second || !is_equation(second)) {
                let split = Split::Pair(program.row_labels[first], program.row_labels[second]);
                found.push(Candidate { split, value });
            }
        }
    }
    *work += (4 * found.len() + program.row_count()) as Work;
    found
}
