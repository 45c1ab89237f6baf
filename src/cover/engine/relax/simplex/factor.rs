//! Solves linear systems with a basis, which is kept as triangular factors.
//!
//! The columns of the basis stand in *slots*, in the order of their pivots. A change of basis
//! (Forrest and Tomlin, 1972) puts the new column in a new slot at the end and leaves the old slot
//! vacant. So nothing is ever deleted, and copies of a basis share its triangles.

use std::sync::Arc;

use super::eliminate::Triangles;
use crate::cover::engine::relax::sparse::{Sparse, transpose};

/// A smaller value in a solution is taken for the rounding error of a 0.
const NEGLIGIBLE: f64 = 1e-12;

/// The factors as elimination left them, by slot. Each is stored both ways, so that a solve in
/// either direction can skip the lines that meet a 0.
#[derive(Default)]
struct Base {
    slot_of_row: Vec<u32>,
    lower_columns: Sparse<f64>,
    lower_rows: Sparse<f64>,
    /// The slots whose column, and whose row, of the lower triangle has terms.
    lower_column_slots: Vec<u32>,
    lower_row_slots: Vec<u32>,
    upper_columns: Sparse<f64>,
    upper_rows: Sparse<f64>,
}

#[derive(Clone, Default)]
pub struct Factor {
    base: Arc<Base>,
    /// For each slot, 1 over its pivot; or 0 if it is vacant, which wipes what a solve leaves there.
    reciprocals: Vec<f64>,
    /// For each change of basis, its column of the upper triangle, and the combination of earlier
    /// rows that makes its row.
    spikes: Sparse<f64>,
    combinations: Sparse<f64>,
}

/// What the solves before a change of basis leave for [`Factor::replace`].
#[derive(Default)]
pub struct Change {
    spike: Vec<(u32, f64)>,
    combination: Vec<(u32, f64)>,
}

impl Factor {
    /// Also returns what stands in each slot: one of the `column_count` columns that were
    /// eliminated, or else the slack of a row that they left without a pivot.
    pub fn new(
        triangles: &Triangles,
        row_count: usize,
        column_count: usize,
    ) -> (Self, Vec<Result<u32, u32>>) {
        const NONE: u32 = u32::MAX;
        let (mut slot_of_row, mut slot_of_column) =
            (vec![NONE; row_count], vec![NONE; column_count]);
        let (mut occupants, mut reciprocals) = (Vec::new(), Vec::new());
        for (slot, pivot) in triangles.pivots.iter().enumerate() {
            slot_of_row[pivot.row as usize] = slot as u32;
            slot_of_column[pivot.column as usize] = slot as u32;
            occupants.push(Ok(pivot.column));
            reciprocals.push(1.0 / pivot.value);
        }
        for (row, slot) in slot_of_row.iter_mut().enumerate().filter(|(_, slot)| **slot == NONE) {
            *slot = occupants.len() as u32;
            occupants.push(Err(row as u32));
            reciprocals.push(-1.0);
        }
        let by_slot = |lines: &Sparse<f64>, slots: &[u32]| {
            let mut moved = Sparse::default();
            for line in lines.iter() {
                let terms = line.iter().map(|&(place, value)| (slots[place as usize], value));
                moved.push(terms.filter(|&(slot, _)| slot != NONE));
            }
            (lines.len()..row_count).for_each(|_| moved.push([]));
            moved
        };
        let in_use = |lines: &Sparse<f64>| {
            (0..row_count as u32).filter(|&slot| !lines.get(slot as usize).is_empty()).collect()
        };
        let lower_columns = by_slot(&triangles.lower, &slot_of_row);
        let lower_rows = transpose(&lower_columns, row_count);
        let upper_rows = by_slot(&triangles.upper, &slot_of_column);
        let base = Base {
            slot_of_row,
            lower_column_slots: in_use(&lower_columns),
            lower_row_slots: in_use(&lower_rows),
            lower_columns,
            lower_rows,
            upper_columns: transpose(&upper_rows, row_count),
            upper_rows,
        };
        (Self { base: Arc::new(base), reciprocals, ..Self::default() }, occupants)
    }

    /// Where each row's value goes before a solve, and is found after a transposed one.
    pub fn slot_of_row(&self) -> &[u32] {
        &self.base.slot_of_row
    }

    pub fn changes(&self) -> usize {
        self.spikes.len()
    }

    /// The terms that changes of basis have added.
    pub fn growth(&self) -> usize {
        self.spikes.total() + self.combinations.total()
    }

    pub fn term_count(&self) -> usize {
        self.base.lower_rows.total() + self.base.upper_rows.total() + self.growth()
    }

