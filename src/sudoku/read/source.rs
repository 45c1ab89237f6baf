//! The bytes of an input: unpacked, decoded, buffered and counted in lines.

use std::io::{self, Cursor, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr_iter, memchr2};

use super::{Error, LONGEST_LINE};
use crate::gzip::Unpacked;

/// The buffer starts small, for short strings, and grows to this while reads keep filling it.
const USUAL_BUFFER: usize = 1 << 17;

/// A window on an input. Only [`fill`](Self::fill) can block.
pub(super) struct Source<'a> {
    input: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    line: u64,
    ended: bool,
    /// Neither compressed nor UTF-16, so a short read means that no more has been written yet.
    direct: bool,
    /// The last line ended in a CR whose LF may be still to come.
    after_cr: bool,
}

impl<'a> Source<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>) -> Self {
        let buffer = Vec::new();
        Self {
            input,
            buffer,
            start: 0,
            end: 0,
            line: 1,
            ended: false,
            direct: true,
            after_cr: false,
        }
    }

    /// What has been read and not yet consumed.
    pub fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The line on which the pending bytes start.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the pending bytes are the last.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Whether the writer seems to have stopped after a line, as a person at a terminal does.
    pub fn is_idle(&self) -> bool {
        self.direct && self.start == self.end && self.end < self.buffer.len()
    }

    /// Reads once more.
    pub fn fill(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            self.open()?;
        }
        let kept = self.pending().len();
        let was_full = self.end == self.buffer.len();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, kept);
        if was_full && (self.buffer.len() < USUAL_BUFFER || 2 * kept > self.buffer.len()) {
            self.buffer.resize((2 * self.buffer.len()).max(1 << 12), 0);
        }
        let count = loop {
            match self.input.read(&mut self.buffer[kept..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.end += count;
        self.ended = count == 0;
        if mem::take(&mut self.after_cr) && self.pending().starts_with(b"\n") {
            self.start += 1;
        }
        Ok(())
    }

    fn open(&mut self) -> io::Result<()> {
        let mut magic = Vec::new();
        self.input.by_ref().take(2).read_to_end(&mut magic)?;
        let gzip = magic == [0x1f, 0x8b];
        self.direct = !gzip && !matches!(magic[..], [0xff, 0xfe] | [0xfe, 0xff]);
        let raw = Cursor::new(magic).chain(mem::replace(&mut self.input, Box::new(io::empty())));
        let bytes = Unpacked::new(raw)?;
        let mut decoder = DecodeReaderBytesBuilder::new();
        self.input = Box::new(decoder.utf8_passthru(true).strip_bom(true).build(bytes));
        Ok(())
    }

    /// The next line and its length with its ending, if all of it has arrived.
    pub fn peek_line(&self) -> Result<Option<(&[u8], usize)>, Error> {
        let pending = self.pending();
        let end = memchr2(b'\n', b'\r', pending);
        let line = &pending[..end.unwrap_or(pending.len())];
        let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
        // One control character may be a slip in a title.
        if line.iter().filter(is_control).count() > 1 {
            return Err(Error::Binary(self.line));
        }
        if line.len() > LONGEST_LINE {
            return Err(Error::LongLine(self.line));
        }
        Ok(match end {
            Some(end) => Some((line, past_ending(pending, end))),
            None => (self.ended && !line.is_empty()).then_some((line, line.len())),
        })
    }

    /// Drops `length` bytes, which are `lines` whole lines.
    pub fn consume_lines(&mut self, length: usize, lines: u64) {
        self.after_cr = length == self.pending().len() && self.pending().ends_with(b"\r");
        self.start += length;
        self.line += lines;
    }

    /// Drops `length` bytes, which may end anywhere.
    pub fn consume(&mut self, length: usize) {
        self.line += memchr_iter(b'\n', &self.pending()[..length]).count() as u64;
        self.start += length;
    }
}

/// Where the next line starts, given the place of a CR or LF.
#[inline]
pub(super) fn past_ending(text: &[u8], end: usize) -> usize {
    end + 1 + usize::from(text[end..].starts_with(b"\r\n"))
}
