//! The bytes of a file: unpacked, decoded, limited, and with their start known.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::ReadError;
use crate::gzip::Unpacked;

/// The longest input that is read, in bytes, once it is unpacked.
pub const MAX_INPUT_BYTES: u64 = 1 << 30;
const START_BYTES: usize = 4096;

/// An input, unpacked if it is gzipped, and without any byte-order mark. Knuth's names are bytes,
/// so UTF-8 is not enforced. Reading fails after [`MAX_INPUT_BYTES`].
pub struct Source<'a> {
    start: Cursor<Vec<u8>>,
    rest: io::Take<Box<dyn Read + 'a>>,
}

impl<'a> Source<'a> {
    /// Reads the start of `input`, which needs no buffer.
    pub fn new(input: impl Read + 'a) -> Result<Self, ReadError> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.utf8_passthru(true).strip_bom(true);
        let bytes: Box<dyn Read> = Box::new(decoder.build(Unpacked::new(input)?));
        let (mut start, mut rest) =
            (Vec::with_capacity(START_BYTES), bytes.take(MAX_INPUT_BYTES + 1));
        rest.by_ref().take(START_BYTES as u64).read_to_end(&mut start)?;
        Ok(Self { start: Cursor::new(start), rest })
    }

    /// The first few thousand bytes.
    pub fn start(&self) -> &[u8] {
        self.start.get_ref()
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = match self.start.read(buffer)? {
            // A short start was the whole, and a terminal would be asked for its end twice.
            0 if self.start().len() == START_BYTES => self.rest.read(buffer)?,
            length => length,
        };
        if self.rest.limit() == 0 { Err(io::Error::other(ReadError::TooLong)) } else { Ok(length) }
    }
}

/// All of `input` if it may be JSON objects, and otherwise enough to show that it is not.
pub fn read_bytes(input: &mut dyn Read) -> Result<Vec<u8>, ReadError> {
    let mut source = Source::new(input)?;
    if !matches!(source.start().trim_ascii(), [] | [b'{', ..]) {
        return Ok(source.start.into_inner());
    }
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    Ok(bytes)
}
