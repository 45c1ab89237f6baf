//! One puzzle of an input, with whatever was stored beside it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::RecordError;
use super::line::Parts;
use super::table::Layout;
use crate::sudoku::{Grid, Puzzle};

/// The name and text of something stored beside a puzzle. The text is as the input has it, so
/// it must be escaped for a terminal, a page or a spreadsheet.
pub type Field<'a> = (Cow<'a, str>, Cow<'a, str>);

/// One puzzle of an input, or the place of one that cannot be read.
#[derive(Clone, Debug)]
pub struct Record {
    /// The line on which the puzzle starts, from 1.
    pub line: u64,
    /// Which of several inputs, for callers that chain readers. A reader leaves it 0.
    pub input: u32,
    /// The puzzle, or why it cannot be read.
    pub puzzle: Result<Puzzle, RecordError>,
    pub(super) beside: Beside,
}

impl Record {
    /// A record with nothing beside its puzzle.
    #[inline]
    pub fn new(line: u64, puzzle: Result<Puzzle, RecordError>) -> Self {
        Self { line, input: 0, puzzle, beside: Beside::default() }
    }

    /// Ids, ratings, titles, comments and other columns, in the order of the input.
    pub fn fields(&self) -> Vec<Field<'_>> {
        match self.beside.page.as_deref() {
            None => Vec::new(),
            Some(Page::Parsed { fields, .. }) => {
                fields.iter().map(|(name, text)| (Cow::from(&**name), Cow::from(&**text))).collect()
            }
            Some(Page::Lines(text)) => Parts::find(&self.beside.within(text))
                .map(|parts| parts.fields())
                .unwrap_or_default(),
            Some(Page::Rows(layout, text)) => match self.beside.within(text) {
                Cow::Borrowed(row) => layout.fields(row),
                Cow::Owned(row) => layout.fields(&row).into_iter().map(into_owned).collect(),
            },
        }
    }

    /// The solution that the input gives for this puzzle, if any. Nobody has checked it.
    pub fn stored_solution(&self) -> Option<Result<Grid, RecordError>> {
        let solution = match self.beside.page.as_deref()? {
            Page::Parsed { solution, .. } => solution.clone(),
            Page::Lines(text) => Parts::find(&self.beside.within(text))?.solution(),
            Page::Rows(layout, text) => layout.solution(&self.beside.within(text)),
        };
        Some(solution?.map_err(|cause| RecordError::new(self.line, cause)))
    }
}

pub(super) fn into_owned((name, text): Field) -> Field<'static> {
    (name.into_owned().into(), text.into_owned().into())
}

/// What was stored beside a puzzle.
#[derive(Clone, Debug, Default)]
pub(super) struct Beside {
    pub page: Option<Arc<Page>>,
    /// The record's line in the page's text.
    pub span: Range<u32>,
}

/// Most runs never ask for the rest of a line, so neighbouring records share one unparsed copy.
#[derive(Debug)]
pub(super) enum Page {
    Lines(Box<[u8]>),
    Rows(Arc<Layout>, Box<[u8]>),
    Parsed { fields: Vec<Field<'static>>, solution: Option<Result<Grid, String>> },
}

impl Beside {
    pub fn parsed(fields: Vec<Field<'static>>, solution: Option<Result<Grid, String>>) -> Self {
        let is_bare = fields.is_empty() && solution.is_none();
        Self { page: (!is_bare).then(|| Arc::new(Page::Parsed { fields, solution })), span: 0..0 }
    }

    pub fn row(layout: &Arc<Layout>, row: String) -> Self {
        let span = 0..row.len() as u32;
        Self { page: Some(Arc::new(Page::Rows(Arc::clone(layout), row.into_bytes().into()))), span }
    }

    fn within<'a>(&self, text: &'a [u8]) -> Cow<'a, str> {
        lossy(&text[self.span.start as usize..self.span.end as usize])
    }
}

/// Bytes as text, with a mark in place of each that is not UTF-8.
pub(super) fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    // The strict check is several times faster on ASCII.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}
