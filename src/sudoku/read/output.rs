//! Gathers the records and notes of one input, and what its titles say of the next puzzle.

use std::collections::VecDeque;
use std::mem::{self, Discriminant};

use super::draft::Draft;
use super::error::Doubt;
use super::record::Beside;
use super::token::is_digits;
use super::variant::Stated;
use super::{Note, Options, Record, RecordError};

/// Where every family of forms sends what it reads.
#[derive(Default)]
pub(super) struct Output {
    pub options: Options,
    pub records: VecDeque<Record>,
    pub notes: Vec<Note>,
    noted: Vec<Discriminant<Doubt>>,
    /// The number of records so far.
    pub count: u64,
    /// The size of the last puzzle.
    pub size: Option<usize>,
    /// The last title, until a puzzle takes it.
    pub title: Option<String>,
    /// What a `Rules:` line said, until a puzzle takes it.
    pub stated: Stated,
    /// The line of a number before the first puzzle, and the number.
    promise: Option<(u64, u64)>,
}

impl Output {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn push(&mut self, line: u64, draft: Result<Draft, RecordError>, beside: Beside) {
        let puzzle = draft.and_then(|draft| {
            let (puzzle, doubts) =
                draft.finish(self.options).map_err(|cause| RecordError::new(line, cause))?;
            doubts.into_iter().for_each(|doubt| self.note(line, doubt));
            self.note_size(line, puzzle.size());
            Ok(puzzle)
        });
        self.records.push_back(Record { line, input: 0, puzzle, beside });
        self.count += 1;
    }

    /// A line that lost some cells can have just the length of a smaller puzzle.
    pub fn note_size(&mut self, line: u64, now: usize) {
        if let Some(before) = self.size.replace(now).filter(|&before| before != now) {
            self.note(line, Doubt::SizeChange { before, now });
        }
    }

    /// Makes a note, unless one of its kind has been made.
    pub fn note(&mut self, line: u64, doubt: Doubt) {
        if !self.noted.contains(&mem::discriminant(&doubt)) {
            self.noted.push(mem::discriminant(&doubt));
            self.notes.push(Note { line, doubt });
        }
    }

    /// Sets the title. `is_clear` is false if a grid has been read that is not yet a record.
    pub fn set_title(&mut self, line: u64, text: &str, is_clear: bool) {
        if let Some(number) = text.trim().parse().ok().filter(|_| is_digits(text.trim())) {
            // A number above every puzzle is an id, not a count.
            self.promise = (is_clear && self.count == 0).then_some((line, number));
        }
        self.title = Some(text.into());
    }

    /// Whether the title says that the next grid is a map of regions.
    pub fn is_regions_next(&self) -> bool {
        let says_so =
            |title: &String| title.trim().trim_end_matches(':').eq_ignore_ascii_case("regions");
        self.title.as_ref().is_some_and(says_so)
    }

    /// Takes the title, as a field.
    pub fn take_title(&mut self) -> Option<super::Field<'static>> {
        let title = self.title.take()?;
        Some((
            "title".into(),
            title.trim_end_matches([',', ';', '\t', ' ']).trim().to_owned().into(),
        ))
    }

    pub fn finish(&mut self) {
        match self.promise {
            Some((line, promised)) if promised != self.count && self.count > 0 => {
                self.note(line, Doubt::Count { promised, found: self.count });
            }
            _ => {}
        }
    }
}
