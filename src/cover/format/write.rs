//! Writes Knuth's DLX format.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};

use super::tokens;
use crate::cover::{Bounds, Named};

/// Writes a problem in DLX format, which [`read_dlx`](super::read_dlx) reads back as the same.
///
/// # Errors
///
/// Besides the writer's own, [`InvalidInput`](io::ErrorKind::InvalidInput), with nothing written,
/// if the format cannot express the problem: it has no primary item or an empty option, or a name
/// is empty, ambiguous or holds white space, `:` or `|`.
pub fn write_dlx<I: Display, C: Display>(
    named: &Named<I, C>,
    mut out: impl Write,
) -> io::Result<()> {
    let problem = named.problem();
    let items = spell(named.items(), &[':', '|'])?;
    spell(named.colours(), &[])?;
    if problem.primary_count() == 0 {
        return Err(inexpressible("a problem with no primary item".into()));
    }
    if let Some((option, _)) = problem.options().find(|(_, entries)| entries.is_empty()) {
        return Err(inexpressible(format!("option {}, which is empty", option.number())));
    }

    for (index, item) in items.iter().enumerate() {
        let space = if index == 0 { "" } else { " " };
        match problem.bounds().get(index) {
            None if index == problem.primary_count() => write!(out, " | {item}"),
            None | Some(&Bounds::ONCE) => write!(out, "{space}{item}"),
            Some(Bounds { lower, upper }) if lower == upper => write!(out, "{space}{upper}|{item}"),
            Some(Bounds { lower, upper }) => write!(out, "{space}{lower}:{upper}|{item}"),
        }?;
    }
    writeln!(out)?;
    problem.options().try_for_each(|(option, _)| writeln!(out, "{}", named.option_text(option)))
}

/// The text of each name, provided that each is one token and no two are alike.
fn spell(names: &[impl Display], forbidden: &[char]) -> io::Result<Vec<String>> {
    let names: Vec<_> = names.iter().map(ToString::to_string).collect();
    let mut seen = HashSet::new();
    for name in &names {
        if tokens(name.as_bytes()).next() != Some(name.as_bytes()) || name.contains(forbidden) {
            return Err(inexpressible(format!("the name {name:?}")));
        }
        if !seen.insert(name) {
            return Err(inexpressible(format!("two things named {name:?}")));
        }
    }
    Ok(names)
}

fn inexpressible(what: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, format!("the DLX format cannot express {what}"))
}
