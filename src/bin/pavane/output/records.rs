//! The table of a command that answers each record: the record's own fields around the answer's.

use std::borrow::Cow;

use pavane::sudoku::read::{self, Record};

use super::{Format, Row, Table};
use crate::input::{self, Place, Records};

const LEADING: [&str; 4] = ["file", "line", "puzzle", "rules"];
/// `other` holds the fields of a later record for which the CSV header has no column.
const TRAILING: [&str; 2] = ["error", "other"];

pub struct RecordTable {
    table: Table,
    /// The inputs' names, if there are several.
    files: Vec<String>,
    own_columns: Vec<&'static str>,
    /// The first record's fields, which have columns of their own.
    carried: Vec<String>,
}

impl RecordTable {
    /// A table with `columns` for the answer, and others to suit the next of `records`.
    pub fn new(format: Format, columns: &[&'static str], records: &mut Records) -> Self {
        let several = records.paths().len() > 1;
        let files = records.paths().iter().filter(|_| several).map(|p| input::name(p)).collect();
        let own_columns = [&LEADING, columns, &TRAILING].concat();
        let first = records.peek(0).map(|record| renamed_fields(record, &own_columns));
        let carried: Vec<String> =
            first.into_iter().flatten().map(|(name, _)| name.into()).collect();
        let shown = &own_columns[usize::from(!several)..own_columns.len() - 1];
        let header =
            shown.iter().copied().chain(carried.iter().map(|name| &**name)).chain(["other"]);
        Self { table: Table::new(format, header), files, own_columns, carried }
    }

    pub fn header(&self) -> Vec<u8> {
        self.table.header()
    }

    /// Appends a record's row, in which `answer` writes the command's own columns.
    #[inline]
    pub fn write(&self, record: &Record, out: &mut Vec<u8>, answer: impl FnOnce(&mut Row)) {
        let mut row = self.table.row(out);
        if let Some(file) = self.files.get(Place::of(record).input as usize) {
            row.text("file", file);
        }
        row.number("line", record.line);
        if let Ok(puzzle) = &record.puzzle {
            if puzzle.rules().is_classic() {
                row.plain("puzzle", |out| read::write_line(puzzle, out));
            } else {
                let mut line = Vec::new();
                read::write_line(puzzle, &mut line);
                row.text("puzzle", &String::from_utf8_lossy(&line));
                read::unwritten_rules(puzzle).inspect(|rules| row.text("rules", rules));
            }
        }
        answer(&mut row);
        let fields = renamed_fields(record, &self.own_columns);
        if !fields.is_empty() {
            self.carry(fields, &mut row);
        }
    }

    fn carry(&self, mut fields: Vec<read::Field<'_>>, row: &mut Row) {
        if !self.table.is_csv() {
            return fields.iter().for_each(|(name, text)| row.text(name, text));
        }
        for column in &self.carried {
            if let Some(index) = fields.iter().position(|(name, _)| name == column) {
                row.text(column, &fields.remove(index).1);
            }
        }
        let others: Vec<_> = fields.iter().map(|(name, text)| format!("{name}: {text}")).collect();
        row.text("other", &others.join("; "));
    }
}

/// The record's fields, with `input_` before any name that is already taken.
#[inline]
fn renamed_fields<'a>(record: &'a Record, taken: &[&str]) -> Vec<read::Field<'a>> {
    let mut fields = record.fields();
    for index in 0..fields.len() {
        let (earlier, rest) = fields.split_at_mut(index);
        let name = &mut rest[0].0;
        while taken.contains(&&**name) || earlier.iter().any(|(other, _)| other == name) {
            *name = Cow::Owned(format!("input_{name}"));
        }
    }
    fields
}
