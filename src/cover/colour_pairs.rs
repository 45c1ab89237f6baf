//! Numbers the different pairs of an item and a colour that a problem's options have.

use rustc_hash::FxHashMap;

use super::lists::Lists;
use super::{ItemId, OptionId, Problem};

/// The pair of an entry that has no colour.
pub const NO_PAIR: u32 = 0;

pub struct ColourPairs {
    /// The pair of each entry, by option; no lists at all if there are no colours.
    of_entries: Lists<u32>,
    /// The item of each pair, from pair 1.
    items: Vec<ItemId>,
}

impl ColourPairs {
    pub fn new(problem: &Problem) -> Self {
        let (mut of_entries, mut items) = (Lists::default(), Vec::new());
        let mut numbers = FxHashMap::default();
        for (_, entries) in problem.options().take_while(|_| problem.has_colours()) {
            of_entries.push(entries.iter().map(|&entry| match entry.colour {
                None => NO_PAIR,
                Some(_) => *numbers.entry(entry).or_insert_with(|| {
                    items.push(entry.item);
                    items.len() as u32
                }),
            }));
        }
        Self { of_entries, items }
    }

    /// The item of each pair, from pair 1.
    pub fn items(&self) -> &[ItemId] {
        &self.items
    }

    /// The items of `option` in `problem`, each with its pair.
    #[inline]
    pub fn entries(
        &self,
        problem: &Problem,
        option: OptionId,
    ) -> impl Iterator<Item = (ItemId, u32)> + Clone {
        let pairs = if self.items.is_empty() { &[] } else { self.of_entries.get(option.index()) };
        let entries = problem.option(option).iter().enumerate();
        entries.map(|(place, entry)| (entry.item, pairs.get(place).copied().unwrap_or(NO_PAIR)))
    }
}
