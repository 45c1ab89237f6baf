//! Reads puzzles in the forms that people store them in, and writes them so that they read back.
//!
//! ```
//! use pavane::sudoku::read::{Options, Reader};
//!
//! let text = "id,puzzle\nA1,..3..4...1.32...\nA2,..3..4...1.32..\n";
//! let records = Reader::new(text.as_bytes(), Options::default()).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(records[0].fields(), [("id".into(), "A1".into())]);
//! let error = records[1].puzzle.as_ref().unwrap_err();
//! assert_eq!(error.to_string(), "line 3: column puzzle: 15 cells, expected 16");
//! # Ok::<(), pavane::sudoku::read::Error>(())
//! ```

// Bytes come from `source`. `quick` takes the plain 9x9 lines, `json` the JSON values, and `text`
// deals every other line to `table`, `line` or `grid`. They all cut text into a `row` of `token`s,
// which `alphabet` makes a `draft` of, and `output` a `record`.
mod alphabet;
mod columns;
mod draft;
mod error;
mod grid;
mod held;
mod json;
mod json_value;
mod line;
mod output;
mod quick;
mod record;
mod roles;
mod row;
mod run;
mod sheet;
mod source;
mod table;
mod text;
mod token;
mod variant;
mod write;

use std::io::Read;
use std::mem;
use std::str::FromStr;

pub use error::{Error, LONGEST_LINE, Note, RecordError};
pub use record::{Field, Record};
pub use write::{unwritten_rules, write_grid, write_line};

use self::json::Json;
use self::output::Output;
use self::quick::Quick;
use self::source::Source;
use self::text::Text;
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

impl Options {
    /// The rules of a grid that says nothing for itself: 9x9, unless these options say otherwise.
    pub fn rules(self) -> Result<Rules, Invalid> {
        let usual = || Rules::for_size(self.size.unwrap_or(9));
        let rules = self.boxes.map_or_else(usual, Rules::with_boxes)?;
        if let Some(grid) = self.size.filter(|&size| size != rules.size()) {
            return Err(Invalid::Mismatch { grid, rules: rules.size() });
        }
        let rules = if self.diagonals { rules.with_diagonals() } else { rules };
        if self.windows { rules.with_windows() } else { Ok(rules) }
    }
}

/// Turns a stream of bytes into records, in bounded memory.
pub struct Reader<'a> {
    source: Source<'a>,
    quick: Option<Quick>,
    json: Json,
    text: Text,
    output: Output,
    /// How the input ended. An error is taken out once the records before it have been given.
    ending: Option<Result<(), Error>>,
}

impl<'a> Reader<'a> {
    /// A reader of `source`, which needs no buffer. Nothing is read yet.
    pub fn new(source: impl Read + Send + 'a, options: Options) -> Self {
        Self {
            source: Source::new(Box::new(source)),
            quick: Quick::new(options),
            json: Json::default(),
            text: Text::default(),
            output: Output::new(options),
            ending: None,
        }
    }

    /// Appends up to `most` records, and at least one unless the input has ended.
    ///
    /// It never waits for input once it has a record. An error comes after every record before
    /// it, from a call that appends nothing, and ends the input.
    pub fn read_into(&mut self, records: &mut Vec<Record>, most: usize) -> Result<(), Error> {
        let before = records.len();
        let full = before.saturating_add(most.max(1));
        loop {
            let ready = self.output.records.len().min(full - records.len());
            records.extend(self.output.records.drain(..ready));
            if records.len() == full {
                return Ok(());
            }
            if let Some(ending) = &mut self.ending {
                return if records.len() > before { Ok(()) } else { mem::replace(ending, Ok(())) };
            }
            let progress = match self.step(records, full - records.len()) {
                Ok(false) if self.source.has_ended() => {
                    self.end(Ok(()));
                    continue;
                }
                Ok(false) if self.pause() => continue,
                Ok(false) if records.len() > before => return Ok(()),
                Ok(false) => self.source.fill().map_err(Error::from),
                progress => progress.map(drop),
            };
            if progress.is_err() {
                self.end(progress);
            }
        }
    }

