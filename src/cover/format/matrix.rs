//! Reads a 0/1 matrix, as plain text or CSV.

use std::io::Read;

use csv::{ByteRecord, ReaderBuilder, Trim};

use super::{ReadError, excerpt, read_bytes, to_text, tokens};
use crate::cover::{Builder, Invalid, Named};

/// Reads a 0/1 matrix: each column is a primary item, and each row an option.
///
/// Cells are separated by commas, semicolons, tabs or spaces, or not at all. The first row may
/// name the columns, which are otherwise named by their numbers, and the first column may label
/// the rows. Blank lines, and lines that start with `# `, are skipped. The column of an error counts
/// cells.
///
/// ```
/// let matrix = pavane::cover::read_matrix("tea,cake\n1,0\n1,1\n".as_bytes())?;
/// assert_eq!(matrix.items(), ["tea", "cake"]);
/// # Ok::<(), pavane::cover::ReadError>(())
/// ```
pub fn read_matrix(mut input: impl Read) -> Result<Named, ReadError> {
    let mut bytes = read_bytes(&mut input)?;
    blank_out_decoration(&mut bytes);
    parse(&bytes)
}

/// Turns into spaces the comments, Excel's `sep=;` line and the brackets that Python prints.
fn blank_out_decoration(input: &mut [u8]) {
    for line in input.split_mut(|byte| matches!(byte, b'\n' | b'\r')) {
        match line.trim_ascii() {
            // Without its space, `#` may start a spreadsheet's error, such as `#N/A`.
            [b'#'] | [b'#', b' ' | b'\t', ..] | [b's', b'e', b'p', b'=', ..] => line.fill(b' '),
            [b'[' | b']', ..] => line
                .iter_mut()
                .filter(|byte| matches!(byte, b'[' | b']'))
                .for_each(|byte| *byte = b' '),
            _ => {}
        }
    }
}

fn parse(input: &[u8]) -> Result<Named, ReadError> {
    let mut rows = rows(input);
    let first = rows.next().ok_or(ReadError::Empty)??;
    let (header, first) = if first.is_header() {
        (Some(first), rows.next().transpose()?)
    } else {
        (None, Some(first))
    };
    let second = rows.next().transpose()?;

    // pandas labels its rows with numbers, under an empty corner. One word alone may be a slip.
    let has_label = |row: &Option<Row>| row.as_ref().is_some_and(|row| is_word(&row.cells[0]));
    let labelled = header.as_ref().is_some_and(|header| header.cells[0].is_empty())
        || (has_label(&first) && has_label(&second));
    let labels = usize::from(labelled);
    let items: Vec<_> = match (&header, &first) {
        (Some(header), _) => header.cells.iter().skip(labels).map(to_text).collect(),
        (None, Some(row)) => (1..=row.cells.len() - labels).map(|n| n.to_string()).collect(),
        (None, None) => unreachable!("the first row is either a header or an option"),
    };

    let too_large = |invalid: Invalid| invalid.to_string();
    let top = header.as_ref().or(first.as_ref()).map_or(0, |row| row.offset);
    let mut builder =
        Builder::new(items.len(), 0).map_err(|error| fault(input, top, 0, too_large(error)))?;
    for row in first.into_iter().chain(second).map(Ok).chain(rows) {
        let row = row?;
        let ones = row
            .ones(labels, items.len())
            .map_err(|(cell, message)| fault(input, row.offset, cell, message))?;
        builder.add_option(ones).map_err(|error| fault(input, row.offset, 0, too_large(error)))?;
    }
    Ok(Named { problem: builder.build(), items, colours: Vec::new() })
}

/// A row that is not blank, without the empty cells at its end.
struct Row {
    /// Where it starts in the input.
    offset: usize,
    cells: ByteRecord,
}

