//! CSV and TSV files whose header names the columns.

use std::borrow::Cow;
use std::sync::Arc;

use super::columns::{Split, texts, unnamed};
use super::output::Output;
use super::record::Beside;
use super::roles::{Look, Name, Roles};
use super::row::{Row, is_rule};
use super::{Field, LONGEST_LINE, RecordError};
use crate::sudoku::Grid;

/// What a header and the row under it show of a table.
#[derive(Debug)]
pub(super) struct Layout {
    pub delimiter: u8,
    pub roles: Roles,
    names: Vec<String>,
}

impl Layout {
    /// The layout, if `header` is one and `row` lies under it.
    pub fn detect(header: &str, row: &str) -> Option<Self> {
        let is_shared =
            |&delimiter: &u8| [header, row].iter().all(|text| text.as_bytes().contains(&delimiter));
        b"\t;,|"
            .iter()
            .copied()
            .filter(is_shared)
            .find_map(|delimiter| Self::with(header, row, delimiter))
    }

    fn with(header: &str, row: &str, delimiter: u8) -> Option<Self> {
        let (mut names, values) = (texts(header, delimiter), texts(row, delimiter));
        let is_even = names.len() == values.len();
        while names.pop_if(|name| name.is_empty()).is_some() {}
        let look = |index: usize| values.get(index).map_or(Look::Other, |value| Look::of(value));
        let columns: Vec<_> =
            names.iter().enumerate().map(|(index, name)| (Name::of(name), look(index))).collect();
        let roles = Roles::assign(&columns)?;
        let (name, look) = columns[roles.puzzle];
        // A title may have commas too, and the row may belong to a spreadsheet's grid.
        let fits = if look.is_grid() {
            is_even || name == Name::Puzzle
        } else {
            let cells = Row::split(row);
            let is_prose =
                header.contains(", ") && !values.iter().any(|value| Look::of(value).is_grid());
            let is_grid_row = cells.fielded && cells.cells.len() >= 9 && cells.is_plausible();
            !(is_prose || is_grid_row || is_markup(row) || is_header(&values))
        };
        let name = |(index, name): (usize, Cow<str>)| {
            if name.is_empty() { unnamed(index + 1) } else { name.into_owned() }
        };
        let names: Vec<String> = names.into_iter().enumerate().map(name).collect();
        (fits && names.len() >= 2).then_some(Self { delimiter, roles, names })
    }

    /// The columns that are only text. Those missing from the row are empty.
    pub fn fields<'a>(&'a self, row: &'a str) -> Vec<Field<'a>> {
        let mut values = texts(row, self.delimiter);
        while values.pop_if(|value| value.is_empty()).is_some() {}
        values.resize(values.len().max(self.names.len()), "".into());
        let name = |index: usize| {
            self.names.get(index).map_or_else(|| unnamed(index + 1).into(), Cow::from)
        };
        let columns =
            values.into_iter().enumerate().filter(|&(index, _)| self.roles.is_text(index));
        columns.map(|(index, value)| (name(index), value)).collect()
    }

    pub fn solution(&self, row: &str) -> Option<Result<Grid, String>> {
        self.roles.solution(&texts(row, self.delimiter))
    }
}

/// Whether the line is a rule or a Markdown fence.
fn is_markup(text: &str) -> bool {
    let is_barred_rule = text.contains('|') && text.trim_matches(['|', '-', ' ']).is_empty();
    is_barred_rule || is_rule(text) || text.trim() == "```"
}

fn is_header(values: &[Cow<str>]) -> bool {
    values.len() >= 2
        && values.iter().any(|value| Name::of(value) == Name::Puzzle)
        && values.iter().all(|value| Look::of(value) == Look::Other)
}

/// Reads the rows of one table.
pub(super) struct Table {
    layout: Arc<Layout>,
    /// The first line and the text so far of a row with a line break in quotes.
    unclosed: Option<(u64, String)>,
}

impl Table {
    pub fn new(layout: Layout) -> Self {
        Self { layout: Arc::new(layout), unclosed: None }
    }

    /// The layout, unless a row is half read.
    pub fn between_rows(&self) -> Option<&Arc<Layout>> {
        self.unclosed.is_none().then_some(&self.layout)
    }

    /// Takes a line, unless it is the header of another table.
    pub fn take(&mut self, line: u64, text: &str, output: &mut Output) -> bool {
        let layout = Arc::clone(&self.layout);
        let Layout { delimiter, ref roles, .. } = *layout;
        let values = texts(text, delimiter);
        let has_puzzle = || values.get(roles.puzzle).is_some_and(|value| Look::of(value).is_grid());
        if let Some((_, row)) = &self.unclosed {
            // A quote that is never closed must not swallow the rows after it.
            let rest = format!("\"{text}");
            let mut field = Split::new(rest.as_bytes(), delimiter);
            let closes = field.next().is_some_and(|range| rest[1..range.end].ends_with('"'));
            if row.len() > LONGEST_LINE / 16 || (values.len() > 1 && has_puzzle() && !closes) {
                self.finish(output);
            }
        }
        if let Some((first, mut row)) = self.unclosed.take() {
            row.extend(["\n", text]);
            self.add(first, row, output);
        } else if is_header(&values) {
            return false;
        } else {
            let is_comment =
                text.trim_start().starts_with('#') && (roles.puzzle == 0 || !has_puzzle());

            if !is_comment && !is_markup(text) && values.iter().any(|value| !value.is_empty()) {
                self.add(line, text.into(), output);
            }
        }
        true
    }

    fn add(&mut self, line: u64, row: String, output: &mut Output) {
        let Layout { delimiter, roles, names } = &*self.layout;
        if Split::new(row.as_bytes(), *delimiter).is_unclosed() {
            self.unclosed = Some((line, row));
            return;
        }
        let values = texts(&row, *delimiter);
        let draft = match roles.draft(&values) {
            // With a column missing, the solution may have slid into the puzzle's place.
            Ok(draft)
                if draft.givens.is_full() && values.len() < names.len() && roles.puzzle > 0 =>
            {
                Err(format!("{} columns, expected {}", values.len(), names.len()))
            }
            draft => {
                draft.map_err(|(index, cause)| format!("column {:.40}: {cause}", names[index]))
            }
        };
        let draft = draft.map_err(|cause| RecordError::new(line, cause));
        output.push(line, draft, Beside::row(&self.layout, row));
    }

    pub fn finish(&mut self, output: &mut Output) {
        if let Some((line, row)) = self.unclosed.take() {
            let error = RecordError::new(line, "a quote is never closed");
            output.push(line, Err(error), Beside::row(&self.layout, row));
        }
    }
}
