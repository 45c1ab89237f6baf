//! The texts above a printed puzzle, made from its record.

use std::collections::BTreeSet;

use anyhow::{Context, bail};
use pavane::budget::Budget;
use pavane::sudoku::logic;
use pavane::sudoku::read::Record;

/// The names that every record has a value for, or can be given one.
const BUILT_IN: [&str; 5] = ["n", "line", "clues", "level", "rating"];

/// Text with the names of fields in braces, such as `No. {id}`.
#[derive(Clone)]
pub struct Template {
    /// Each name, in lower case, with the text before it.
    fields: Vec<(String, String)>,
    end: String,
}

impl Template {
    pub fn parse(mut text: &str) -> anyhow::Result<Self> {
        let mut fields = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let (name, rest) = rest.split_once('}').context("a { has no }")?;
            fields.push((before.to_owned(), name.trim().to_lowercase()));
            text = rest;
        }
        Ok(Self { fields, end: text.to_owned() })
    }

    /// Refuses a name that none of `records` has, which would print as a gap.
    pub fn check(&self, records: &[Record]) -> anyhow::Result<()> {
        let mut known = BTreeSet::from(BUILT_IN.map(String::from));
        known.extend(records.iter().flat_map(Record::fields).map(|(name, _)| name.to_lowercase()));
        if let Some((_, name)) = self.fields.iter().find(|(_, name)| !known.contains(name)) {
            bail!(
                "no puzzle has a field {{{name}}}; there are {}",
                Vec::from_iter(known).join(", ")
            );
        }
        Ok(())
    }

    pub fn fill(&self, subject: &Subject<'_>) -> String {
        let value = |name| subject.stored(name).or_else(|| subject.derived(name));
        let parts = self
            .fields
            .iter()
            .map(|(before, name)| before.clone() + &value(name).unwrap_or_default());
        parts.collect::<String>() + &self.end
    }
}

/// A puzzle that is being printed.
pub struct Subject<'a> {
    pub record: &'a Record,
    /// Its place among the printed puzzles, from 1.
    pub number: usize,
    pub budget: &'a Budget,
}

impl Subject<'_> {
    /// Titles may repeat, so the number stays, for the reader to find the answer by.
    pub fn usual_label(&self) -> String {
        let number = self.stored("id").unwrap_or_else(|| self.number.to_string());
        match self.stored("title").or_else(|| self.stored("name")) {
            Some(title) => format!("{number}. {title}"),
            None => format!("Puzzle {number}"),
        }
    }

    pub fn usual_note(&self) -> String {
        self.stored("level").or_else(|| self.stored("difficulty")).unwrap_or_default()
    }

    fn stored(&self, name: &str) -> Option<String> {
        let mut fields = self.record.fields().into_iter();
        let found = fields.find(|(other, text)| other.to_lowercase() == name && !text.is_empty());
        found.map(|(_, text)| text.into_owned())
    }

    fn derived(&self, name: &str) -> Option<String> {
        let puzzle = self.record.puzzle.as_ref().ok()?;
        let rated = || logic::rate(puzzle, self.budget).ok();
        Some(match name {
            "n" => self.number.to_string(),
            "line" => self.record.line.to_string(),
            "clues" => puzzle.givens().filled().count().to_string(),
            "level" => rated()?.level?.to_string(),
            "rating" => rated()?.rating?.to_string(),
            _ => return None,
        })
    }
}
