//! Decides what each line of text is, and hands it to the reader of that family.

use std::borrow::Cow;
use std::mem;
use std::sync::Arc;

use super::draft::Draft;
use super::grid::Grids;
use super::line::{Parts, read_row};
use super::output::Output;
use super::record::Beside;
use super::row::{Row, WIDEST, counts_up, is_rule};
use super::table::{Layout, Table};
use super::token::is_digits;
use super::variant::{self, Stated};
use super::{Field, RecordError, quick};
use crate::sudoku::Grid;

/// The part of an `.sdk` file that is being read.
#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    None,
    Puzzle,
    /// The player's progress, which is no puzzle of its own.
    Saved,
}

/// Reads everything but JSON, a line at a time.
#[derive(Default)]
pub(super) struct Text {
    grids: Grids,
    table: Option<Table>,
    section: Section,
    /// The blank of the last one-line puzzle.
    pub blank: Option<u8>,
}

impl Text {
    /// Whether the next line can be read without regard to those before, and if so in what table.
    pub fn at_rest(&self, output: &Output) -> Option<Option<&Arc<Layout>>> {
        match &self.table {
            Some(table) => table.between_rows().filter(|layout| layout.roles.is_plain()).map(Some),
            None => (self.grids.is_between_grids()
                && self.grids.held.is_none()
                && self.section != Section::Saved
                && output.title.is_none()
                && output.stated == Stated::default())
            .then_some(None),
        }
    }

    /// Takes nine plain rows at once if `text` starts with them, and returns their length.
    pub fn take_nine_rows(&mut self, line: u64, text: &[u8], output: &mut Output) -> Option<usize> {
        let is_ready =
            self.table.is_none() && self.section != Section::Saved && self.grids.is_between_grids();
        let (givens, length) =
            quick::nine_rows(text).filter(|_| is_ready && !output.is_regions_next())?;
        self.grids.hold(line, Ok(Draft::new(givens)), output);
        Some(length)
    }

    pub fn is_table(&self) -> bool {
        self.table.is_some()
    }

    pub fn take(&mut self, line: u64, text: &str, output: &mut Output) {
        if self.take_table_row(line, text, output) || self.take_section(text, output) {
            return;
        }
        let text = &*tidy(text);
        if let Some(stated) = named_rules(text) {
            self.grids.flush(output);
            output.stated = stated;
        } else if is_comment(text) || (text.trim().is_empty() && text.matches('\t').count() < 3) {
            self.grids.add_gap(output);
        } else if variant::starts_cages(text) {
            self.grids.add_cages(line, text, output);
        } else if let Some(sums) = variant::sums(text) {
            self.take_sums(line, text, sums, output);
        } else if is_rule(text) {
            self.grids.add_rule(output);
        } else if let Some(draft) = variant::program_line(text) {
            self.push(line, draft, Vec::new(), None, output);
        } else if let Some(parts) = Parts::find(text).filter(|parts| !parts.could_be_row()) {
            self.blank = parts.blank().or(self.blank);
            self.push(line, parts.draft(), parts.fields(), parts.solution(), output);
        } else {
            self.take_row_or_title(line, text, output);
        }
    }

    fn take_table_row(&mut self, line: u64, text: &str, output: &mut Output) -> bool {
        if let Some(layout) = output.title.as_ref().and_then(|header| Layout::detect(header, text))
        {
            output.title = None;
            self.grids.flush(output);
            self.table = Some(Table::new(layout));
        }
        self.table.take_if(|table| !table.take(line, text, output));
        self.table.is_some()
    }

