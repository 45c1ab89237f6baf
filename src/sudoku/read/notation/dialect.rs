//! Cuts a row of a table into its values.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// The name and text of something stored beside a puzzle. The text is as the input has it, so
/// it must be escaped for a terminal, a page or a spreadsheet.
pub type Field<'a> = (Cow<'a, str>, Cow<'a, str>);

/// Parts values that were never CSV, and so are neither quoted nor padded.
pub const VERBATIM: u8 = 0x1f;

thread_local! {
    /// The last delimiter and its reader, which is slow to build and does not survive a clone.
    static READER: RefCell<(u8, Reader)> = RefCell::new((b',', Reader::new()));
}

/// How the rows of one table are written.
#[derive(Clone, Debug)]
pub struct Dialect {
    pub delimiter: u8,
    /// Runs of columns, from the last to the first, that each hold one cell of a grid.
    pub cells: Vec<Range<usize>>,
}

impl Dialect {
    pub const fn new(delimiter: u8) -> Self {
        Self { delimiter, cells: Vec::new() }
    }

    /// The values of a row, with each run of cells as one.
    pub fn values<'a>(&self, row: &'a str) -> Vec<Cow<'a, str>> {
        let plain = row.split(char::from(self.delimiter));
        let mut values: Vec<Cow<str>> = match self.delimiter {
            VERBATIM => plain.map(Cow::from).collect(),
            b' ' => row.split_whitespace().map(Cow::from).collect(),
            _ if !row.contains('"') => plain.map(|value| unguarded(value.trim()).into()).collect(),
            _ => self.unquote(row).0,
        };
        for run in &self.cells {
            let run = run.start.min(values.len())..run.end.min(values.len());
            values.splice(run.clone(), [values[run].join(",").into()]);
        }
        values
    }

    /// Whether the row ends inside quotes, and so goes on in the next line.
    pub fn is_unclosed(&self, row: &str) -> bool {
        row.contains('"') && !self.unquote(row).1
    }

    /// The values, and whether the last one is closed.
    fn unquote(&self, row: &str) -> (Vec<Cow<'static, str>>, bool) {
        READER.with_borrow_mut(|(delimiter, reader)| {
            if std::mem::replace(delimiter, self.delimiter) != self.delimiter {
                *reader = ReaderBuilder::new().delimiter(self.delimiter).build();
            }
            reader.reset();
            let row = format!("{row}\n");
            let (mut rest, mut value) = (row.as_str(), vec![0; row.len()]);
            let mut values = Vec::new();
            loop {
                // People put a space after a comma, even before a quote.
                rest = rest.trim_start_matches(' ');
                let (result, read, length) = reader.read_field(rest.as_bytes(), &mut value);
                let text = String::from_utf8_lossy(&value[..length]);
                let is_quoted = rest.starts_with('"');
                let text = if is_quoted { text.trim_end_matches(' ') } else { text.trim() };
                values.push(unguarded(text).to_owned().into());
                match result {
                    ReadFieldResult::Field { record_end: false } => rest = &rest[read..],
                    end => return (values, end != ReadFieldResult::InputEmpty),
                }
            }
        })
    }
}

/// A value without the apostrophe that kept it from being a formula.
fn unguarded(value: &str) -> &str {
    value.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(value)
}

/// The name of a column that has none.
pub fn unnamed(index: usize) -> String {
    format!("column{}", index + 1)
}
