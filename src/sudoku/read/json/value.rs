//! Takes JSON values apart without copying them.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::sudoku::read::notation::{Row, WIDEST};

/// The most levels of arrays and objects in which a puzzle may lie.
pub const DEEPEST: usize = 32;

/// The key and the JSON of a member. In an array the key is the index.
pub type Entry<'a> = (Cow<'a, str>, &'a str);

/// The members of an array or object. If one is cut short, it has the JSON from its key on.
pub fn entries(json: &str) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    if json.starts_with(['{', '[']) {
        // Only the end can be at fault, since the JSON has been measured.
        let _ =
            serde_json::Deserializer::from_str(json).deserialize_any(Entries(json, &mut entries));
    }
    entries
}

/// A value as a table would hold it.
pub fn text(json: &str) -> Cow<'_, str> {
    match json.as_bytes() {
        b"null" => "".into(),
        [b'"', .., b'"'] if !json.contains('\\') => json[1..json.len() - 1].into(),
        [b'"', ..] => serde_json::from_str(json).map_or(json.into(), Cow::Owned),
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [b'"' | b'{', ..]) => {
            list_text(json).map_or(json.into(), Cow::Owned)
        }
        _ => json.into(),
    }
}

/// The grid in a list that has a string for each row, an object for each cell, or a chat.
fn list_text(json: &str) -> Option<String> {
    let items: Vec<_> = entries(json).into_iter().map(|(_, item)| item).collect();
    let member = |item, key| Some(entries(item).into_iter().find(|(name, _)| name == key)?.1);
    if let Some(question) = items.iter().rfind(|item| member(item, "role") == Some("\"user\"")) {
        return Some(text(member(question, "content")?).into_owned());
    }
    let cell =
        |item| member(item, "val").or(member(item, "value")).filter(|_| entries(item).len() == 1);
    if let Some(cells) = items.iter().map(|item| cell(item)).collect::<Option<Vec<_>>>() {
        return Some(cells.join(","));
    }
    let first = Row::split(&text(items.first().filter(|item| item.starts_with('"'))?));
    let is_row = (4..=WIDEST).contains(&first.cells.len()) && first.is_plausible();
    let are_rows = is_row
        && (4..2 * first.cells.len()).contains(&items.len())
        && !items.iter().all(|item| Row::split(item).is_4x4());
    are_rows.then(|| items.into_iter().map(text).collect::<Vec<_>>().join("\n"))
}

struct Entries<'a, 'de>(&'de str, &'a mut Vec<Entry<'de>>);

impl<'de> Visitor<'de> for Entries<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.1.push((self.1.len().to_string().into(), item.get()));
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(key) = members.next_key::<&RawValue>()?.map(RawValue::get) {
            let rest = &self.0[key.as_ptr().addr() - self.0.as_ptr().addr() + key.len()..];
            let value = members.next_value::<&RawValue>();
            self.1.push((text(key), value.as_ref().map_or(rest, |value| value.get())));
            value?;
        }
        Ok(())
    }
}
