//! Writes Knuth's DLX format.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};

use crate::cover::format::lines::tokens;
use crate::cover::format::spelling::Speller;
use crate::cover::{Bounds, Builder, Cost, Entry, Invalid, Named};

/// Writes a problem in DLX format, which [`read_dlx`](crate::cover::read_dlx) reads back as the same.
///
/// # Errors
///
/// Besides the writer's own, [`InvalidInput`](io::ErrorKind::InvalidInput), with nothing written,
/// if the format cannot express the problem: it has no primary item, an empty option or a base
/// cost, or a name is empty, ambiguous or holds white space, `:` or `|`.
/// [`export`](crate::cover::export) mends all of these.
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
    if problem.base_cost() != Cost::ZERO {
        return Err(inexpressible("a base cost".into()));
    }
    if let Some((option, _)) = problem.options().find(|(_, entries)| entries.is_empty()) {
        return Err(inexpressible(format!("option {}, which is empty", option.number())));
    }

    for (index, item) in items.iter().enumerate() {
        // At the very start, U+FEFF would be taken for a byte-order mark.
        let space = if index == 0 && !item.starts_with('\u{feff}') { "" } else { " " };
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

/// A problem with the same solutions and costs that the format can express.
pub fn mend(named: &Named) -> Result<Named, Invalid> {
    let problem = named.problem();
    let (primary, count) = (problem.primary_count(), problem.item_count());
    let has_base = problem.base_cost() != Cost::ZERO || primary == 0;
    let has_empty = problem.options().any(|(_, entries)| entries.is_empty());
    let shift = usize::from(has_base);

    let mut builder = Builder::new(primary + shift, count - primary + usize::from(has_empty))?;
    for (item, bounds) in problem.bounds().iter().enumerate() {
        builder.set_bounds(item, bounds.lower..=bounds.upper)?;
    }
    let moved = |entry: &Entry| match problem.is_primary(entry.item) {
        true => *entry,
        false => Entry { item: (entry.item.index() + shift).into(), ..*entry },
    };
    for (option, entries) in problem.options() {
        let filler = entries.is_empty().then_some(Entry::from(count + shift));
        builder
            .add_option_with_cost(entries.iter().map(moved).chain(filler), problem.cost(option))?;
    }
    if has_base {
        builder.add_option_with_cost([primary], problem.base_cost())?;
    }

    let mut speller = Speller::new(&[], &[':', '|']);
    let mut items = Vec::from_iter(named.items().iter().map(|item| speller.spell(item)));
    items.splice(primary..primary, has_base.then(|| speller.spell("base")));
    items.extend(has_empty.then(|| speller.spell("empty")));
    let mut speller = Speller::new(&[], &[]);
    let colours = named.colours().iter().map(|colour| speller.spell(colour)).collect();
    Ok(Named { problem: builder.build(), items, colours })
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
