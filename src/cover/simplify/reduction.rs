//! What is known of each option of a problem, and the forced moves that follow from that.

use crate::cover::lists::Lists;
use crate::cover::{Bounds, Colour, Entry, Incidence, ItemId, OptionId, Problem, Subproblem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Live,
    /// In every solution.
    Forced,
    /// In none.
    Dropped,
}

/// An option that a forced option rules out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The option that is ruled out.
    pub option: OptionId,
    /// The option that every solution would need.
    pub forced: OptionId,
    /// The item that cannot do without `forced`.
    pub forced_by: ItemId,
    /// The item over which the two clash.
    pub shared: ItemId,
}

/// Every method must be given the problem that it was made from.
pub struct Reduction {
    pub incidence: Incidence,
    /// The colours that those options give each item; no lists at all if there are no colours.
    colours: Lists<Option<Colour>>,
    pub fates: Vec<Fate>,
    /// For each item, its live options, and how many more options it needs and has room for.
    pub live: Vec<u32>,
    pub bounds: Vec<Bounds>,
    live_entries: usize,
    /// Items that need all of their live options.
    tight: Vec<ItemId>,
    /// The first item to be short of options.
    short: Option<ItemId>,
}

impl Reduction {
    pub fn new(problem: &Problem) -> Self {
        let incidence = Incidence::new(problem);
        let items = (0..problem.item_count()).map(ItemId::from);
        let live: Vec<_> = items.clone().map(|item| incidence.options(item).len() as u32).collect();
        let mut bounds = problem.bounds().to_vec();
        bounds.resize(problem.item_count(), Bounds { lower: 0, upper: 1 });
        let spare = |item: &ItemId| live[item.index()].checked_sub(bounds[item.index()].lower);
        let fate = |(id, _)| if problem.is_choosable(id) { Fate::Live } else { Fate::Dropped };
        let mut colours = Lists::default();
        if problem.has_colours() {
            let entries = problem.choosable_options().flat_map(|(_, entries)| entries);
            colours.sort_from(problem.item_count(), entries.map(|it| (it.item.0, it.colour)));
        }
        Self {
            incidence,
            colours,
            fates: problem.options().map(fate).collect(),
            live_entries: live.iter().map(|&options| options as usize).sum(),
            tight: items.clone().rev().filter(|item| spare(item) == Some(0)).collect(),
            short: items.clone().find(|item| spare(item).is_none()),
            live,
            bounds,
        }
    }

    /// The total length of the live options.
    pub fn live_entries(&self) -> usize {
        self.live_entries
    }

    /// The live options of `item`, in order.
    pub fn live_options(&self, item: ItemId) -> impl Iterator<Item = OptionId> + Clone {
        let options = self.incidence.options(item).iter().copied();
        options.filter(|option| self.fates[option.index()] == Fate::Live)
    }

    /// Whether the live options of `item` all give it one colour.
    pub fn is_of_one_colour(&self, item: ItemId) -> bool {
        self.colours.len() > 0 && {
            let uses = self.incidence.options(item).iter().zip(self.colours.get(item.index()));
            let mut live = uses.filter(|(option, _)| self.fates[option.index()] == Fate::Live);
            live.next().is_some_and(|(_, first)| first.is_some() && live.all(|(_, it)| it == first))
        }
    }

    /// Keeps only the solutions of `subproblem`. Returns false once it is clear that it has none.
    pub fn enter(&mut self, problem: &Problem, subproblem: &Subproblem) -> bool {
        let exists = |option: &&OptionId| option.index() < problem.option_count();
        subproblem.excluded.iter().filter(exists).for_each(|&option| self.drop(problem, option));
        for &option in &subproblem.taken {
            match self.fates.get(option.index()) {
                Some(Fate::Live) => self.force(problem, option, |_, _| {}),
                Some(Fate::Forced) => {}
                Some(Fate::Dropped) | None => return false,
            }
        }
        self.settle(problem, |_| {}).is_ok()
    }

    /// Notes that no solution has `option`, if it is live.
    pub fn drop(&mut self, problem: &Problem, option: OptionId) {
        if self.fates[option.index()] != Fate::Live {
            return;
        }
        self.fates[option.index()] = Fate::Dropped;
        self.live_entries -= problem.option(option).len();
        for item in problem.option(option).iter().map(|entry| entry.item) {
            self.live[item.index()] -= 1;
            let (live, needed) = (self.live[item.index()], self.bounds[item.index()].lower);
            if live < needed {
                self.short = self.short.or(Some(item));
            } else if live == needed && needed > 0 {
                self.tight.push(item);
            }
        }
    }

    /// Forces the options that some item cannot do without, and shows `note` what they rule out.
    /// Fails with an item that is short of options.
    pub fn settle(&mut self, problem: &Problem, mut note: impl FnMut(Clash)) -> Result<(), ItemId> {
        while self.short.is_none()
            && let Some(forced_by) = self.tight.pop()
        {
            for place in 0..self.incidence.options(forced_by).len() {
                let forced = self.incidence.options(forced_by)[place];
                if self.short.is_none() && self.fates[forced.index()] == Fate::Live {
                    let note = |option, shared| note(Clash { option, forced, forced_by, shared });
                    self.force(problem, forced, note);
                }
            }
        }
        self.short.map_or(Ok(()), Err)
    }

    /// Puts the live option `forced` in every solution. Shows `note` each option that this rules
    /// out, with the item that they share.
    fn force(
        &mut self,
        problem: &Problem,
        forced: OptionId,
        mut note: impl FnMut(OptionId, ItemId),
    ) {
        self.fates[forced.index()] = Fate::Forced;
        self.live_entries -= problem.option(forced).len();
        let mut filled: Vec<&Entry> = Vec::new();
        for entry in problem.option(forced) {
            let Bounds { lower, upper } = &mut self.bounds[entry.item.index()];
            filled.extend((*upper == 1).then_some(entry));
            (*lower, *upper) = (lower.saturating_sub(1), upper.saturating_sub(1));
            self.live[entry.item.index()] -= 1;
        }
        for entry in filled {
            for place in 0..self.incidence.options(entry.item).len() {
                let option = self.incidence.options(entry.item)[place];
                let agrees = entry.colour.is_some()
                    && self.colours.get(entry.item.index())[place] == entry.colour;
                if self.fates[option.index()] == Fate::Live && !agrees {
                    self.drop(problem, option);
                    note(option, entry.item);
                }
            }
        }
    }
}
