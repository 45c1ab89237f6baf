//! The fast path: runs of lines or table rows that each hold a plain 9x9 puzzle.
//!
//! It takes only what is certain, and stops at the first line that needs thought.

use std::ops::Range;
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
fn value(byte: u8, blank: u8) -> u8 {
    if (byte == b'.') | (byte == blank) { 0 } else { byte.wrapping_sub(b'0') }
}

#[inline(always)]
fn cells(text: &[u8; 81], blank: u8) -> Option<Grid> {
    let mut values = [0; 81];
    values.iter_mut().zip(text).for_each(|(slot, &byte)| *slot = value(byte, blank));
    Grid::classic(values).ok()
}

/// The grid and its length, if `text` starts with nine rows of nine digits and dots, and then a
/// blank line or a title.
pub(super) fn nine_rows(text: &[u8]) -> Option<(Grid, usize)> {
    let (mut joined, mut at) = ([0; 81], 0);
    for row in joined.as_chunks_mut::<9>().0 {
        text.get(at + 9).filter(|byte| matches!(byte, b'\n' | b'\r'))?;
        *row = *text[at..].first_chunk()?;
        at = past_ending(text, at + 9);
    }
    let is_closed = matches!(text.get(at)?, b'\n' | b'\r' | b'A'..=b'W');
    let grid = cells(&joined, b'.').filter(|_| is_closed && !could_be_map(&joined))?;
    Some((grid, at))
}

/// Whether so many neighbours are equal, and so few blank, that the text may be a map of regions.
#[inline]
pub(super) fn could_be_map(text: &[u8; 81]) -> bool {
    let equal = |a: &[u8], b: &[u8]| a.iter().zip(b).map(|(a, b)| u8::from(a == b)).sum::<u8>();
    // Lengths in multiples of 16 make the shortest vector code.
    equal(&text[..80], &text[1..]) + equal(&text[..64], &text[9..]) > 30
        && text.iter().map(|&byte| u8::from(byte <= b'0')).sum::<u8>() <= 12
}

/// Whether the text is digits from 1 to 9 alone.
#[inline]
fn is_full(text: &[u8; 81]) -> bool {
    text.iter().fold(0, |most, byte| byte.wrapping_sub(b'1').max(most)) < 9
}

/// The settings of the fast path.
pub(super) struct Quick {
    rules: Rules,
    /// What the input uses for a blank besides `.` and `0`.
    pub blank: u8,
    /// The values of each puzzle in hand, and the place of its line if that holds more.
    staged: Vec<([u8; 81], Range<u32>)>,
}

impl Quick {
    /// The fast path, if the options allow 9x9 puzzles.
    pub fn new(options: Options) -> Option<Self> {
        let (puzzle, _) = Draft::new(Grid::classic([0; 81]).ok()?).finish(options).ok()?;
        Some(Self {
            rules: puzzle.rules().clone(),
            blank: b'.',
            staged: vec![([0; 81], 0..0); PAGE_RECORDS],
        })
    }

    /// Appends up to `most` records, one for each line from `first`, and returns the bytes used.
    pub fn read(
        &mut self,
        text: &[u8],
        first: u64,
        layout: Option<&Arc<Layout>>,
        records: &mut Vec<Record>,
        most: usize,
    ) -> usize {
        // Converting a whole page before building any record keeps the processor from waiting to
        // read back, in other widths, what it has just written.
        let (mut count, mut at, mut has_text) = (0, 0, false);
        for (values, span) in self.staged.iter_mut().take(most) {
            let rest = &text[at..];
            let is_bare = layout.is_none() && matches!(rest.get(81), Some(b'\n' | b'\r'));
            let place = match layout {
                _ if is_bare => Some((0, 81)),
                Some(layout) => place_in_row(rest, layout),
                None => place_in_line(rest),
            };
            let Some((start, end)) = place else { break };
            let Some(cells) = rest[start..].first_chunk::<81>() else { break };
            let (cells, blank, mut largest) = (*cells, self.blank, 0);
            for (slot, byte) in values.iter_mut().zip(cells) {
                *slot = value(byte, blank);
                largest = largest.max(*slot);
            }
            // Beside other text, a full grid may be the solution of a puzzle further on.
            if largest > 9 || (!is_bare && is_full(&cells)) {
                break;
            }
            *span = if is_bare { 0..0 } else { at as u32..(at + end) as u32 };
            has_text |= !is_bare;
            at += past_ending(rest, end);
            count += 1;
        }
        let page = has_text.then(|| match layout {
            Some(layout) => Arc::new(Page::Rows(Arc::clone(layout), text[..at].into())),
            None => Arc::new(Page::Lines(text[..at].into())),
        });
        // For the same reason, records are written with constants and only then adjusted.
        let before = records.len();
        records.extend(self.staged[..count].iter().enumerate().map(|(index, (values, _))| {
            let Ok(Ok(puzzle)) = Grid::classic(*values).map(Puzzle::new) else {
                unreachable!("no value is above 9")
            };
            Record::new(first + index as u64, Ok(puzzle))
        }));
        if page.is_some() || !self.rules.is_classic() {
            for (record, (_, span)) in records[before..].iter_mut().zip(&self.staged) {
                if !span.is_empty() {
                    record.beside = Beside { page: page.clone(), span: span.clone() };
                }
                if let (Ok(puzzle), false) = (&mut record.puzzle, self.rules.is_classic()) {
                    let variant = Puzzle::with_rules(puzzle.givens().clone(), self.rules.clone());
                    *puzzle = variant.expect("the rules are for 9x9");
                }
            }
        }
        at
    }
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
    let after = row.get(start + 81..)?;
    let after = if quoted == 1 { after.strip_prefix(b"\"")? } else { after };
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
        word + line[word..]
            .iter()
            .take_while(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'"'))
            .count()
    };
    let tail = line.get(start + 81..)?;
    let is_clear = tail.first().is_none_or(|&byte| parts(byte));
    (is_clear && !is_comment_or_json && is_harmless(tail)).then_some((start, end))
}

/// Whether the text after a puzzle holds neither cages, nor a map, nor another puzzle.
#[inline]
fn is_harmless(tail: &[u8]) -> bool {
    let is_solution = |text| is_full(text) && !could_be_map(text);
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

/// Whether a byte can part a puzzle from what is beside it.
#[inline]
fn parts(byte: u8) -> bool {
    const PARTS: [bool; 256] = {
        let (mut parts, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            parts[byte as usize] = is_separator(byte as char);
            byte += 1;
        }
        parts
    };
    PARTS[usize::from(byte)]
}
