//! Reads records that name their own values, as those of JSON and XML do, as rows of one table.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use super::survey::Survey;
use crate::sudoku::read::error::{Error, RecordError};
use crate::sudoku::read::notation::{Columns, Dialect, Field, Look, Role, Stated, VERBATIM};
use crate::sudoku::read::output::Output;
use crate::sudoku::read::record::Stored;

/// The records of one input, whose keys get their roles once.
#[derive(Default)]
pub struct Keyed {
    survey: Survey,
    /// The survey's column for each key.
    places: HashMap<String, usize>,
    /// The line, values and rules of each record that waits for the roles.
    sample: Vec<(u64, Vec<Field<'static>>, Stated)>,
    roles: Option<Vec<Role>>,
    /// The columns of the last record, which the next one usually shares.
    last: Option<Arc<Columns>>,
}

impl Keyed {
    /// Whether the last record had just these keys.
    pub fn had<'a>(&self, keys: impl Iterator<Item = &'a str>) -> bool {
        self.last.as_ref().is_some_and(|last| keys.eq(last.names.iter().map(String::as_str)))
    }

    /// Adds a record, which has the `stated` rules besides any in its values.
    pub fn add(
        &mut self,
        line: u64,
        values: &[Field],
        mut stated: Stated,
        output: &mut Output,
    ) -> Result<(), Error> {
        stated.add(mem::take(&mut output.announced));
        if self.roles.is_some() {
            self.push(line, values, stated, output);
            return Ok(());
        }
        let mut place = |key: &str| {
            *self.places.entry(key.into()).or_insert_with(|| self.survey.add_column(Some(key)))
        };
        let row: Vec<_> = values.iter().map(|(key, text)| (place(key), &**text)).collect();
        self.survey.add_row(row.into_iter());
        let owned = |(key, text): &Field| (key.to_string().into(), text.to_string().into());
        self.sample.push((line, values.iter().map(owned).collect(), stated));
        if self.survey.is_settled(&output.choices) { self.flush(output) } else { Ok(()) }
    }

    /// Makes do with the sample so far, because no more records follow it directly.
    pub fn flush(&mut self, output: &mut Output) -> Result<(), Error> {
        let sample = mem::take(&mut self.sample);
        if !sample.is_empty() {
            self.roles = Some(self.survey.roles(&output.choices)?);
        }
        let announced = mem::take(&mut output.announced);
        for (line, values, stated) in sample {
            self.push(line, &values, stated, output);
        }
        output.announced = announced;
        Ok(())
    }

    fn push(&mut self, line: u64, values: &[Field], stated: Stated, output: &mut Output) {
        if !self.had(values.iter().map(|(key, _)| &**key)) {
            self.last = Some(Arc::new(self.columns(values, output.choices.puzzle.is_some())));
        }
        let Some(columns) = &self.last else { return };
        let mut row = String::with_capacity(values.iter().map(|(_, text)| text.len() + 1).sum());
        let mut stored = Stored::Unknown;
        for ((_, text), &role) in values.iter().zip(&columns.roles) {
            if role == Role::Solution && text.len() == 81 {
                stored = row.len().try_into().map_or(stored, Stored::At);
            }
            row.extend(text.split(char::from(VERBATIM)).chain(["\x1f"]));
        }
        output.announced = stated;
        let draft = columns.draft(&row).map_err(RecordError::at(line));
        output.push(line, draft).keep(row, Some(columns), stored);
    }

    fn columns(&self, values: &[Field], is_chosen: bool) -> Columns {
        let decided = |key: &str| self.roles.as_ref()?.get(*self.places.get(key)?).copied();
        let promised = |key| Some(Role::of(key)).filter(|&role| role != Role::Puzzle);
        let role = |key| decided(key).or_else(|| promised(key)).unwrap_or(Role::Open);
        let mut roles: Vec<Role> = values.iter().map(|(key, _)| role(key)).collect();
        // Records of several sources may have been put in one file.
        let is_puzzle = |&at: &usize| {
            let (key, text) = &values[at];
            roles[at] == Role::Open
                && (Role::of(key) == Role::Puzzle || matches!(Look::of(text), Look::Puzzle(_)))
        };
        if !roles.contains(&Role::Puzzle)
            && !is_chosen
            && let Some(at) = (0..roles.len()).find(is_puzzle)
        {
            roles[at] = Role::Puzzle;
        }
        let names = values.iter().map(|(key, _)| key.to_string()).collect();
        Columns { dialect: Dialect::new(VERBATIM), names, roles, noun: "key" }
    }
}
