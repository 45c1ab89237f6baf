//! The fast path: runs of lines or table rows that each hold a plain 9x9 puzzle.
//!
//! It takes only what is certain, and stops at the first line that needs thought.

use std::sync::Arc;

use memchr::{memchr2, memchr3};

use super::columns::Split;
use super::draft::Draft;
use super::line::is_separator;
use super::record::{Beside, Page};
use super::source::past_ending;
use super::table::Layout;
use super::{Options, Record};
use crate::sudoku::{Grid, Puzzle, Rules};

/// The most records that share a page. Threads that drop the same page contend for its count.
const PAGE_RECORDS: usize = 128;

/// The grid that `text` is, if it is 81 digits and dots.
#[inline]
pub(super) fn whole(text: &str) -> Option<Grid> {
    cells(text.as_bytes().try_into().ok()?, b'.')
}

#[inline(always)]
fn cells(text: &[u8; 81], blank: u8) -> Option<Grid> {
    let mut values = [0; 81];
    for (value, &byte) in values.iter_mut().zip(text) {
        *value = if (byte == b'.') | (byte == blank) { 0 } else { byte.wrapping_sub(b'0') };
    }
    Grid::classic(values).ok()
}

/// Whether so many neighbours are equal, and so few cells 0, that the grid may be a map of regions.
#[inline]
pub(super) fn could_be_map(grid: &Grid) -> bool {
    let Some(values) = grid.as_classic() else { return true };
    let equal =
        |step: usize| values.iter().zip(&values[step..]).map(|(a, b)| u8::from(a == b)).sum::<u8>();
    values.iter().map(|&value| u8::from(value == 0)).sum::<u8>() <= 12 && equal(1) + equal(9) > 40
}

/// The settings of the fast path.
pub(super) struct Quick {
    rules: Rules,
    /// What the input uses for a blank besides `.` and `0`.
    pub blank: u8,
}

impl Quick {
    /// The fast path, if the options allow 9x9 puzzles.
    pub fn new(options: Options) -> Option<Self> {
        let (puzzle, _) = Draft::new(Grid::classic([0; 81]).ok()?).finish(options).ok()?;
        Some(Self { rules: puzzle.rules().clone(), blank: b'.' })
    }

    /// Appends up to `most` records, one for each line from `first`, and returns the bytes used.
    pub fn read(
        &self,
        text: &[u8],
        first: u64,
        layout: Option<&Arc<Layout>>,
        records: &mut Vec<Record>,
        most: usize,
    ) -> usize {
        let (before, mut at, mut has_text) = (records.len(), 0, false);
        for line in (first..).take(most.min(PAGE_RECORDS)) {
            let rest = &text[at..];
            let is_bare = layout.is_none() && matches!(rest.get(81), Some(b'\n' | b'\r'));
            let place = match layout {
                _ if is_bare => Some((0, 81)),
                Some(layout) => place_in_row(rest, layout),
                None => place_in_line(rest),
            };
            let Some((start, end)) = place else { break };
            let Some(givens) = rest[start..].first_chunk().and_then(|text| cells(text, self.blank))
            else {
                break;
            };
            // Beside other text, a full grid may be the solution of a puzzle further on.
            if !is_bare && !has_blank(&givens) && end >= 162 {
                break;
            }
            let Ok(puzzle) = Puzzle::with_rules(givens, self.rules.clone()) else { break };
            let span = if is_bare { 0..0 } else { at as u32..(at + end) as u32 };
            records.push(Record {
                line,
                input: 0,
                puzzle: Ok(puzzle),
                beside: Beside { page: None, span },
            });
            has_text |= !is_bare;
            at += past_ending(rest, end);
        }
        if has_text {
            let page = Arc::new(match layout {
                Some(layout) => Page::Rows(Arc::clone(layout), text[..at].into()),
                None => Page::Lines(text[..at].into()),
            });
            for record in
                records[before..].iter_mut().filter(|record| !record.beside.span.is_empty())
            {
                record.beside.page = Some(Arc::clone(&page));
            }
        }
        at
    }
}

#[inline]
fn has_blank(grid: &Grid) -> bool {
    grid.as_classic()
        .is_some_and(|values| values.iter().fold(9, |least, &value| value.min(least)) == 0)
}

/// Where 81 cells would start in a table's row, and where the row ends.
#[inline]
fn place_in_row(text: &[u8], layout: &Layout) -> Option<(usize, usize)> {
    let mut end = memchr3(b'\n', b'\r', b'"', text)?;
    if text[end] == b'"' {
        end += memchr2(b'\n', b'\r', &text[end..])?;
        if Split::new(&text[..end], layout.delimiter).is_unclosed() {
            return None;
        }
    }
    let row = &text[..end];
    let mut start = match layout.roles.puzzle {
        0 => 0,
        column => Split::new(row, layout.delimiter).nth(column - 1)?.end + 1,
    };
    start += usize::from(row.get(start) == Some(&b' '));
    let quoted = usize::from(row.get(start) == Some(&b'"'));
    start += quoted;
    let after = row.get(start + 81..)?.strip_prefix(&b"\""[..quoted])?;
    after.first().is_none_or(|&byte| byte == layout.delimiter).then_some((start, end))
}

/// Where 81 cells would start in a line, at once or after one word, and where the line ends.
#[inline]
fn place_in_line(text: &[u8]) -> Option<(usize, usize)> {
    let end = memchr2(b'\n', b'\r', text)?;
    let line = &text[..end];
    let is_comment_or_json = matches!(line.first()?, b'#' | b'/' | b'{' | b'[');
    let start = if line.get(81).is_some_and(|&byte| parts(byte))
        && !has_separator(line.first_chunk::<48>()?)
    {
        0
    } else {
        let word = line.iter().take(40).position(|&byte| parts(byte))?;
        word + line[word..].iter().take_while(|byte| b" \t,;:\"".contains(byte)).count()
    };
    let tail = line.get(start + 81..)?;
    let is_clear = tail.first().is_none_or(|&byte| parts(byte));
    (is_clear && !is_comment_or_json && is_harmless(tail)).then_some((start, end))
}

/// Whether the text after a puzzle holds neither cages, nor a map, nor another puzzle.
#[inline]
fn is_harmless(tail: &[u8]) -> bool {
    let is_solution = |text: &[u8; 81]| {
        cells(text, b'.').is_some_and(|grid| !has_blank(&grid) && !could_be_map(&grid))
    };
    let text = match (tail.get(1..).and_then(<[u8]>::split_first_chunk), tail.split_last_chunk()) {
        (Some((first, rest)), _)
            if is_solution(first) && rest.first().is_none_or(|&byte| parts(byte)) =>
        {
            rest
        }
        (_, Some((rest, last)))
            if is_solution(last) && rest.last().is_some_and(|&byte| parts(byte)) =>
        {
            rest
        }
        _ => tail,
    };
    let has_long_word = || text.len() > 48 && !text.as_chunks::<24>().0.iter().all(has_separator);
    !has_long_word() && !text.windows(2).any(|pair| pair == b"=r")
}

/// Whether there is one of the usual separators.
#[inline]
fn has_separator<const N: usize>(text: &[u8; N]) -> bool {
    let is_usual = |byte: u8| {
        (byte <= b' ') | (byte == b',') | (byte == b';') | (byte == b':') | (byte == b'"')
    };
    text.iter().fold(false, |found, &byte| found | is_usual(byte))
}

#[inline]
fn parts(byte: u8) -> bool {
    byte.is_ascii() && is_separator(byte.into())
}
