//! Which columns of a program are fixed, and what follows from that row by row.

use super::program::{Program, Range};
use crate::cover::tally::Work;

/// No solution has the values that were fixed.
#[derive(Debug)]
pub struct Conflict;

#[derive(Clone)]
pub struct Domain {
    values: Vec<Option<bool>>,
    /// The sums that each row can still reach.
    reaches: Vec<Range>,
    free_count: usize,
    /// Rows that may force a column.
    pending: Vec<u32>,
    is_pending: Vec<bool>,
    /// The columns fixed since this was last emptied.
    pub fixed: Vec<u32>,
}

impl Domain {
    /// Every column is free, and every row is yet to be looked at.
    pub fn new(program: &Program) -> Self {
        Self {
            values: vec![None; program.column_count()],
            reaches: program.reaches.clone(),
            free_count: program.column_count(),
            pending: (0..program.row_count() as u32).collect(),
            is_pending: vec![true; program.row_count()],
            fixed: Vec::new(),
        }
    }

    #[inline]
    pub fn is_free(&self, column: u32) -> bool {
        self.values[column as usize].is_none()
    }

    #[inline]
    pub fn is_taken(&self, column: u32) -> bool {
        self.values[column as usize] == Some(true)
    }

    pub fn free_count(&self) -> usize {
        self.free_count
    }

    pub fn free(&self) -> impl Iterator<Item = u32> {
        (0..self.values.len() as u32).filter(|&column| self.is_free(column))
    }

    pub fn taken(&self) -> impl Iterator<Item = u32> {
        (0..self.values.len() as u32).filter(|&column| self.is_taken(column))
    }

    pub fn reach(&self, row: usize) -> Range {
        self.reaches[row]
    }

    /// Fixes a column that is free. What follows waits for [`propagate`](Self::propagate).
    pub fn fix(&mut self, program: &Program, column: u32, taken: bool) {
        debug_assert!(self.is_free(column));
        self.values[column as usize] = Some(taken);
        self.free_count -= 1;
        self.fixed.push(column);
        for &(row, value) in program.columns.get(column as usize) {
            let (reach, range) = (&mut self.reaches[row as usize], program.ranges[row as usize]);
            let room = if (value > 0) == taken {
                reach.lower += i64::from(value.abs());
                range.upper - reach.lower
            } else {
                reach.upper -= i64::from(value.abs());
                reach.upper - range.lower
            };
            if room < program.largest[row as usize].into()
                && !std::mem::replace(&mut self.is_pending[row as usize], true)
            {
                self.pending.push(row);
            }
        }
    }

    /// Fixes every column that a row leaves no choice about.
    pub fn propagate(&mut self, program: &Program, work: &mut Work) -> Result<(), Conflict> {
        while let Some(row) = self.pending.pop() {
            let row = row as usize;
            let (reach, range) = (self.reaches[row], program.ranges[row]);
            let (can_rise, can_fall) = (range.upper - reach.lower, reach.upper - range.lower);
            self.is_pending[row] = false;
            if can_rise.min(can_fall) < 0 {
                return Err(Conflict);
            } else if can_rise.min(can_fall) >= program.largest[row].into() || reach.is_single() {
                continue;
            }
            for &(column, value) in program.rows.get(row) {
                let size = i64::from(value.abs());
                if self.is_free(column) && size > can_rise.min(can_fall) {
                    self.fix(program, column, (size > can_rise) == (value < 0));
                }
            }
            *work += program.rows.get(row).len() as Work / 2;
        }
        *work += (self.fixed.len() * program.columns.total() / self.values.len().max(1)) as Work;
        Ok(())
    }
}