    /// The notes made since the last call: at most one of each kind for the whole input.
    pub fn take_notes(&mut self) -> Vec<Note> {
        mem::take(&mut self.output.notes)
    }

    /// Reads some of what is buffered, or returns false if that is not enough.
    fn step(&mut self, records: &mut Vec<Record>, most: usize) -> Result<bool, Error> {
        if self.json.is_inside() {
            return self.json.step(&mut self.source, &mut self.output);
        }
        if self.step_quickly(records, most) {
            return Ok(true);
        }
        let (line, pending) = (self.source.line(), self.source.pending());
        if let Some(length) = self.text.take_nine_rows(line, pending, &mut self.output) {
            self.source.consume_lines(length, 9);
            return Ok(true);
        }
        // JSON may have a line of any length, so it is told by the start of one.
        let head = &pending[..pending.len().min(json::HEAD)];
        let end = memchr::memchr2(b'\n', b'\r', head);
        let is_enough = end.is_some() || head.len() == json::HEAD || self.source.has_ended();
        if is_enough && !self.text.is_table() && json::starts(&head[..end.unwrap_or(head.len())]) {
            self.text.flush(&mut self.output);
            self.output.title = None;
            return self.json.step(&mut self.source, &mut self.output);
        }
        let Some((text, length)) = self.source.peek_line()? else { return Ok(false) };
        self.text.take(line, &record::lossy(text), &mut self.output);
        self.source.consume_lines(length, 1);
        Ok(true)
    }

    fn step_quickly(&mut self, records: &mut Vec<Record>, most: usize) -> bool {
        let (Some(quick), Some(layout)) = (&mut self.quick, self.text.at_rest(&self.output)) else {
            return false;
        };
        quick.blank = self.text.blank.unwrap_or(b'.');
        let (line, before) = (self.source.line(), records.len());
        let length = quick.read(self.source.pending(), line, layout, records, most);
        let lines = (records.len() - before) as u64;
        if lines > 0 {
            self.source.consume_lines(length, lines);
            self.output.count += lines;
            self.output.note_size(line, 9);
        }
        lines > 0
    }

    /// Lets go of finished grids if the writer has stopped, and returns whether there were any.
    fn pause(&mut self) -> bool {
        if self.source.is_idle() {
            self.text.pause(&mut self.output);
        }
        !self.output.records.is_empty()
    }

    fn end(&mut self, result: Result<(), Error>) {
        self.text.finish(&mut self.output);
        self.output.finish();
        let found = if self.output.count == 0 { Err(Error::NoPuzzle) } else { Ok(()) };
        self.ending = Some(result.and(found));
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
#[inline]
pub fn parse(text: &str, options: Options) -> Result<Puzzle, Error> {
    if options == Options::default()
        && let Some(Ok(puzzle)) = quick::whole(text.trim_ascii()).map(Puzzle::new)
    {
        return Ok(puzzle);
    }
    let mut reader = Reader::new(text.as_bytes(), options);
    let puzzle = reader.next().ok_or(Error::NoPuzzle)??.puzzle?;
    match reader.next().transpose()? {
        Some(second) => {
            Err(second.puzzle.map_or_else(Error::from, |_| Error::SecondPuzzle(second.line)))
        }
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

    /// Reads the givens of a puzzle. A size that has no boxes, such as 7x7, must be on one line.
    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(grid) = quick::whole(text) {
            return Ok(grid);
        }
        match text.parse::<Puzzle>() {
            Ok(puzzle) => Ok(puzzle.givens().clone()),
            Err(error) if text.trim().contains('\n') => Err(error),
            Err(error) => line::read_cells(text).map(|draft| draft.givens).map_err(|_| error),
        }
    }
}
