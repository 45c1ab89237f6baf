//! Splits text into rows of cells, in the way that its first lines show.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::iter::from_fn;

use csv::{ReaderBuilder, Trim};

use super::nested::{self, Nest};
use super::row::Row;
use crate::cover::format::error::ReadError;
use crate::cover::format::lines::{Lines, tokens};

pub type Rows<'a> = Box<dyn Iterator<Item = Result<Row, ReadError>> + 'a>;

/// What the first line shows besides its cells.
#[derive(Default)]
pub struct Top {
    /// The one or two whole numbers that it consists of, which may be the size of the matrix.
    pub numbers: Vec<usize>,
    /// Whether it is indented further than the second.
    pub is_indented: bool,
}

pub fn rows(lines: Lines<'_>) -> Result<(Top, Rows<'_>), ReadError> {
    let mut text =
        Text { lines, waiting: VecDeque::new(), record_line: None, bytes: VecDeque::new() };
    while text.waiting.len() < 2 && text.fetch()? {}
    let (_, first) = text.waiting.front().ok_or(ReadError::Empty)?;
    let second = text.waiting.get(1).map_or(first, |(_, second)| second);
    if let Some(value) = nested::opening(first).map(<[u8]>::to_vec) {
        text.waiting[0].1 = value;
        return Ok((Top::default(), Box::new(nested_rows(text))));
    }
    let words = first.split(|byte| b",;".contains(byte)).flat_map(tokens).take(3);
    let numbers: Option<Vec<_>> =
        words.map(|word| str::from_utf8(word).ok()?.parse().ok()).collect();
    let numbers = numbers.filter(|numbers| numbers.len() < 3).unwrap_or_default();
    let indent = |line: &[u8]| line.len() - line.trim_ascii_start().len();
    let delimiter = delimiter(first).or(delimiter(second).filter(|_| !numbers.is_empty()));
    let top = Top { numbers, is_indented: indent(first) > indent(second) };
    Ok(match delimiter {
        Some(delimiter) => (top, Box::new(delimited_rows(text, delimiter))),
        None => (top, Box::new(spaced_rows(text))),
    })
}

fn delimiter(line: &[u8]) -> Option<u8> {
    let unquoted = line.trim_ascii().split(|&byte| byte == b'"').step_by(2).flatten().copied();
    unquoted.filter(|byte| b",;\t".contains(byte)).max_by_key(|&byte| byte != b'\t')
}

fn nested_rows(mut text: Text) -> impl Iterator<Item = Result<Row, ReadError>> {
    let mut nest = Nest::default();
    let mut next = move || {
        while nest.rows.is_empty() {
            let Some((number, line)) = text.next()? else { return nest.finish().map(|()| None) };
            nest.add_line(number, &line)?;
        }
        Ok(nest.rows.pop_front())
    };
    from_fn(move || next().transpose())
}

fn spaced_rows(mut text: Text) -> impl Iterator<Item = Result<Row, ReadError>> {
    let row = |(number, line): (usize, Vec<u8>)| {
        let line = line.trim_ascii();
        let is_packed = line.iter().all(u8::is_ascii_digit);
        Row {
            line: number,
            cells: if is_packed { line.chunks(1).collect() } else { tokens(line).collect() },
        }
    };
    from_fn(move || text.next_bare().map(|line| line.map(row)).transpose())
}

fn delimited_rows(text: Text, delimiter: u8) -> impl Iterator<Item = Result<Row, ReadError>> {
    let mut format = ReaderBuilder::new();
    format.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    let mut records = format.from_reader(text).into_byte_records();
    from_fn(move || {
        loop {
            let mut cells = match records.next()?.map_err(csv::Error::into_kind) {
                Ok(cells) => cells,
                Err(csv::ErrorKind::Io(error)) => return Some(Err(error.into())),
                Err(_) => unreachable!("flexible records of bytes have no faults of their own"),
            };
            let line = records.reader_mut().get_mut().record_line.take().unwrap_or(1);
            if let Some(last) = (0..cells.len()).rfind(|&cell| !cells[cell].is_empty()) {
                cells.truncate(last + 1);
                return Some(Ok(Row { line, cells }));
            }
        }
    })
}

/// The lines that are neither blank nor comments, with their numbers. CR ends a line too.
struct Text<'a> {
    lines: Lines<'a>,
    waiting: VecDeque<(usize, Vec<u8>)>,
    /// As a reader, it gives a line at a time, of which these bytes are left.
    bytes: VecDeque<u8>,
    /// The first line that it has given since this was last taken.
    record_line: Option<usize>,
}

impl Text<'_> {
    /// Reads on, and returns false at the end.
    fn fetch(&mut self) -> Result<bool, ReadError> {
        let Some(line) = self.lines.next()? else { return Ok(false) };
        let parts = line.text.split(|&byte| byte == b'\r').filter(|part| !is_decoration(part));
        self.waiting.extend(parts.map(|part| (line.number, part.to_vec())));
        Ok(true)
    }

    fn next(&mut self) -> Result<Option<(usize, Vec<u8>)>, ReadError> {
        while self.waiting.is_empty() && self.fetch()? {}
        Ok(self.waiting.pop_front())
    }

    /// The next line, without the brackets that Python prints around a row.
    fn next_bare(&mut self) -> Result<Option<(usize, Vec<u8>)>, ReadError> {
        while let Some((number, mut line)) = self.next()? {
            if matches!(line.trim_ascii(), [b'[' | b']', ..]) {
                line.retain(|byte| !b"[]".contains(byte));
            }
            if tokens(&line).next().is_some() {
                return Ok(Some((number, line)));
            }
        }
        Ok(None)
    }
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.is_empty()
            && let Some((number, mut line)) = self.next_bare().map_err(io::Error::other)?
        {
            line.push(b'\n');
            self.record_line.get_or_insert(number);
            self.bytes = line.into();
        }
        self.bytes.read(buffer)
    }
}

/// Whether `line` is blank, a comment, Excel's `sep=;` or the size that pandas prints last.
fn is_decoration(line: &[u8]) -> bool {
    match line.trim_ascii() {
        // Without its space, `#` may start a spreadsheet's error, such as `#N/A`.
        []
        | [b'#']
        | [b'#', b' ' | b'\t', ..]
        | [b'/', b'/', ..]
        | [b's', b'e', b'p', b'=', ..] => true,
        line => line.starts_with(b"[") && line.ends_with(b" columns]"),
    }
}
