//! A problem in which only some items must be covered.

use crate::cover::query::excerpt::{Excerpt, Numbering};
use crate::cover::{Bounds, Entry, Incidence, ItemId, OptionId, Problem, Subproblem};

pub struct Relaxation<'a> {
    pub problem: &'a Problem,
    incidence: Incidence,
    /// Both lists are sorted, with no repeats.
    given: Subproblem,
}

impl<'a> Relaxation<'a> {
    pub fn new(problem: &'a Problem, given: &Subproblem) -> Self {
        let mut given = given.clone();
        for options in [&mut given.taken, &mut given.excluded] {
            options.sort_unstable();
            options.dedup();
        }
        Self { problem, incidence: Incidence::new(problem), given }
    }

    pub fn is_given(&self, option: OptionId) -> bool {
        self.given.taken.binary_search(&option).is_ok()
    }

    pub fn is_allowed(&self, option: OptionId) -> bool {
        option.index() < self.problem.option_count()
            && self.problem.is_choosable(option)
            && self.given.excluded.binary_search(&option).is_err()
    }

    /// The options of `item`, whether or not they are allowed.
    pub fn options(&self, item: ItemId) -> &[OptionId] {
        self.incidence.options(item)
    }

    pub fn upper(&self, item: ItemId) -> u32 {
        self.problem.bounds().get(item.index()).map_or(1, |bounds| bounds.upper)
    }

    /// The problem of covering `needed`. It has only the options that can help.
    pub fn needing(&self, needed: &[ItemId]) -> (Problem, Numbering) {
        let Self { problem, given, .. } = self;
        let options = needed.iter().flat_map(|&item| self.options(item)).chain(&given.taken);
        let mut options: Vec<_> = options.copied().collect();
        options.sort_unstable();
        options.dedup();
        options.retain(|&option| self.is_allowed(option));

        let entries = options.iter().flat_map(|&option| problem.option(option));
        let mut numbers = vec![None; problem.item_count()];
        // A given option is forced by an item of its own.
        let mut bounds = vec![Bounds::ONCE; given.taken.len()];
        let needs = needed.iter().map(|&item| (item, problem.bounds()[item.index()].lower));
        let limited = entries.clone().filter(|it| self.upper(it.item) > 1).map(|it| (it.item, 0));
        for (item, lower) in needs.chain(limited) {
            numbers[item.index()].get_or_insert_with(|| {
                bounds.push(Bounds { lower, upper: self.upper(item) });
                ItemId::from(bounds.len() - 1)
            });
        }
        let mut count = bounds.len();
        for entry in entries {
            numbers[entry.item.index()].get_or_insert_with(|| {
                count += 1;
                ItemId::from(count - 1)
            });
        }

        let mut excerpt = Excerpt::new(&bounds, count - bounds.len());
        for option in options {
            let renumber = |it: &Entry| Some(Entry { item: numbers[it.item.index()]?, ..*it });
            let own = given.taken.binary_search(&option).ok().map(Entry::from);
            excerpt.add(option, problem.option(option).iter().filter_map(renumber).chain(own));
        }
        excerpt.build()
    }
}
