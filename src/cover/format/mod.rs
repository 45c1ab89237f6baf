//! Problems as files: Knuth's DLX text and 0/1 matrices.

mod dlx;
mod matrix;
mod write;

use std::fmt::Write as _;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Invalid;
pub use dlx::read_dlx;
pub use matrix::read_matrix;
pub use write::write_dlx;

/// The longest input that is read, in bytes.
pub const MAX_INPUT_BYTES: u64 = 1 << 30;

/// Why a file could not be read as a problem.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input passes [`MAX_INPUT_BYTES`].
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

/// The input without its byte-order mark. Knuth's names are bytes, so UTF-8 is not enforced.
pub(super) fn read_bytes(input: &mut dyn Read) -> Result<Vec<u8>, ReadError> {
    let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut bytes = Vec::new();
    if decoder.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_INPUT_BYTES {
        return Err(ReadError::TooLong);
    }
    Ok(bytes)
}

/// `bytes` as text, with `\xNN` for each byte that is not UTF-8, so that names stay distinct.
fn to_text(bytes: &[u8]) -> String {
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
fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 60;
    if bytes.len() > LONGEST { to_text(&bytes[..LONGEST]) + "..." } else { to_text(bytes) }
}

/// A mistake, and the piece of the input at which it is.
struct Fault<'a> {
    place: &'a [u8],
    message: String,
}

impl<'a> Fault<'a> {
    fn new(place: &'a [u8], message: impl Into<String>) -> Self {
        Self { place, message: message.into() }
    }

    fn invalid(place: &'a [u8], invalid: Invalid<&[u8]>) -> Self {
        Self::new(place, invalid.map(excerpt).to_string())
    }

    /// Finds the line and column in `input`, of which the place is a part.
    fn locate(self, input: &[u8]) -> ReadError {
        let before = &input[..self.place.as_ptr().addr() - input.as_ptr().addr()];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        ReadError::At {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            column: String::from_utf8_lossy(&before[line_start..]).chars().count() + 1,
            message: self.message,
        }
    }
}

/// The runs of bytes between white space, which is what C's `isspace` takes it to be.
fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|token| !token.is_empty())
}