    /// Expresses `N` columns at once in terms of the basis. The first may then enter it.
    pub fn solve<const N: usize>(&self, vector: &mut [[f64; N]], change: &mut Change) {
        let (base, rows) = (&*self.base, self.base.slot_of_row.len());
        for &slot in &base.lower_column_slots {
            let value = vector[slot as usize];
            if matters(value) {
                subtract(vector, base.lower_columns.get(slot as usize), value);
            }
        }
        for (index, combination) in self.combinations.iter().enumerate() {
            vector[rows + index] = dot(vector, combination);
        }
        let firsts = vector.iter().zip(&self.reciprocals);
        gather(&mut change.spike, firsts.map(|(x, &live)| if live == 0.0 { 0.0 } else { x[0] }));
        for index in (0..self.changes()).rev() {
            self.substitute(vector, rows + index, || self.spikes.get(index));
        }
        for slot in (0..rows).rev() {
            self.substitute(vector, slot, || base.upper_columns.get(slot));
        }
    }

    /// Finds the combination of rows that gives each slot's column its value in `vector`, all of
    /// which are 0 before slot `first`. If only one is not 0, that slot may then be vacated.
    pub fn solve_transposed(&self, vector: &mut [f64], first: usize, change: &mut Change) {
        let (base, rows) = (&*self.base, self.base.slot_of_row.len());
        let (vector, _) = vector.as_chunks_mut::<1>();
        for slot in first..rows {
            self.substitute(vector, slot, || base.upper_rows.get(slot));
        }
        for (slot, spike) in (rows..).zip(self.spikes.iter()).skip(first.saturating_sub(rows)) {
            vector[slot][0] = (vector[slot][0] - dot(vector, spike)[0]) * self.reciprocals[slot];
        }
        gather(&mut change.combination, vector.iter().map(|value| value[0]));
        for index in (0..self.changes()).rev() {
            let [value] = vector[rows + index];
            if matters([value]) {
                subtract(vector, self.combinations.get(index), [-value]);
            }
        }
        for &slot in base.lower_row_slots.iter().rev() {
            let value = vector[slot as usize];
            if matters(value) {
                subtract(vector, base.lower_rows.get(slot as usize), value);
            }
        }
    }

    /// Vacates `slot` and adds one for the column that was last solved. `pivot` is the product of
    /// that column and the combination of rows that was last found.
    pub fn replace(&mut self, slot: usize, pivot: f64, change: &Change) {
        self.reciprocals[slot] = 0.0;
        self.reciprocals.push(1.0 / pivot);
        self.spikes.push(change.spike.iter().copied());
        self.combinations.push(change.combination.iter().copied());
    }

    /// One step of a solve with the upper triangle.
    #[inline(always)]
    fn substitute<'a, const N: usize>(
        &self,
        vector: &mut [[f64; N]],
        slot: usize,
        line: impl FnOnce() -> &'a [(u32, f64)],
    ) {
        if vector[slot].iter().fold(0, |bits, value| bits | value.to_bits()) != 0 {
            let value = vector[slot].map(|value| value * self.reciprocals[slot]);
            if matters(value) {
                vector[slot] = value;
                subtract(vector, line(), value);
            } else {
                vector[slot] = [0.0; N];
            }
        }
    }
}

#[inline(always)]
fn matters<const N: usize>(values: [f64; N]) -> bool {
    values.iter().map(|value| value.abs()).sum::<f64>() > NEGLIGIBLE
}

#[inline(always)]
fn subtract<const N: usize>(vector: &mut [[f64; N]], line: &[(u32, f64)], times: [f64; N]) {
    for &(slot, value) in line {
        let target = &mut vector[slot as usize];
        *target = std::array::from_fn(|lane| target[lane] - value * times[lane]);
    }
}

#[inline(always)]
fn dot<const N: usize>(vector: &[[f64; N]], line: &[(u32, f64)]) -> [f64; N] {
    let add = |sum: [f64; N], &(slot, value): &(u32, f64)| {
        let term = vector[slot as usize];
        std::array::from_fn(|lane| sum[lane] + value * term[lane])
    };
    // Two sums, so that each addition need not wait for the last.
    let (pairs, odd) = line.as_chunks::<2>();
    let (mut left, mut right) = (odd.iter().fold([0.0; N], add), [0.0; N]);
    for [first, second] in pairs {
        (left, right) = (add(left, first), add(right, second));
    }
    std::array::from_fn(|lane| left[lane] + right[lane])
}

/// Lists the values that matter with their places, without a branch that could be mispredicted.
#[inline(always)]
pub fn gather(list: &mut Vec<(u32, f64)>, values: impl ExactSizeIterator<Item = f64>) {
    list.resize(values.len(), (0, 0.0));
    let (slots, mut length) = (list.as_mut_slice(), 0);
    for (place, value) in values.enumerate() {
        slots[length] = (place as u32, value);
        length += usize::from(matters([value]));
    }
    list.truncate(length);
}
