//! Faults in a file, and their places.

use std::fmt::Write as _;
use std::io;

/// Why a file could not be read as a problem.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The reader failed, or the bytes are damaged or of a kind that holds no problem.
    #[error(transparent)]
    Io(io::Error),
    /// The input passes [`MAX_INPUT_BYTES`](super::MAX_INPUT_BYTES).
    #[error("the input is longer than the limit of 1 GiB")]
    TooLong,
    /// There is nothing but blank lines and comments.
    #[error("the input has no items: it is empty, or holds only comments")]
    Empty,
    /// Something is wrong at one place.
    #[error("line {line}, column {column}: {message}")]
    At {
        /// The line, from 1.
        line: usize,
        /// The character in the line, from 1.
        column: usize,
        /// What is wrong.
        message: String,
    },
}

impl ReadError {
    /// A fault of a whole line.
    pub(super) fn on_line(line: usize, message: impl ToString) -> Self {
        Self::At { line, column: 1, message: message.to_string() }
    }

    /// A fault that has no line.
    pub(super) fn unfit(message: impl ToString) -> Self {
        Self::Io(io::Error::new(io::ErrorKind::InvalidData, message.to_string()))
    }
}

impl From<io::Error> for ReadError {
    /// Unwraps a `ReadError` that had to pass through a reader.
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

/// A mistake, and the piece of a line at which it is.
pub struct Fault<'a> {
    place: &'a [u8],
    pub message: String,
}

impl<'a> Fault<'a> {
    pub fn new(place: &'a [u8], message: impl ToString) -> Self {
        Self { place, message: message.to_string() }
    }

    /// Finds the column in `text`, which is that `line`, and of which the place is a part.
    pub fn locate(self, line: usize, text: &[u8]) -> ReadError {
        let before = &text[..self.place.as_ptr().addr() - text.as_ptr().addr()];
        let column = String::from_utf8_lossy(before).chars().count() + 1;
        ReadError::At { line, column, message: self.message }
    }
}

/// `bytes` as text, with `\xNN` for each byte that is not UTF-8, so that names stay distinct.
pub fn to_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            write!(text, "\\x{byte:02x}").expect("a String takes any text");
        }
    }
    text
}

/// As much of `bytes` as a message should quote.
pub fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 60;
    if bytes.len() > LONGEST { to_text(&bytes[..LONGEST]) + "..." } else { to_text(bytes) }
}
