//! Makes every row of a CSV or TSV table a record or an error.

use std::sync::Arc;

use crate::sudoku::read::error::{Doubt, Error, RecordError};
use crate::sudoku::read::notation::{
    Columns, Dialect, LONGEST_GRID, Look, Role, Stated, is_missing, is_rule,
};
use crate::sudoku::read::output::{Output, Parser};
use crate::sudoku::read::quick::Quick;
use crate::sudoku::read::record::Stored;
use crate::sudoku::read::source::{Source, lossy};

/// Reads the rows of one table.
pub struct Table {
    pub columns: Arc<Columns>,
    /// The header as it is written. Files that were joined repeat it.
    pub header: String,
    pub quick: Option<Quick>,
}

impl Parser for Table {
    fn step(&mut self, source: &mut Source, output: &mut Output) -> Result<bool, Error> {
        if self.quick.as_mut().is_some_and(|quick| quick.read(source, Some(&self.columns), output))
        {
            return Ok(true);
        }
        let Some((row, length)) = row_at(source, 0, &self.columns.dialect)? else {
            return Ok(false);
        };
        if let Some(stated) = Stated::of_line(&row).filter(|_| !Look::of(&row).is_grid()) {
            output.announced.add(stated);
        } else if self.is_row(&row) {
            let draft = match self.columns.dialect.is_unclosed(&row) {
                true => Err("a quote is never closed".into()),
                false => self.columns.draft(&row),
            };
            let record = output.push(source.line, draft.map_err(RecordError::at(source.line)));
            record.keep(row, Some(&self.columns), Stored::Unknown);
        } else if row.starts_with([',', ';', '\t']) && row != self.header {
            output.note(source.line, Doubt::NoValues);
        }
        source.consume(length);
        Ok(true)
    }
}

impl Table {
    fn is_row(&self, text: &str) -> bool {
        let Columns { dialect, roles, .. } = &*self.columns;
        if is_filler(text, dialect.delimiter) || text.trim_start_matches('\u{feff}') == self.header
        {
            return false;
        } else if !text.trim_start().starts_with('#') && !text.starts_with("//") {
            return true;
        }
        // An id may start as a comment does, and so does Excel's `#N/A`.
        let values = dialect.values(text);
        match roles.iter().position(|&role| role == Role::Puzzle) {
            None | Some(0) => is_missing(&values[0]),
            Some(puzzle) => {
                (values.len() == roles.len()
                    && (!values[0].contains(' ') || is_missing(&values[puzzle])))
                    || values.get(puzzle).is_some_and(|value| Look::of(value).is_grid())
            }
        }
    }
}

/// Whether a line has no values: it is empty, a rule or a Markdown fence.
pub fn is_filler(text: &str, delimiter: u8) -> bool {
    let is_void = |c: char| {
        c.is_whitespace() || c == char::from(delimiter) || (delimiter == b'|' && c == '-')
    };
    text.chars().all(is_void) || (is_rule(text) && !text.contains("..")) || text.starts_with("```")
}

/// The row that starts `offset` bytes on, and its length, if all of it has arrived.
pub fn row_at(
    source: &Source,
    offset: usize,
    dialect: &Dialect,
) -> Result<Option<(String, usize)>, Error> {
    let Some(first) = source.line_at(offset)? else { return Ok(None) };
    let mut row = lossy(first).into_owned();
    let (mut length, mut is_open) = (first.len() + 1, dialect.is_unclosed(&row));
    while is_open {
        match source.line_at(offset + length)?.map(|next| (lossy(next), next.len() + 1)) {
            None if !source.has_ended() => return Ok(None),
            Some((next, more)) if length < LONGEST_GRID && !is_next_row(&next, dialect) => {
                is_open = dialect.is_unclosed(&format!("\"{next}"));
                row.extend(["\n", &next]);
                length += more;
            }
            _ => return Ok(Some((lossy(first).into_owned(), first.len() + 1))),
        }
    }
    Ok(Some((row, length)))
}

/// Whether a line under an open quote is a row of its own, which the quote must not swallow.
fn is_next_row(text: &str, dialect: &Dialect) -> bool {
    let closes = text.split(char::from(dialect.delimiter)).any(|value| value.ends_with('"'));
    let has_grid = |value: &str| matches!(Look::of(value), Look::Puzzle(81) | Look::Full(81));
    let values = dialect.values(text);
    !closes && values.len() > 1 && values.iter().any(|value| has_grid(value))
}
