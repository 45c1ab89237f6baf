//! Writes each visible sheet of an Excel workbook as CSV.

use std::fs::File;
use std::io::BufReader;
use std::sync::{Arc, Mutex};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::piped::{Out, Outcome, piped};
use crate::sudoku::read::notation::WIDEST;
use crate::sudoku::read::source::Input;

/// A puzzle and its solution at 25x25, with a column for each cell, fit.
const MOST_COLUMNS: usize = 2000;

type Workbook = Xlsx<BufReader<File>>;

pub fn sheets<'a>(file: BufReader<File>) -> Outcome<Vec<Input<'a>>> {
    let workbook = Xlsx::new(file)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let workbook = Arc::new(Mutex::new(workbook));
    let input = |sheet: calamine::Sheet| {
        let workbook = Arc::clone(&workbook);
        let write = move |out: &mut Out| {
            write(&mut *workbook.lock().or(Err("it is damaged"))?, &sheet.name, out)
        };
        Input { name: "sheet.csv".into(), ..piped("workbook", None, write) }
    };
    Ok(sheets.into_iter().map(input).collect())
}

fn write(workbook: &mut Workbook, sheet: &str, out: &mut Out) -> Outcome {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(out);
    // Empty cells are not stored, but a grid needs them.
    let (last_row, last_column) = cells.dimensions().end;
    let (mut row, mut number) =
        (vec![String::new(); (last_column as usize + 1).clamp(2, WIDEST)], 0);
    loop {
        let cell = cells.next_cell()?;
        let (next, column) = cell
            .as_ref()
            .map_or((last_row.clamp(number, number + 25) + 1, 0), |cell| cell.get_position());
        if column as usize >= MOST_COLUMNS || next > 1 << 21 {
            return Err(format!("a sheet has over {MOST_COLUMNS} columns, or too many rows").into());
        }
        while number < next {
            csv.write_record(&row)?;
            row.iter_mut().for_each(String::clear);
            number += 1;
        }
        let Some(cell) = cell else { return Ok(csv.flush()?) };
        row.resize(row.len().max(column as usize + 1), String::new());
        row[column as usize] = match cell.get_value().clone().into() {
            // Written out in full, a rounded number would pass for a puzzle.
            Data::Float(number) if number >= 1e15 => format!("{number:E}").replace('E', "E+"),
            Data::DateTime(time) if time.is_datetime() => {
                let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
                let text = format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
                text.trim_end_matches(" 00:00:00").into()
            }
            other => other.to_string(),
        };
    }
}
