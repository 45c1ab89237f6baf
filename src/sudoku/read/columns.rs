//! Cuts a CSV row into fields where it lies, so that the unwanted ones cost nothing.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memchr;

/// The ranges of a row's fields, with their quotes.
pub(super) struct Split<'a> {
    row: &'a [u8],
    delimiter: u8,
    start: usize,
    unclosed: bool,
}

impl<'a> Split<'a> {
    pub fn new(row: &'a [u8], delimiter: u8) -> Self {
        Self { row, delimiter, start: 0, unclosed: false }
    }

    /// Whether the row ends inside quotes, and so goes on in the next line.
    pub fn is_unclosed(&mut self) -> bool {
        self.by_ref().for_each(drop);
        self.unclosed
    }
}

impl Iterator for Split<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        let start = self.start;
        let mut at =
            start + self.row.get(start..)?.iter().take_while(|&&byte| byte == b' ').count();
        // A doubled quote closes the field and opens it again.
        while self.row.get(at) == Some(&b'"') {
            let closing = find(b'"', &self.row[at + 1..]);
            self.unclosed = closing.is_none();
            at = closing.map_or(self.row.len(), |length| at + length + 2);
        }
        let end = at + find(self.delimiter, &self.row[at..]).unwrap_or(self.row.len() - at);
        self.start = end + 1;
        Some(start..end)
    }
}

/// Most fields end before a vector search would have started.
#[inline]
fn find(byte: u8, text: &[u8]) -> Option<usize> {
    text.iter().take(8).position(|&other| other == byte).or_else(|| memchr(byte, text))
}

/// The texts of a row's fields.
pub(super) fn texts(row: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    Split::new(row.as_bytes(), delimiter).map(|range| unquote(&row[range])).collect()
}

/// A field without its quotes, or the apostrophe that kept it from being a formula.
pub(super) fn unquote(field: &str) -> Cow<'_, str> {
    let field = field.trim();
    let quoted = field.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
    let text = quoted.unwrap_or(field);
    let text = text
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(text);
    if quoted.is_some() && text.contains('"') {
        text.replace("\"\"", "\"").into()
    } else {
        text.into()
    }
}

/// The name of a column that has none; `number` counts from 1.
pub(super) fn unnamed(number: usize) -> String {
    format!("column{number}")
}
