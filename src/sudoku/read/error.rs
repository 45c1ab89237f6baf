//! What can go wrong with an input or one of its records, and what is merely doubtful.

use std::{fmt, io};

/// The longest line that is read, in bytes. JSON may have longer lines.
pub const LONGEST_LINE: usize = 1 << 20;

/// Why an input cannot be read any further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The source failed, or its gzip stream is damaged or cut short.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is not text.
    #[error("line {0}: this is a binary file, not text; save the puzzles as text or CSV")]
    Binary(u64),
    /// A line has more than [`LONGEST_LINE`] bytes.
    #[error("line {0}: over 1 MiB long, which is too long for a puzzle")]
    LongLine(u64),
    /// The input ended without anything that looks like a puzzle.
    #[error("no puzzle found")]
    NoPuzzle,
    /// A string that should hold one puzzle has another on this line.
    #[error("line {0}: a second puzzle, where only one was expected")]
    SecondPuzzle(u64),
    /// The one puzzle of a string is damaged, or the damage hides where the next record starts.
    #[error(transparent)]
    Record(#[from] RecordError),
}

/// Why one record cannot be read. It displays as `line 7: 80 cells, expected 81`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RecordError(Box<Remark>);

impl RecordError {
    pub(super) fn new(line: u64, cause: impl fmt::Display) -> Self {
        Self(Box::new(Remark::new(line, cause)))
    }

    /// The line at fault, from 1. In a grid it may come after the record's first line.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// What is wrong, without the line. It holds no control characters.
    pub fn cause(&self) -> &str {
        &self.0.text
    }
}

/// A guess that the reader made and that the user should hear of. It displays with its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(Remark);

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {text}")]
struct Remark {
    line: u64,
    text: String,
}

impl Remark {
    /// Every message passes through here, so no quoted input can carry a terminal escape.
    fn new(line: u64, text: impl fmt::Display) -> Self {
        Self { line, text: text.to_string().replace(char::is_control, "\u{fffd}") }
    }
}
