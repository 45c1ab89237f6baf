//! Reads puzzles in the forms that people store them in.

mod error;
mod record;
mod write;

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

pub use error::{Error, LONGEST_LINE, Note, RecordError};
pub use record::{Field, Record};
pub use write::{unwritten_rules, write_grid, write_line};

use super::{BoxShape, Grid, Invalid, Puzzle, Rules};

/// What an input cannot say for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The number of rows of every puzzle.
    pub size: Option<usize>,
    /// The shape of the boxes, which also fixes the size.
    pub boxes: Option<BoxShape>,
    /// Whether the two long diagonals are units.
    pub diagonals: bool,
    /// Whether windoku's extra boxes are units.
    pub windows: bool,
}

/// Turns a stream of bytes into records.
pub struct Reader<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    options: Options,
    line: u64,
}

impl<'a> Reader<'a> {
    /// A reader of `source`, which needs no buffer. Nothing is read yet.
    pub fn new(source: impl Read + Send + 'a, options: Options) -> Self {
        Self { source: BufReader::with_capacity(1 << 16, Box::new(source)), options, line: 0 }
    }

    /// Appends up to `most` records, and at least one unless the input has ended.
    pub fn read_into(&mut self, records: &mut Vec<Record>, most: usize) -> Result<(), Error> {
        let start = records.len();
        let (mut text, mut values, mut first) = (Vec::new(), Vec::new(), 0);
        while records.len() == start
            || !values.is_empty()
            || (records.len() - start < most && self.source.buffer().contains(&b'\n'))
        {
            text.clear();
            let ended = self.source.read_until(b'\n', &mut text)? == 0;
            self.line += 1;
            if values.is_empty() {
                first = self.line;
            }
            let cells = text.iter().take_while(|byte| matches!(byte, b'.' | b'0'..=b'9'));
            values.extend(cells.map(|byte| byte.saturating_sub(b'0')));
            if values.len() % 9 != 0 || values.len() >= 81 || (ended && !values.is_empty()) {
                let puzzle = self.puzzle(&values).map_err(|why| RecordError::new(first, why));
                records.push(Record::new(first, puzzle));
                values.clear();
            }
            if ended {
                break;
            }
        }
        Ok(())
    }

    fn puzzle(&self, values: &[u8]) -> Result<Puzzle, Invalid> {
        let rules =
            if self.options.diagonals { Rules::CLASSIC.with_diagonals() } else { Rules::CLASSIC };
        Puzzle::with_rules(Grid::new(values)?, rules)
    }

    /// The notes made since the last call: at most one of each kind for the whole input.
    pub fn take_notes(&mut self) -> Vec<Note> {
        Vec::new()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut records = Vec::new();
        self.read_into(&mut records, 1).map(|()| records.pop()).transpose()
    }
}

/// Reads the one puzzle in `text`, in any form.
pub fn parse(text: &str, options: Options) -> Result<Puzzle, Error> {
    let mut reader = Reader::new(text.as_bytes(), options);
    let puzzle = reader.next().ok_or(Error::NoPuzzle)??.puzzle?;
    match reader.next().transpose()? {
        Some(second) => Err(Error::SecondPuzzle(second.line)),
        None => Ok(puzzle),
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text, Options::default())
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(|puzzle: Puzzle| puzzle.givens().clone())
    }
}
