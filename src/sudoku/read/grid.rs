//! Puts rows together into grids, across rules, gaps between bands and empty spreadsheet rows.

use std::mem;

use super::RecordError;
use super::draft::Draft;
use super::error::Doubt;
use super::held::Held;
use super::line::{read_row, solves};
use super::output::Output;
use super::row::{Row, counts_up};
use super::run::{self, Placed};
use super::sheet::{Place, Sheet};
use super::token::is_digits;
use crate::sudoku::Grid;

/// A longer run is cut into grids before its end is seen, which bounds the memory.
const LONGEST_RUN: usize = 2048;

/// What ends a run of rows.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Gap,
    EndOfInput,
    /// Nothing does, but it has reached [`LONGEST_RUN`].
    Length,
}

/// Reads the grids of one input.
#[derive(Default)]
pub(super) struct Grids {
    /// The rows since the last gap.
    run: Vec<Placed>,
    /// Earlier runs that were too short for a grid, and may be the bands of one.
    bands: Vec<Vec<Placed>>,
    pub held: Option<Held>,
    under_rule: bool,
    sheet: Sheet,
}

impl Grids {
    /// Whether no grid is half read.
    pub fn is_between_grids(&self) -> bool {
        self.run.is_empty() && self.bands.is_empty()
    }

    /// The number of cells that the next row should have.
    pub fn expected_width(&self) -> Option<usize> {
        let last = self.run.last().filter(|placed| placed.is_solid()).map(Placed::width);
        last.or_else(|| Some(self.held.as_ref()?.givens()?.size()))
    }

    pub fn add_row(&mut self, line: u64, row: Row, title: Option<String>, output: &mut Output) {
        let placed = Placed { row, line, under_rule: mem::take(&mut self.under_rule), title };
        let differs = self.run.last().is_some_and(|last| last.width() != placed.width());
        if (placed.title.is_some() || (differs && placed.is_solid())) && self.is_whole(output) {
            self.close_run(Stop::Gap, output);
        }
        self.run.push(placed);
        if self.run.len() >= LONGEST_RUN {
            self.close_run(Stop::Length, output);
        }
    }

    pub fn add_rule(&mut self, output: &mut Output) {
        // One frame ends and the next begins.
        if mem::replace(&mut self.under_rule, true) {
            self.close_run(Stop::Gap, output);
        }
    }

    /// Takes a blank line or a comment.
    pub fn add_gap(&mut self, output: &mut Output) {
        self.close_run(Stop::Gap, output);
    }

    /// Ends the rows, as a title does. The last grid still waits for a map or cages.
    pub fn end_rows(&mut self, output: &mut Output) {
        self.close_run(Stop::Gap, output);
        self.drop_bands(self.bands.len(), output);
        self.under_rule = false;
    }

    pub fn add_title(&mut self, line: u64, text: &str, output: &mut Output) {
        self.drop_bands(self.bands.len(), output);
        output.set_title(line, text, self.held.is_none());
    }

    /// Adds a line of cages to the last grid.
    pub fn add_cages(&mut self, line: u64, text: &str, output: &mut Output) {
        self.end_rows(output);
        let held = self.held.get_or_insert_with(|| Held::for_cages(line, output));
        output.title = None;
        held.add_cages(line, text);
        if held.is_covered() {
            self.release(output);
        }
    }

    /// Gives up everything, because a puzzle in another form follows.
    pub fn flush(&mut self, output: &mut Output) {
        self.end_rows(output);
        self.release(output);
    }

    pub fn finish(&mut self, output: &mut Output) {
        self.close_run(Stop::EndOfInput, output);
        self.flush(output);
    }

    /// Gives up what is finished, because the writer has stopped and may be waiting for an answer.
    pub fn pause(&mut self, output: &mut Output) {
        let has_labels = |first: &Placed| counts_up(first.row.cells.iter().copied());
        if self.run.iter().any(Placed::is_solid)
            && self.is_whole(output)
            && !has_labels(&self.run[0])
        {
            self.close_run(Stop::Gap, output);
        }
        let is_settled = self.is_between_grids() && output.title.is_none();
        if is_settled && self.held.as_ref().is_some_and(|held| !held.expects_more()) {
            self.release(output);
        }
    }