    fn take_section(&mut self, text: &str, output: &mut Output) -> bool {
        let name = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let name = name.filter(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()));
        self.section = match name.map(str::to_ascii_lowercase).as_deref() {
            Some("puzzle") => Section::Puzzle,
            Some("state" | "pencilmarks" | "colours" | "colors") => Section::Saved,
            _ => return self.section == Section::Saved,
        };
        self.grids.flush(output);
        true
    }

    fn take_sums(&mut self, line: u64, text: &str, sums: Vec<(u32, u16)>, output: &mut Output) {
        self.grids.end_rows(output);
        if self.grids.held.as_mut().is_some_and(|held| held.take_sums(&sums)) {
            return;
        }
        // A few labels with numbers may be a title; many are not.
        if sums.len() < 9 || self.grids.held.is_none() {
            self.grids.add_title(line, text, output);
        } else {
            let cause = "sums of cages, but no map above has these labels";
            self.push(line, Err(cause.into()), Vec::new(), None, output);
        }
    }

    fn take_row_or_title(&mut self, line: u64, text: &str, output: &mut Output) {
        let (code, comment) = text.split_once(" #").unwrap_or((text, ""));
        let row = Row::split(code);
        let (is_plausible, could_be_title) = (row.is_plausible(), row.could_be_title(code));
        let is_wide = row.cells.len() > WIDEST;
        // Any word of the right length may be a row of a map, or a damaged row.
        let fits =
            !row.ragged && !row.fielded && Some(row.cells.len()) == self.grids.expected_width();
        if row.cells.is_empty() || (is_wide && (row.filler().is_some() || row.is_empty())) {
            self.grids.add_rule(output);
        } else if !is_wide && (is_plausible || fits) {
            let title = (could_be_title || !is_plausible).then(|| text.to_owned());
            self.grids.add_row(line, row, title, output);
        } else if is_plausible && !could_be_title && !counts_up(row.cells.iter().copied()) {
            let comment = Some(comment.trim().to_owned()).filter(|comment| !comment.is_empty());
            let fields = comment.map(|comment| ("comment".into(), comment.into()));
            self.push(line, read_row(&row), fields.into_iter().collect(), None, output);
        } else {
            self.grids.end_rows(output);
            self.grids.add_title(line, text, output);
        }
    }

    /// Adds a puzzle that has a line to itself.
    fn push(
        &mut self,
        line: u64,
        draft: Result<Draft, String>,
        mut fields: Vec<Field<'static>>,
        solution: Option<Result<Grid, String>>,
        output: &mut Output,
    ) {
        self.grids.flush(output);
        // Above the first of many lines stands the title of the file, not of the puzzle.
        fields.splice(..0, output.take_title().filter(|_| output.count > 0));
        let stated = mem::take(&mut output.stated);
        let draft =
            draft.map(
                |draft| if stated == Stated::default() { draft } else { Draft { stated, ..draft } },
            );
        let draft = draft.map_err(|cause| RecordError::new(line, cause));
        output.push(line, draft, Beside::parsed(fields, solution));
    }

    /// Gives up everything, because JSON follows.
    pub fn flush(&mut self, output: &mut Output) {
        self.grids.flush(output);
    }

    pub fn pause(&mut self, output: &mut Output) {
        self.grids.pause(output);
    }

    pub fn finish(&mut self, output: &mut Output) {
        if let Some(table) = &mut self.table {
            table.finish(output);
        }
        self.grids.finish(output);
    }
}

/// The rules that a line such as `Rules: diagonal` gives the next puzzle, even in a comment.
fn named_rules(text: &str) -> Option<Stated> {
    let (name, words) = text.split_once(':')?;
    let is_rules = name.trim_matches(['#', ' ']).eq_ignore_ascii_case("rules");
    is_rules.then(|| Stated::default().with_words(words).ok())?
}

/// `#12` before a puzzle is its number, and `#` among 81 digits is meant for a blank.
fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = (1..=8).contains(&(rest.len() - after.len()))
        && after.starts_with([' ', '\t', ',', ';', ':']);
    let is_blank = text.len() == 81
        && !after.is_empty()
        && rest.contains('#')
        && is_digits(&text.replace('#', ""));
    !(is_blank || (is_numbered && Parts::find(after).is_some()))
}

/// Undoes what word processors, input methods and joined files do to cells.
fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut tidied = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{feff}' | '\u{200b}' => {}
            '…' => tidied.push_str("..."),
            '\u{a0}' => tidied.push(' '),
            '！'..='～' => tidied.extend(char::from_u32(u32::from(character) - 0xfee0)),
            _ => tidied.push(character),
        }
    }
    tidied.into()
}
