//! Stacks rows into grids, across rules, gaps between bands and empty spreadsheet rows.

use std::mem;

use super::compose::Composer;
use super::run::{self, Placed};
use crate::sudoku::Grid;
use crate::sudoku::read::error::Doubt;
use crate::sudoku::read::notation::{Row, is_digits, read_row};
use crate::sudoku::read::output::Output;

/// A longer run is cut into grids before its end is seen, which bounds the memory.
const LONGEST_RUN: usize = 2048;

/// The rows that are not yet a grid.
#[derive(Default)]
pub struct Stack {
    /// The rows since the last gap.
    run: Vec<Placed>,
    /// Earlier runs that were too short for a grid, and may be the bands of one.
    bands: Vec<Placed>,
    under_rule: bool,
    /// The number of empty spreadsheet rows between two grids so far.
    spacing: Option<usize>,
    /// Where whole grids and titles go.
    pub composer: Composer,
}

impl Stack {
    pub fn is_empty(&self) -> bool {
        self.run.is_empty() && self.bands.is_empty()
    }

    /// Adds a row. `title` is its text, if it could be a title instead.
    pub fn add_row(&mut self, line: u64, row: Row, title: Option<String>, output: &mut Output) {
        let placed = Placed { row, line, under_rule: mem::take(&mut self.under_rule), title };
        let last = self.run.last().or(self.bands.last());
        let differs =
            last.is_some_and(|last| last.width() != placed.width()) && placed.row.is_solid();
        let is_word = |placed: &Placed| !placed.row.is_plausible();
        let follows_title = self.run.len() + self.bands.len() == 1
            && last.is_some_and(|last| {
                last.title.is_some() && (differs || is_word(last) && !is_word(&placed))
            });
        if follows_title || (differs && placed.title.is_some() && is_word(&placed)) {
            self.end(output);
        } else if (differs || placed.title.is_some()) && run::is_whole(&self.run, self.bands.len())
        {
            self.add_gap(output);
        }
        self.run.push(placed);
        if self.run.len() >= LONGEST_RUN {
            self.close_run(true, output);
        }
    }

    pub fn add_rule(&mut self, output: &mut Output) {
        // One frame ends and the next begins.
        if mem::replace(&mut self.under_rule, true) {
            self.add_gap(output);
        }
    }

    /// Takes a blank line or a comment.
    pub fn add_gap(&mut self, output: &mut Output) {
        if !self.run.is_empty() {
            self.close_run(false, output);
        }
    }

    /// Ends the rows, because something else follows.
    pub fn end(&mut self, output: &mut Output) {
        self.add_gap(output);
        self.close_bands(output);
        self.under_rule = false;
    }

    pub fn finish(&mut self, output: &mut Output) {
        // Digits at the very end are more likely the stump of a puzzle than the title of none.
        if let [last] = &mut self.run[..] {
            last.title.take_if(|title| is_digits(title));
        }
        self.end(output);
        self.composer.finish(output);
    }

    /// Takes the run. If it `is_open`, more rows follow, and the last ones are kept for them.
    fn close_run(&mut self, is_open: bool, output: &mut Output) {
        let mut rows = mem::take(&mut self.run);
        run::drop_rules(&mut rows, !is_open, output);
        run::drop_labels(&mut rows, output);
        if rows.is_empty() {
            return;
        }
        let size = run::size(&rows);
        if self.bands.is_empty()
            && output.options.rows().is_none()
            && rows.iter().all(|placed| placed.row.is_4x4())
        {
            for Placed { row, line, .. } in rows {
                self.composer.add_line(line, read_row(&row), "", output);
            }
        } else if rows.len() < size {
            self.add_band(rows, size, output);
        } else {
            self.close_bands(output);
            // What is one row too long, and could have a title on top, has one.
            if let (Some(title), 1) = (&rows[0].title, rows.len() % size.max(1)) {
                self.composer.add_title(rows[0].line, title, output);
                rows.remove(0);
            }
            let used = self.cut(&rows, size, is_open, output);
            self.run = rows.split_off(used);
        }
    }