    pub fn release(&mut self, output: &mut Output) {
        if let Some(held) = self.held.take() {
            held.release(output);
        }
    }

    /// Whether the run ends exactly where a grid does, beyond doubt.
    fn is_whole(&self, output: &Output) -> bool {
        let (width, blanks) = (run::width(&self.run), run::blanks(&self.run));
        let is_title = |placed: &&Placed| {
            placed.title.is_some() && (placed.width() != width || !placed.row.is_plausible())
        };
        let rows = &self.run[self.run.iter().take(1).filter(is_title).count()..];
        let is_doubtful = |placed: &Placed| match placed.is_solid() {
            true => placed.width() != width,
            false => placed.row.is_empty() || run::is_doubtful(placed, &blanks, width),
        };
        let (size, solid) = (run::size(rows), rows.iter().filter(|row| row.is_solid()).count());
        let earlier: usize = self.bands.iter().map(Vec::len).sum();
        let is_even = solid.is_multiple_of(size) || earlier + solid == size;
        self.is_small_lines(rows, output)
            || (is_even && (solid > 0 || width == 0) && !rows.iter().any(is_doubtful))
    }

    fn is_small_lines(&self, rows: &[Placed], output: &Output) -> bool {
        run::is_small_lines(rows, output) && !self.continues(run::width(rows))
    }

    /// Whether rows of this width could be the next band of a grid.
    fn continues(&self, width: usize) -> bool {
        self.bands.last().is_some_and(|band| run::width(band) == width)
    }

    fn close_run(&mut self, stop: Stop, output: &mut Output) {
        if self.run.is_empty() {
            return;
        }
        let mut rows = mem::take(&mut self.run);
        run::drop_rules(&mut rows, stop != Stop::Length, output);
        run::drop_labels(&mut rows, output);
        self.drop_titles(&mut rows, stop, output);
        if rows.is_empty() {
            return;
        }
        let size = run::size(&rows);
        if self.is_small_lines(&rows, output) {
            self.drop_bands(self.bands.len(), output);
            self.add_small_lines(&rows, output);
        } else if rows.len() < size {
            self.add_band(rows, size, output);
        } else {
            self.drop_bands(self.bands.len(), output);
            let used = self.cut(&rows, size, stop, output);
            self.run = rows.split_off(used);
        }
    }

    /// Takes off the top of a run what only looked like a row.
    fn drop_titles(&mut self, rows: &mut Vec<Placed>, stop: Stop, output: &mut Output) {
        // Digits at the very end are more likely the stump of a puzzle than the title of none.
        if let ([last], Stop::EndOfInput) = (&mut rows[..], stop) {
            last.title.take_if(|title| is_digits(title));
        }
        let width = run::width(rows);
        let mut titles = 0;
        while let Some(Placed { title: Some(title), line, row, .. }) = rows.get(titles) {
            let left = rows.len() - titles;
            if row.cells.len() == width && width >= 4 && (left < width || left % width != 1) {
                break;
            }
            self.add_title(*line, title, output);
            titles += 1;
        }
        rows.drain(..titles);
    }

    fn add_small_lines(&mut self, rows: &[Placed], output: &mut Output) {
        if rows.len().is_multiple_of(16)
            && rows.len() < LONGEST_RUN
            && output.options.size.is_none()
        {
            output.note(rows[0].line, Doubt::SixteenLines);
        }
        for Placed { row, line, .. } in rows {
            self.hold(*line, read_row(row).map_err(|cause| RecordError::new(*line, cause)), output);
        }
        self.release(output);
    }

    fn add_band(&mut self, mut band: Vec<Placed>, size: usize, output: &mut Output) {
        if self.bands.last().is_some_and(|last| run::size(last) != size) {
            self.drop_bands(self.bands.len(), output);
        }
        band[0].under_rule = true;
        self.bands.push(band);
        let lengths = self.bands.iter().map(Vec::len).collect::<Vec<_>>();
        let rows_in = |bands: &[usize]| bands.iter().sum::<usize>();
        if let Some(strays) = (0..lengths.len()).find(|&at| rows_in(&lengths[at..]) == size) {
            self.drop_bands(strays, output);
            let rows: Vec<Placed> = self.bands.drain(..).flatten().collect();
            self.add_grid(&rows, output);
        } else if rows_in(&lengths) > size {
            // The damaged grid is the one whose number of rows is nearest to right.
            let distance = |&count: &usize| rows_in(&lengths[..count]).abs_diff(size);
            self.drop_bands((1..=lengths.len()).min_by_key(distance).unwrap_or(1), output);
        }
    }

