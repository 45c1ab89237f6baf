//! Reads a matrix in text: finds its size, its header and its labels, and builds the problem.

use std::collections::VecDeque;

use super::row::{Row, counts_up, is_bit, is_word};
use super::rows::{Top, rows};
use crate::cover::format::error::{ReadError, to_text};
use crate::cover::format::lines::Lines;
use crate::cover::{Builder, Named};

/// The size, the header, the name of the labels, and two rows.
const DECIDING_ROWS: usize = 5;

pub fn read(lines: Lines) -> Result<Named, ReadError> {
    let (top, mut rest) = rows(lines)?;
    let mut start: VecDeque<Row> = rest.by_ref().take(DECIDING_ROWS).collect::<Result<_, _>>()?;
    let line = start.front().ok_or(ReadError::Empty)?.line;
    let has_size = is_size(&top, &start);
    start.drain(..usize::from(has_size));
    let (items, labels) = take_names(&mut start, top.is_indented && !has_size);

    let mut builder = Builder::new(items.len(), 0).map_err(|why| ReadError::on_line(line, why))?;
    for row in start.into_iter().map(Ok).chain(rest) {
        let row = row?;
        builder.add_option(row.ones(labels, items.len())?).map_err(|why| row.fault(0, why))?;
    }
    let problem = builder.build();
    if has_size {
        check_size(&top.numbers, problem.option_count(), items.len())
            .map_err(|why| ReadError::on_line(line, why))?;
    }
    Ok(Named { problem, items, colours: Vec::new() })
}

/// Whether the first row states the width of the second, and is no row or header like it.
fn is_size(top: &Top, rows: &VecDeque<Row>) -> bool {
    let (first, Some(second)) = (&rows[0], rows.get(1)) else { return false };
    let is_like = first.cells.len() == second.cells.len()
        && (first.cells.iter().all(is_bit) || first.is_header());
    top.numbers.contains(&second.cells.len()) && !is_like && !is_over_labels(rows, top.is_indented)
}

fn check_size(numbers: &[usize], rows: usize, columns: usize) -> Result<(), String> {
    match *numbers {
        [_] | [_, 0] => Ok(()),
        [first, second] if first == columns && second < columns => Err(format!(
            "{second} may be a number of secondary columns, which a matrix cannot mark; write the \
             problem in DLX format, or delete this line if every column is primary"
        )),
        [first, second] if [[rows, columns], [columns, rows]].contains(&[first, second]) => Ok(()),
        _ => Err(format!("this is not the size of the {rows} rows and {columns} columns below")),
    }
}

/// Whether the first row is a header with no cell above the labels, as pandas and R print it.
fn is_over_labels(rows: &VecDeque<Row>, is_indented: bool) -> bool {
    let names = &rows[0].cells;
    let is_header = rows[0].is_header() || counts_up(names.iter(), 0);
    // pandas gives the name of the labels a row of its own.
    let below = rows.iter().skip(1).find(|row| row.cells.len() > 1 || !is_word(&row.cells[0]));
    below.is_some_and(|row| {
        is_header && row.cells.len() == names.len() + 1 && (is_indented || is_word(&row.cells[0]))
    })
}

/// The names of the columns, and the number of labels before them. It takes away any header.
fn take_names(rows: &mut VecDeque<Row>, is_indented: bool) -> (Vec<String>, usize) {
    let is_short = is_over_labels(rows, is_indented);
    let header = rows.pop_front_if(|first| is_short || first.is_header());
    rows.pop_front_if(|row| is_short && row.cells.len() == 1);
    // pandas labels its rows with numbers, under an empty corner. One word alone may be a slip.
    let labelled = header.as_ref().is_some_and(|header| header.cells[0].is_empty())
        || rows.iter().take(2).filter(|row| is_word(&row.cells[0])).count() == 2;
    let labels = usize::from(labelled || is_short);
    let names = match header {
        Some(header) => {
            header.cells.iter().skip(if is_short { 0 } else { labels }).map(to_text).collect()
        }
        None => (1..=rows[0].cells.len() - labels).map(|number| number.to_string()).collect(),
    };
    (names, labels)
}