impl Row {
    /// Whether the cells name the columns: by words, by counting up as pandas does, or by
    /// anything at all after an empty corner.
    fn is_header(&self) -> bool {
        let corner = usize::from(self.cells[0].is_empty());
        let names = || self.cells.iter().skip(corner);
        let counts_from = |start: usize| {
            names().zip(start..).all(|(name, number)| name == number.to_string().as_bytes())
                && names().count() + start > 2
        };
        let is_bit = |cell| matches!(number(cell), Some(0.0 | 1.0));
        names().all(is_word)
            || (corner == 1 && !names().all(is_bit))
            || counts_from(0)
            || counts_from(1)
    }

    /// The columns that hold a 1; or the cell that is wrong, and why.
    fn ones(&self, labels: usize, width: usize) -> Result<Vec<usize>, (usize, String)> {
        let mut ones = Vec::new();
        for (column, cell) in self.cells.iter().skip(labels).enumerate() {
            match number(cell) {
                Some(0.0) => {}
                Some(1.0) => ones.push(column),
                _ if cell.is_empty() => {
                    return Err((labels + column, "an empty cell; write 0 or 1".into()));
                }
                _ => {
                    return Err((
                        labels + column,
                        format!("{:?} is neither 0 nor 1", excerpt(cell)),
                    ));
                }
            }
        }
        let length = self.cells.len() - labels;
        if length != width {
            let message = format!("this row has {length} cells, but the first row has {width}");
            return Err((labels + length.min(width), message));
        }
        Ok(ones)
    }
}

fn number(cell: &[u8]) -> Option<f64> {
    match cell {
        b"0" => Some(0.0),
        b"1" => Some(1.0),
        _ if cell.eq_ignore_ascii_case(b"false") => Some(0.0),
        _ if cell.eq_ignore_ascii_case(b"true") => Some(1.0),
        _ => str::from_utf8(cell).ok()?.parse().ok(),
    }
}

/// Whether `cell` is a name, and not a number or mere punctuation.
fn is_word(cell: &[u8]) -> bool {
    number(cell).is_none() && cell.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

fn rows(input: &[u8]) -> Box<dyn Iterator<Item = Result<Row, ReadError>> + '_> {
    let lines = input
        .split(|byte| matches!(byte, b'\n' | b'\r'))
        .filter(|line| tokens(line).next().is_some());
    let first_line = lines.clone().next().unwrap_or_default().trim_ascii();
    let unquoted = first_line.split(|&byte| byte == b'"').step_by(2).flatten();
    match unquoted
        .filter(|byte| matches!(byte, b',' | b';' | b'\t'))
        .max_by_key(|&&byte| byte != b'\t')
    {
        Some(&delimiter) => Box::new(delimited_rows(input, delimiter)),
        None => Box::new(lines.map(move |line| {
            let offset = line.as_ptr().addr() - input.as_ptr().addr();
            let line = line.trim_ascii();
            let cells = if line.iter().all(u8::is_ascii_digit) {
                line.chunks(1).collect()
            } else {
                tokens(line).collect()
            };
            Ok(Row { offset, cells })
        })),
    }
}

fn delimited_rows(input: &[u8], delimiter: u8) -> impl Iterator<Item = Result<Row, ReadError>> {
    let mut format = ReaderBuilder::new();
    format.delimiter(delimiter).has_headers(false).flexible(true);
    format.trim(Trim::All).from_reader(input).into_byte_records().filter_map(|record| {
        let mut cells = match record {
            Ok(cells) => cells,
            Err(error) => return Some(Err(ReadError::Io(error.into()))),
        };
        let offset = cells.position().map_or(0, |position| position.byte() as usize);
        cells.truncate((0..cells.len()).rfind(|&cell| !cells[cell].is_empty())? + 1);
        Some(Ok(Row { offset, cells }))
    })
}

fn fault(input: &[u8], offset: usize, cell: usize, message: String) -> ReadError {
    // The CSV reader places a row before the line ends that it skipped to reach it.
    let skipped = input[offset..]
        .split(|&byte| byte == b'\n')
        .take_while(|line| matches!(line, [] | [b'\r']));
    let line = memchr::memchr_iter(b'\n', &input[..offset]).count() + skipped.count() + 1;
    ReadError::At { line, column: cell + 1, message }
}
