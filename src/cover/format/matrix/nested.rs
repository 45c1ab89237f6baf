//! The rows of a matrix in brackets, as Python, NumPy, C, JSON and MATLAB write it.

use std::collections::VecDeque;

use csv::ByteRecord;

use super::row::{Row, is_bit};
use crate::cover::format::error::ReadError;
use crate::cover::format::lines::is_space;

/// What follows `m =`, `int m[2][3] =` or `np.array(`, if `line` opens a matrix in brackets.
pub fn opening(line: &[u8]) -> Option<&[u8]> {
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.!".contains(byte);
    let value = line.splitn(2, |&byte| byte == b'=').last()?.trim_ascii();
    let value = match value.iter().position(|byte| !is_name(byte)) {
        Some(at) if at > 0 && value[at] == b'(' => value[at + 1..].trim_ascii(),
        _ => value,
    };
    let first = value.split(|&byte| is_mark(byte)).find(|cell| !cell.is_empty());
    // The header of a table may have brackets too.
    let is_start = first.is_none_or(|cell| is_bit(cell) || b"\"'#/".contains(&cell[0]));
    (is_start && matches!(value, [] | [b'[' | b'{' | b'(', ..])).then_some(value)
}

fn is_mark(byte: u8) -> bool {
    is_space(byte) || b"[]{}(),;".contains(&byte)
}

#[derive(Default)]
pub struct Nest {
    /// The rows that are complete.
    pub rows: VecDeque<Row>,
    cells: ByteRecord,
    /// Where the row under way started.
    line: usize,
    depth: usize,
    count: usize,
    has_inner_lists: bool,
}

impl Nest {
    pub fn add_line(&mut self, line: usize, text: &[u8]) -> Result<(), ReadError> {
        let fault = |message| Err(ReadError::on_line(line, message));
        let mut rest = text;
        while let Some((&byte, after)) = rest.split_first() {
            let mut next = after;
            match (byte, self.depth) {
                (b'#', _) => break,
                (b'/', _) if after.starts_with(b"/") => break,
                (b'/', _) if after.starts_with(b"*") => match memchr::memmem::find(after, b"*/") {
                    Some(end) => next = &after[end + 2..],
                    None => return fault("a comment in a matrix must end on its line"),
                },
                (b'[' | b'{' | b'(', 0) if self.has_inner_lists => return fault("a second matrix"),
                (b'[' | b'{' | b'(', 2) => return fault("a matrix has two dimensions, not more"),
                (b'[' | b'{' | b'(', _) => {
                    self.end_row();
                    self.has_inner_lists |= self.depth == 1;
                    self.depth += 1;
                }
                (b']' | b'}' | b')' | b';', _) => {
                    self.end_row();
                    self.depth = self.depth.saturating_sub(usize::from(byte != b';'));
                }
                _ if is_mark(byte) => {}
                (_, 0) if rest.starts_with(b"dtype") || rest.starts_with(b"shape") => break,
                (_, 0) => return fault("there is text outside the brackets of the matrix"),
                _ => {
                    let cell;
                    (cell, next) = split_cell(rest);
                    self.line = if self.cells.is_empty() { line } else { self.line };
                    self.cells.push_field(cell);
                }
            }
            rest = next;
        }
        // Only a row in brackets of its own may go on in the next line.
        if self.depth < 2 {
            self.end_row();
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<(), ReadError> {
        let fault = |message| Err(ReadError::on_line(self.line.max(1), message));
        match (self.depth, self.count) {
            (1.., _) => fault("the matrix is cut short: its brackets are not closed"),
            (_, 1) if !self.has_inner_lists => {
                fault("this is one list; put each row in brackets of its own")
            }
            _ => Ok(()),
        }
    }

    fn end_row(&mut self) {
        if !self.cells.is_empty() {
            self.rows.push_back(Row { line: self.line, cells: self.cells.clone() });
            self.cells.clear();
            self.count += 1;
        }
    }
}

/// The cell at the start of `text`, without any quotes, and what follows it.
fn split_cell(text: &[u8]) -> (&[u8], &[u8]) {
    if let [quote @ (b'"' | b'\''), inside @ ..] = text
        && let Some(end) = memchr::memchr(*quote, inside)
    {
        return (&inside[..end], &inside[end + 1..]);
    }
    text.split_at(text.iter().position(|&byte| is_mark(byte)).unwrap_or(text.len()))
}
