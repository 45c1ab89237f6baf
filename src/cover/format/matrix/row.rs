//! One row of a matrix in text, and what its cells mean.

use csv::ByteRecord;

use crate::cover::format::error::{ReadError, excerpt};

/// A row that is not blank, without the empty cells at its end.
pub struct Row {
    pub line: usize,
    pub cells: ByteRecord,
}

impl Row {
    /// Whether the cells name the columns: by words, by counting up as pandas does, or by
    /// anything at all after an empty corner.
    pub fn is_header(&self) -> bool {
        let corner = usize::from(self.cells[0].is_empty());
        let names = || self.cells.iter().skip(corner);
        let counts_from = |start: usize| counts_up(names(), start) && names().count() + start > 2;
        names().all(is_word)
            || (corner == 1 && !names().all(is_bit))
            || counts_from(0)
            || counts_from(1)
    }

    /// The columns that hold a 1, after the first `labels` cells.
    pub fn ones(&self, labels: usize, width: usize) -> Result<Vec<usize>, ReadError> {
        let mut ones = Vec::new();
        for (column, cell) in self.cells.iter().skip(labels).enumerate() {
            let fault = |message: &str| Err(self.fault(labels + column, message));
            match (number(cell), cell) {
                (Some(0.0), _) => {}
                (Some(1.0), _) => ones.push(column),
                (_, b"") => return fault("an empty cell; write 0 or 1"),
                (_, b"..." | b".." | b"\\") => {
                    return fault(
                        "this print of the matrix is abridged or folded; save it with numpy.save or to_csv",
                    );
                }
                _ if self.cells.len() > 1 && self.cells.iter().all(is_word) => {
                    return fault("this looks like a header; put `# ` before any title above it");
                }
                _ => return fault(&format!("{:?} is neither 0 nor 1", excerpt(cell))),
            }
        }
        let length = self.cells.len() - labels;
        if length != width {
            let message = format!("this row has {length} cells, but the first row has {width}");
            return Err(self.fault(labels + length.min(width), message));
        }
        Ok(ones)
    }

    pub fn fault(&self, cell: usize, message: impl ToString) -> ReadError {
        ReadError::At { line: self.line, column: cell + 1, message: message.to_string() }
    }
}

pub fn counts_up<'a>(cells: impl Iterator<Item = &'a [u8]>, start: usize) -> bool {
    cells.zip(start..).all(|(cell, number)| cell == number.to_string().as_bytes())
}

fn number(cell: &[u8]) -> Option<f64> {
    match cell {
        b"0" => Some(0.0),
        b"1" => Some(1.0),
        _ if cell.eq_ignore_ascii_case(b"false") => Some(0.0),
        _ if cell.eq_ignore_ascii_case(b"true") => Some(1.0),
        _ => str::from_utf8(cell).ok()?.parse().ok(),
    }
}

pub fn is_bit(cell: &[u8]) -> bool {
    matches!(number(cell), Some(0.0 | 1.0))
}

/// Whether `cell` is a name, and not a number or mere punctuation.
pub fn is_word(cell: &[u8]) -> bool {
    number(cell).is_none() && cell.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}
