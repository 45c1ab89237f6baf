//! Finds the puzzle in one JSON value: a string, an array of cells or rows, or an object.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::RecordError;
use super::draft::Draft;
use super::line::{read_cells, read_field};
use super::record::Beside;
use super::roles::{Look, Name, Roles};
use super::row::{Row, WIDEST};

/// What a value turns out to be.
#[expect(clippy::large_enum_variant, reason = "it is returned once and never stored")]
pub(super) enum Found {
    Record(Result<Draft, RecordError>, Beside),
    /// An array or object with records inside it.
    Container,
    Nothing,
}

/// Reads a value. If `is_expected`, its place is a puzzle's, and anything else is an error.
pub(super) fn read(text: &str, line: u64, is_expected: bool) -> Found {
    let found = if text.starts_with('{') {
        let members = serde_json::Deserializer::from_str(text).deserialize_map(Members);
        members.map(|members| read_object(&members, line))
    } else {
        serde_json::from_str(text).map(|value| read_other(&value, line))
    };
    let record = |draft| Found::Record(draft, Beside::default());
    match found {
        Ok(Found::Nothing) if is_expected => {
            record(Err(RecordError::new(line, "no puzzle in this JSON value")))
        }
        Ok(found) => found,
        // A program's list may have other quotes, spaces for commas, or one comma too many.
        Err(error) => record(read_list(text).ok_or_else(|| syntax(&error, line))),
    }
}

pub(super) fn syntax(error: &serde_json::Error, first_line: u64) -> RecordError {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    RecordError::new(
        first_line + error.line().saturating_sub(1) as u64,
        format!("not JSON: {cause}"),
    )
}

fn read_list(text: &str) -> Option<Draft> {
    let widths = text.split('[').map(|row| Row::split(row).cells.len()).filter(|&width| width > 0);
    read_cells(text).ok().filter(|_| text.starts_with('[') && widths.clone().min() == widths.max())
}

fn read_other(value: &Value, line: u64) -> Found {
    if look(value).is_grid() {
        let draft = even_rows(value).and_then(|()| read_field(&text_of(value)));
        Found::Record(draft.map_err(|cause| RecordError::new(line, cause)), Beside::default())
    } else if holds_puzzle(value) {
        Found::Container
    } else {
        Found::Nothing
    }
}

fn read_object(members: &[(String, Value)], line: u64) -> Found {
    let columns: Vec<_> = members.iter().map(|(key, value)| (Name::of(key), look(value))).collect();
    let is_nested = || members.iter().any(|(key, value)| member_holds_puzzle(key, value));
    let puzzles = columns.iter().filter(|(_, look)| *look == Look::Puzzle).count();
    let roles = Roles::assign(&columns).filter(|roles| match columns[roles.puzzle] {
        (name, look) if look.is_grid() => name == Name::Puzzle || puzzles <= 1,
        _ => !is_nested(),
    });
    let Some(roles) = roles else {
        return if is_nested() { Found::Container } else { Found::Nothing };
    };
    let texts: Vec<_> = members.iter().map(|(_, value)| text_of(value)).collect();
    let draft = even_rows(&members[roles.puzzle].1)
        .map_err(|cause| (roles.puzzle, cause))
        .and_then(|()| roles.draft(&texts))
        .map_err(|(index, cause)| {
            RecordError::new(line, format!("key {:.40}: {cause}", members[index].0))
        });
    let fields = members.iter().zip(&texts).enumerate().filter(|&(index, _)| roles.is_text(index));
    let fields = fields.map(|(_, ((key, _), text))| (key.clone().into(), text.to_string().into()));
    Found::Record(draft, Beside::parsed(fields.collect(), roles.solution(&texts)))
}

fn holds_puzzle(value: &Value) -> bool {
    match value {
        Value::Object(members) => {
            members.iter().any(|(key, value)| member_holds_puzzle(key, value))
        }
        Value::Array(items) => look(value).is_grid() || items.iter().any(holds_puzzle),
        _ => look(value).is_grid(),
    }
}

fn member_holds_puzzle(key: &str, value: &Value) -> bool {
    Name::of(key) != Name::Solution && holds_puzzle(value)
}

fn look(value: &Value) -> Look {
    let is_cell = |cell: &Value| match cell {
        Value::String(text) => text.chars().count() <= 2,
        _ => !cell.is_array() && !cell.is_object(),
    };
    let is_row = |row: &Value| {
        row.as_array().is_some_and(|cells| cells.len() <= WIDEST && cells.iter().all(is_cell))
    };
    match value {
        Value::Array(items)
            if items.iter().all(is_cell)
                || items.iter().all(is_row)
                || spelled_rows(items).is_some() =>
        {
            Look::of(&text_of(value))
        }
        Value::Array(_) | Value::Object(_) => Look::Other,
        Value::Number(number) if number.as_f64().is_some_and(|number| number < 1e30) => {
            Look::Scalar
        }
        _ => Look::of(&text_of(value)),
    }
}

/// The rows, if each is a string. Strings that can be whole 4x4 puzzles are not rows.
fn spelled_rows(items: &[Value]) -> Option<Vec<&str>> {
    let rows: Vec<&str> = items.iter().map(Value::as_str).collect::<Option<_>>()?;
    let first = Row::split(rows.first()?);
    let is_small = |row: &&str| Row::split(row).cells.iter().all(|cell| cell.is_within(4));
    let is_lines = || first.cells.len() >= 15 && (rows.len() < 15 || rows.iter().all(is_small));
    ((4..=WIDEST).contains(&first.cells.len()) && first.is_plausible() && !is_lines())
        .then_some(rows)
}

/// A value as a table would hold it.
fn text_of(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        _ => match value.as_array().and_then(|items| spelled_rows(items)) {
            Some(rows) => rows.join(if rows[0].contains(' ') { " " } else { "" }).into(),
            None => value.to_string().into(),
        },
    }
}

/// A short row and a long one would otherwise pass for two good ones.
fn even_rows(value: &Value) -> Result<(), String> {
    let rows = value.as_array().map_or(&[][..], Vec::as_slice);
    let widths: Vec<usize> = match spelled_rows(rows) {
        Some(rows) => rows.iter().map(|row| Row::split(row).cells.len()).collect(),
        None => rows.iter().filter_map(Value::as_array).map(Vec::len).collect(),
    };
    match widths.iter().position(|&width| width != rows.len()) {
        None => Ok(()),
        Some(_) if widths.iter().all(|&width| width == widths[0]) => {
            Err(format!("{} rows, expected {}", rows.len(), widths[0]))
        }
        Some(odd) => {
            Err(format!("row {} has {} cells, expected {}", odd + 1, widths[odd], rows.len()))
        }
    }
}

/// Keeps an object's members in their order, which [`Value`] does not.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, Value)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