    fn add_band(&mut self, mut band: Vec<Placed>, size: usize, output: &mut Output) {
        // If the rows are too many, the damaged grid is the one whose number is nearest to right.
        let (before, after) = (self.bands.len(), self.bands.len() + band.len());
        if before > 0
            && (run::size(&self.bands) != size || after.abs_diff(size) > before.abs_diff(size))
        {
            self.close_bands(output);
        }
        band[0].under_rule = true;
        self.bands.append(&mut band);
        if self.bands.len() >= size {
            self.close_bands(output);
        }
    }

    /// Takes the bands as a grid, whole or damaged, or as a few titles.
    fn close_bands(&mut self, output: &mut Output) {
        let rows = mem::take(&mut self.bands);
        if !rows.is_empty() {
            self.add_rows(&rows, run::size(&rows), output);
        }
    }

    fn add_rows(&mut self, rows: &[Placed], size: usize, output: &mut Output) {
        if rows.len() < 4 && rows.iter().all(|placed| placed.title.is_some()) {
            for Placed { line, title, .. } in rows {
                self.composer.add_title(*line, title.as_deref().unwrap_or_default(), output);
            }
            return;
        }
        let (draft, cells) = match run::cells(rows, size) {
            Ok(cells) => (run::draft(rows, &cells), cells),
            Err(error) => (Err(error), rows[0].row.cells.clone()),
        };
        self.composer.add_grid(rows[0].line, &cells, draft, output);
    }

    /// Cuts a run into grids, and returns the number of rows used.
    fn cut(&mut self, rows: &[Placed], size: usize, is_open: bool, output: &mut Output) -> usize {
        let is_gap = |placed: &Placed| placed.row.is_empty();
        let (has_gaps, mut rest) = (rows.iter().any(is_gap), rows);
        while rest.len() > if is_open { LONGEST_RUN / 8 } else { 0 } {
            let Some(filled) = rest.iter().position(|placed| !is_gap(placed)) else {
                return rows.len();
            };
            let is_top = rest.len() == rows.len();
            let is_even = is_open || rest.len().is_multiple_of(size);
            let start = match has_gaps {
                _ if !Grid::SIZES.contains(&size) => None,
                true => self.start_in_sheet(rest, filled, size, is_top, is_even, output),
                false => is_even.then_some(0),
            };
            let next_gap =
                (filled + size.saturating_sub(2).max(1)..rest.len()).find(|&at| is_gap(&rest[at]));
            let grid =
                start.map_or(filled..next_gap.unwrap_or(rest.len()), |start| start..start + size);
            self.add_rows(&rest[grid.clone()], size, output);
            rest = &rest[grid.end..];
        }
        rows.len() - rest.len()
    }

    /// The row at which a spreadsheet's next grid starts, given its first `filled` row. An empty
    /// row may be in a grid or between two, so grids are taken to be evenly spaced from the top.
    fn start_in_sheet(
        &mut self,
        rows: &[Placed],
        filled: usize,
        size: usize,
        is_top: bool,
        is_even: bool,
        output: &mut Output,
    ) -> Option<usize> {
        let ends_at_gap = |&start: &usize| {
            start + size <= rows.len()
                && rows.get(start + size).is_none_or(|next| next.row.is_empty())
        };
        let starts: Vec<usize> =
            (filled.saturating_sub(size - 1)..=filled).filter(ends_at_gap).collect();
        if is_even && self.spacing.map_or(starts.is_empty(), |spacing| spacing == 0) {
            return Some(*self.spacing.insert(0));
        }
        let usual = if is_top { 0 } else { self.spacing.unwrap_or(1) };
        let start = starts.iter().copied().min_by_key(|start| start.abs_diff(usual))?;
        let has_empty_edge = start < filled || rows[start + size - 1].row.is_empty();
        if has_empty_edge && (starts.len() > 1 || start != usual) {
            output.note(rows[start].line, Doubt::EmptyRow);
        }
        self.spacing = if is_top { self.spacing } else { Some(start) };
        Some(start)
    }
}
