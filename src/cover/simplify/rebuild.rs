//! Makes a reduction into a problem, leaving out the items that say nothing new.

use super::reduction::{Fate, Reduction};
use crate::cover::tuning::simplify::MOST_ITEMS_COMPARED;
use crate::cover::{Bounds, Entry, ItemId, OptionId, Problem};

impl Reduction {
    /// The simpler form of `problem`, once this is settled.
    pub fn rebuild(&self, problem: &Problem) -> Problem {
        let is_kept = self.items_that_matter(problem);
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

    /// Whether to keep each item.
    fn items_that_matter(&self, problem: &Problem) -> Vec<bool> {
        let mut is_kept: Vec<_> = self.live.iter().map(|&options| options > 0).collect();
        let primaries =
            |entries: &[Entry]| entries.iter().filter(|it| problem.is_primary(it.item)).count();
        let mut primaries: Vec<_> = problem.options().map(|(_, it)| primaries(it) as u32).collect();
        for item in (0..problem.item_count()).rev().map(ItemId::from) {
            // Without a primary item, an option would no longer be choosable.
            let holders = self.live_options(item).take_while(|_| problem.is_primary(item));
            if is_kept[item.index()]
                && self.is_implied(problem, item, &is_kept)
                && holders.clone().all(|option| primaries[option.index()] > 1)
            {
                is_kept[item.index()] = false;
                holders.for_each(|option| primaries[option.index()] -= 1);
            }
        }
        is_kept
    }

    /// Whether the other kept items imply all that `item` says. It has a live option.
    fn is_implied(&self, problem: &Problem, item: ItemId, is_kept: &[bool]) -> bool {
        let (live, Bounds { lower, upper }) = (self.live[item.index()], self.bounds[item.index()]);
        if lower == 0 && (live <= upper || self.is_of_one_colour(item)) {
            return true;
        }
        let first = self.live_options(item).next().expect("the item has a live option");
        let others = problem.option(first).iter().take(MOST_ITEMS_COMPARED).map(|it| it.item);
        others.filter(|&it| it != item && problem.is_primary(it) && is_kept[it.index()]).any(
            |other| {
                let (bounds, options) = (self.bounds[other.index()], self.incidence.options(other));
                let is_as_needy = self.live[other.index()] == live && bounds.lower >= lower;
                bounds.upper <= upper
                    && (lower == 0 || is_as_needy)
                    && self.live_options(item).all(|option| options.binary_search(&option).is_ok())
            },
        )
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
