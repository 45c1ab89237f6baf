//! English for messages.

use std::fmt::Display;

/// Joins things as a sentence does: `a`, `a and b`, `a, b and c`.
pub fn listing<T: Display>(things: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = things.into_iter().map(|thing| thing.to_string()).collect();
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}
