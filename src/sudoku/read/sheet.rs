//! Finds the grids in a spreadsheet, where an empty row may be in a grid or between two.

use super::error::Doubt;
use super::output::Output;
use super::run::Placed;

/// Where some rows lie in their run.
pub(super) struct Place {
    /// No grid is above them.
    pub is_top: bool,
    /// They could be whole grids with nothing between.
    pub is_even: bool,
}

/// What the grids so far have shown of a spreadsheet.
#[derive(Default)]
pub(super) struct Sheet {
    /// The number of empty rows between two grids.
    spacing: Option<usize>,
}

impl Sheet {
    /// The row at which the first grid starts, if there is a whole one.
    pub fn next_start(
        &mut self,
        rows: &[Placed],
        size: usize,
        place: Place,
        output: &mut Output,
    ) -> Option<usize> {
        let filled = rows.iter().position(|placed| !placed.row.is_empty())?;
        let ends_at_gap = |&start: &usize| {
            start + size <= rows.len()
                && rows.get(start + size).is_none_or(|next| next.row.is_empty())
        };
        let starts: Vec<usize> =
            (filled.saturating_sub(size - 1)..=filled).filter(ends_at_gap).collect();
        let is_packed = self.spacing.map_or(starts.is_empty(), |spacing| spacing == 0);
        if is_packed && place.is_even {
            self.spacing = Some(0);
            return Some(0);
        }
        let usual = if place.is_top { 0 } else { self.spacing.unwrap_or(1) };
        let start = starts.iter().copied().min_by_key(|start| start.abs_diff(usual))?;
        let has_empty_edge = start < filled || rows[start + size - 1].row.is_empty();
        if has_empty_edge && (starts.len() > 1 || start != usual) {
            output.note(rows[start].line, Doubt::EmptyRow);
        }
        if !place.is_top {
            self.spacing = Some(start);
        }
        Some(start)
    }
}
