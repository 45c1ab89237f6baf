//! The lines of an input, one at a time, so that the first fault ends the reading.

use std::io::{ErrorKind, Read};

use super::error::ReadError;
use super::source::Source;

const BLOCK: usize = 1 << 15;
const LONGEST_LINE: usize = 256 << 20;
/// An input that goes on this long with no white space or comma is no text.
const LONGEST_WORD: usize = 4 << 20;

pub struct Lines<'a> {
    source: Source<'a>,
    /// The bytes `start..end` have been read, and not yet handed out.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    has_ended: bool,
    number: usize,
}

pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// Without the LF.
    pub text: &'a [u8],
    /// The text and whatever has been read after it, for looking at several bytes at once.
    pub onward: &'a [u8],
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self { source, buffer: vec![0; BLOCK], start: 0, end: 0, has_ended: false, number: 0 }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let mut searched = 0;
        let length = loop {
            let waiting = &self.buffer[self.start..self.end];
            match memchr::memchr(b'\n', &waiting[searched..]) {
                Some(at) => break searched + at,
                None if self.has_ended && waiting.is_empty() => return Ok(None),
                None if self.has_ended => break waiting.len(),
                None => searched = waiting.len(),
            }
            self.fill()?;
        };
        let onward = &self.buffer[self.start..self.end];
        self.start = self.end.min(self.start + length + 1);
        self.number += 1;
        Ok(Some(Line { number: self.number, text: &onward[..length], onward }))
    }

    /// Reads more of the line that is waiting.
    fn fill(&mut self) -> Result<(), ReadError> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() {
            let fault = |message| Err(ReadError::on_line(self.number + 1, message));
            let word =
                self.buffer.iter().rev().take_while(|&&byte| !is_space(byte) && byte != b',');
            if word.count() >= LONGEST_WORD {
                return fault("a word is longer than the limit of 4 MiB, so this is hardly text");
            } else if self.end >= LONGEST_LINE {
                return fault("the line is longer than the limit of 256 MiB");
            }
            self.buffer.resize(2 * self.end, 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(length) => (self.end, self.has_ended) = (self.end + length, length == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}

/// Whether C's `isspace` holds.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The runs of bytes between white space.
pub fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|&byte| is_space(byte)).filter(|token| !token.is_empty())
}

pub const BARE_CR: &str = "lines must end in LF or CRLF, not in CR alone";

/// Whether `line` is text that is several lines with CR alone between them.
pub fn has_bare_cr(line: &[u8]) -> bool {
    line.trim_ascii().contains(&b'\r') && !line.contains(&0)
}
