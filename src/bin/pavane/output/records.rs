//! The table of a command that answers each record: the record's own fields around the answer's.

use pavane::sudoku::read::{self, Record};
use rustc_hash::{FxHashMap, FxHashSet};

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
    /// The names of the first record's fields, and of the columns that they get.
    first_names: Vec<String>,
    carried: Vec<String>,
    /// Where each of `carried` stands in it.
    places: FxHashMap<String, usize>,
}

impl RecordTable {
    /// A table with `columns` for the answer, and others to suit the next of `records`.
    pub fn new(format: Format, columns: &[&'static str], records: &mut Records) -> Self {
        let several = records.paths().len() > 1;
        let files = records.paths().iter().filter(|_| several).map(|p| input::name(p)).collect();
        let own_columns = [&LEADING, columns, &TRAILING].concat();
        let first = records.peek(0).map(Record::fields).unwrap_or_default();
        let carried = distinct_names(&first, &own_columns);
        let first_names = first.into_iter().map(|(name, _)| name.into()).collect();
        let places = carried.iter().cloned().zip(0..).collect();
        let shown = &own_columns[usize::from(!several)..own_columns.len() - 1];
        let header =
            shown.iter().copied().chain(carried.iter().map(|name| &**name)).chain(["other"]);
        Self { table: Table::new(format, header), files, own_columns, first_names, carried, places }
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
        let fields = record.fields();
        if !fields.is_empty() {
            self.carry(&fields, &mut row);
        }
    }

    fn carry(&self, fields: &[read::Field<'_>], row: &mut Row) {
        let texts = fields.iter().map(|(_, text)| &**text);
        if fields.iter().map(|(name, _)| &**name).eq(self.first_names.iter().map(|name| &**name)) {
            return self.carried.iter().zip(texts).for_each(|(name, text)| row.text(name, text));
        }
        let names = distinct_names(fields, &self.own_columns);
        if !self.table.is_csv() {
            return names.iter().zip(texts).for_each(|(name, text)| row.text(name, text));
        }
        let (mut placed, mut others) = (Vec::new(), Vec::new());
        for (name, text) in names.iter().zip(texts) {
            match self.places.get(name) {
                Some(&place) => placed.push((place, text)),
                None => others.push(format!("{name}: {text}")),
            }
        }
        placed.sort_unstable();
        placed.iter().for_each(|&(place, text)| row.text(&self.carried[place], text));
        row.text("other", &others.join("; "));
    }
}

/// The fields' names. One that is already taken, say `id`, becomes `input_id`, then `input_id_2`.
fn distinct_names(fields: &[read::Field<'_>], reserved: &[&str]) -> Vec<String> {
    let mut taken: FxHashSet<String> = reserved.iter().map(|&name| name.into()).collect();
    let mut tries = FxHashMap::<&str, usize>::default();
    let mut names = Vec::with_capacity(fields.len());
    for (name, _) in fields {
        let tries = tries.entry(name).or_default();
        names.push(loop {
            let candidate = match std::mem::replace(tries, *tries + 1) {
                0 => name.to_string(),
                1 => format!("input_{name}"),
                number => format!("input_{name}_{number}"),
            };
            if taken.insert(candidate.clone()) {
                break candidate;
            }
        });
    }
    names
}
