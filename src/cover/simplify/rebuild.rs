//! Makes a reduction into a problem, leaving out the items that say nothing new.

use super::reduction::{Fate, Reduction};
use crate::cover::{Bounds, Entry, ItemId, OptionId, Problem};

impl Reduction {
    /// The simpler form of `problem`, once this is settled.
    pub fn rebuild(&self, problem: &Problem) -> Problem {
        let mut is_kept: Vec<_> = self.live.iter().map(|&options| options > 0).collect();
        for item in (0..problem.item_count()).rev() {
            is_kept[item] = is_kept[item] && !self.is_redundant(problem, item.into(), &is_kept);
        }
        let (primary, secondary) = is_kept.split_at(problem.primary_count());
        let mut bounds: Vec<_> = (0..primary.len())
            .filter(|&item| primary[item])
            .map(|item| self.bounds[item])
            .collect();
        let mut own_items = bounds.len()..;
        let forced = self.fates.iter().filter(|&&fate| fate == Fate::Forced).count();
        bounds.resize(bounds.len() + forced, Bounds::ONCE);

        let number = |next: &mut usize, &is_kept: &bool| {
            *next += usize::from(is_kept);
            Some(is_kept.then(|| ItemId::from(*next - 1)))
        };
        let numbers =
            primary.iter().scan(0, number).chain(secondary.iter().scan(bounds.len(), number));
        let numbers: Vec<_> = numbers.collect();
        let secondary_count = numbers[primary.len()..].iter().flatten().count();
        problem.with_items(bounds, secondary_count, |option, entries| {
            match self.fates[option.index()] {
                Fate::Live => entries.extend(problem.option(option).iter().filter_map(|entry| {
                    Some(Entry { item: numbers[entry.item.index()]?, ..*entry })
                })),
                Fate::Forced => entries.extend(own_items.next().map(Entry::from)),
                Fate::Dropped => {}
            }
        })
    }

    /// Whether the other kept items imply all that `item` says. It has a live option.
    fn is_redundant(&self, problem: &Problem, item: ItemId, is_kept: &[bool]) -> bool {
        let (live, Bounds { lower, upper }) = (self.live[item.index()], self.bounds[item.index()]);
        let mut options = self.live_options(item);
        let other_primaries = |option| {
            let items = problem.option(option).iter().map(|entry| entry.item);
            items.filter(|&other| {
                other != item && problem.is_primary(other) && is_kept[other.index()]
            })
        };
        // Without a primary item, an option would no longer be choosable.
        if lower == 0 && live <= upper {
            return options.all(|option| other_primaries(option).next().is_some());
        }
        let first = options.next().expect("the item has a live option");
        let has = |option, entry: &Entry| problem.option(option).contains(entry);
        let all_have = |entry: &Entry| options.clone().all(|option| has(option, entry));
        let own = problem.option(first).iter().filter(|entry| entry.item == item);
        if own.filter(|entry| entry.colour.is_some()).any(all_have) {
            return true;
        }
        other_primaries(first).any(|other| {
            let bounds = self.bounds[other.index()];
            let same_options = self.live[other.index()] == live;
            bounds.upper <= upper
                && (lower == 0 || (same_options && bounds.lower >= lower))
                && all_have(&other.into())
        })
    }
}

/// A problem with the options of `problem`, and no solution.
pub fn unsolvable(problem: &Problem) -> Problem {
    problem.with_items(vec![Bounds::ONCE], 0, |_, _| {})
}

impl Problem {
    /// This problem with other items. `append` gives each option its entries.
    fn with_items(
        &self,
        bounds: Vec<Bounds>,
        secondary_count: usize,
        mut append: impl FnMut(OptionId, &mut Vec<Entry>),
    ) -> Self {
        let (mut starts, mut entries) = (vec![0], Vec::new());
        for (option, _) in self.options() {
            append(option, &mut entries);
            starts.push(entries.len() as u32);
        }
        let colours = entries.iter().map(|entry| entry.colour_code()).max();
        Self {
            item_count: bounds.len() + secondary_count,
            bounds,
            starts,
            entries,
            costs: self.costs.clone(),
            colour_count: colours.unwrap_or(0) as usize,
        }
    }
}
