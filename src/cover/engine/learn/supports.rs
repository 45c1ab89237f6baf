//! The clauses that say which options a colour needs.
//!
//! A colour needs one of the options that have it. More can be said if some needed item has the
//! colour's item in all of its options: the colour then needs one of *those*. That is the support
//! encoding (Gent, 2002), under which propagation keeps each such table of options arc consistent.

use crate::cover::colour_pairs::{ColourPairs, NO_PAIR};
use crate::cover::lists::Lists;
use crate::cover::tuning::learn::SUPPORTS_PER_ENTRY;
use crate::cover::{Incidence, ItemId, OptionId, Problem};

#[derive(Default)]
pub struct Supports {
    /// Each pair needs one of the options in the list of the same index. A pair may be repeated.
    pub pairs: Vec<u32>,
    pub options: Lists<OptionId>,
    /// For each item, how many needed items have it in all their options.
    pub tables: Vec<u32>,
}

impl Supports {
    pub fn new(problem: &Problem, pairs: &ColourPairs) -> Self {
        let mut supports = Self { tables: vec![0; problem.item_count()], ..Self::default() };
        if !problem.has_colours() {
            return supports;
        }
        let incidence = Incidence::new(problem);
        let coloured = |&option: &OptionId| {
            let entries = pairs.entries(problem, option).filter(|&(_, pair)| pair != NO_PAIR);
            entries.map(move |(item, pair)| (item, pair, option))
        };
        let mut effort = SUPPORTS_PER_ENTRY * problem.entry_count();
        let mut uses = Vec::new();
        for item in (0..problem.primary_count()).filter(|&it| problem.bounds()[it].lower > 0) {
            let options = incidence.options(ItemId::from(item));
            let entries = options.iter().map(|&option| problem.option(option).len()).sum();
            let Some(left) = effort.checked_sub(entries) else { break };
            effort = left;
            uses.clear();
            uses.extend(options.iter().flat_map(coloured));
            uses.sort_unstable();
            for table in uses.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() == options.len()) {
                supports.tables[table[0].0.index()] += 1;
                for support in table.chunk_by(|a, b| a.1 == b.1) {
                    supports.push(support[0].1, support.iter().map(|&(.., option)| option));
                }
            }
        }

        let mut times = vec![0; pairs.items().len() + 1];
        supports.pairs.iter().for_each(|&pair| times[pair as usize] += 1);
        let users = problem.choosable_options().flat_map(|(option, _)| coloured(&option));
        let users = Lists::sorted(times.len(), users.map(|(_, pair, option)| (pair, option)));
        for (pair, item) in (1..).zip(pairs.items()) {
            match supports.tables[item.index()] {
                0 => supports.push(pair, users.get(pair as usize).iter().copied()),
                tables if times[pair as usize] < tables => supports.push(pair, []),
                _ => {}
            }
        }
        supports
    }

    fn push(&mut self, pair: u32, options: impl IntoIterator<Item = OptionId>) {
        self.pairs.push(pair);
        self.options.push(options);
    }
}