    /// Gives up the first `count` bands, as a few titles or one damaged grid.
    fn drop_bands(&mut self, count: usize, output: &mut Output) {
        let rows: Vec<Placed> = self.bands.drain(..count).flatten().collect();
        if rows.len() > 3 || rows.iter().any(|placed| placed.title.is_none()) {
            return self.add_damaged(&rows, run::size(&rows), output);
        }
        for Placed { line, title, .. } in rows {
            output.set_title(line, &title.unwrap_or_default(), self.held.is_none());
        }
    }

    /// Cuts a run into grids, and returns the number of rows used.
    fn cut(&mut self, rows: &[Placed], size: usize, stop: Stop, output: &mut Output) -> usize {
        let is_open = stop == Stop::Length;
        let has_empty_rows = rows.iter().any(|placed| placed.row.is_empty());
        let mut rest = rows;
        while rest.len() > if is_open { LONGEST_RUN / 8 } else { 0 } {
            let Some(filled) = rest.iter().position(|placed| !placed.row.is_empty()) else {
                return rows.len();
            };
            let is_even = is_open || rest.len().is_multiple_of(size);
            let start = if !Grid::SIZES.contains(&size) {
                None
            } else if has_empty_rows {
                let place = Place { is_top: rest.len() == rows.len(), is_even };
                self.sheet.next_start(rest, size, place, output)
            } else {
                is_even.then_some(0)
            };
            if let Some(start) = start {
                self.add_grid(&rest[start..start + size], output);
                rest = &rest[start + size..];
            } else {
                let is_gap = |&at: &usize| rest[at].row.is_empty();
                let end = (filled + size.saturating_sub(2).max(1)..rest.len())
                    .find(is_gap)
                    .unwrap_or(rest.len());
                self.add_damaged(&rest[filled..end], size, output);
                rest = &rest[end..];
            }
        }
        rows.len() - rest.len()
    }

    fn add_grid(&mut self, rows: &[Placed], output: &mut Output) {
        let cells = run::cells(rows);
        if let (Ok(cells), Some(held)) = (&cells, &mut self.held)
            && held.take_map(cells, output.is_regions_next())
        {
            output.title = None;
            return;
        }
        self.add_draft(rows, cells.and_then(|cells| run::draft(rows, &cells)), output);
    }

    fn add_damaged(&mut self, rows: &[Placed], size: usize, output: &mut Output) {
        self.add_draft(rows, Err(run::miscounted(rows, size)), output);
    }

    fn add_draft(
        &mut self,
        rows: &[Placed],
        draft: Result<Draft, RecordError>,
        output: &mut Output,
    ) {
        let is_lettered =
            |placed: &Placed| placed.row.cells.iter().all(|cell| cell.letter().is_some());
        match (draft, &mut self.held) {
            // Without its map, the grid above would pass for another puzzle.
            (Err(error), Some(held))
                if rows.iter().all(is_lettered) && held.lacks_map(run::width(rows)) =>
            {
                held.spoil(RecordError::new(
                    error.line(),
                    format!("in the map: {}", error.cause()),
                ));
            }
            (draft, _) => self.hold(rows[0].line, draft, output),
        }
    }

    /// Adds a grid, which then waits for any map or cages.
    pub fn hold(&mut self, line: u64, draft: Result<Draft, RecordError>, output: &mut Output) {
        if let (Ok(draft), Some(before)) = (&draft, self.held.as_ref().and_then(Held::givens))
            && !before.is_full()
            && solves(&draft.givens, before)
        {
            output.note(line, Doubt::Solves(output.count + 1));
        }
        self.release(output);
        self.held = Some(Held::new(line, draft, output));
    }
}
