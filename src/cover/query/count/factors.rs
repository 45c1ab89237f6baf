//! Divides a problem into factors that share no item, so that their counts multiply.

use std::borrow::Cow;

use num_bigint::BigUint;

use crate::cover::{Builder, Entry, ItemId, OptionId, Problem};

/// The factors of a problem, by their number of options and then by their first item.
///
/// A factor keeps the order of its items and of its choosable options, and numbers them afresh;
/// but a problem with one factor is left as it is. Checkpoints rely on all of this.
pub struct Factors<'a> {
    problem: &'a Problem,
    /// Factor `f` has `items[starts[f].0..starts[f + 1].0]`, and likewise `options`.
    starts: Vec<(usize, usize)>,
    items: Vec<ItemId>,
    options: Vec<OptionId>,
    /// Each item's index in its factor.
    renumbered: Vec<u32>,
}

impl<'a> Factors<'a> {
    /// The problem as its own only factor.
    pub fn whole(problem: &'a Problem) -> Self {
        let starts = vec![(0, 0), (problem.item_count(), problem.option_count())];
        Self { problem, starts, items: Vec::new(), options: Vec::new(), renumbered: Vec::new() }
    }

    pub fn of(problem: &'a Problem) -> Self {
        let leaders = leaders(problem);
        let leads = |item: &usize| leaders[*item] as usize == *item;
        if (0..problem.primary_count()).filter(leads).count() <= 1 {
            return Self::whole(problem);
        }
        let leader_of = |option: OptionId| leaders[problem.option(option)[0].item.index()];
        let mut options: Vec<_> = problem.choosable_options().map(|(option, _)| option).collect();
        let mut sizes = vec![0u32; problem.primary_count()];
        options.iter().for_each(|&option| sizes[leader_of(option) as usize] += 1);
        let rank = |leader: u32| (sizes[leader as usize], leader);
        options.sort_by_key(|&option| rank(leader_of(option)));

        // A secondary item that leads itself is in no option.
        let items = (0..problem.item_count()).map(ItemId::from);
        let mut items: Vec<_> =
            items.filter(|item| problem.is_primary(ItemId(leaders[item.index()]))).collect();
        items.sort_by_key(|item| rank(leaders[item.index()]));

        let mut renumbered = vec![0; problem.item_count()];
        let mut starts = vec![(0, 0)];
        for factor in items.chunk_by(|a, b| leaders[a.index()] == leaders[b.index()]) {
            factor.iter().zip(0..).for_each(|(item, index)| renumbered[item.index()] = index);
            let (items, options) = starts[starts.len() - 1];
            starts.push((items + factor.len(), options + sizes[factor[0].index()] as usize));
        }
        Self { problem, starts, items, options, renumbered }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number in the whole problem of an option of `factor`.
    pub fn original(&self, factor: usize, option: OptionId) -> OptionId {
        if self.len() == 1 { option } else { self.options[self.starts[factor].1 + option.index()] }
    }

    pub fn get(&self, factor: usize) -> Cow<'a, Problem> {
        if self.len() == 1 {
            return Cow::Borrowed(self.problem);
        }
        const VALID: &str = "a part of a valid problem is valid";
        let (start, end) = (self.starts[factor], self.starts[factor + 1]);
        let items = &self.items[start.0..end.0];
        let primary = items.partition_point(|&item| self.problem.is_primary(item));
        let mut builder = Builder::new(primary, items.len() - primary).expect(VALID);
        for (index, item) in items[..primary].iter().enumerate() {
            let bounds = self.problem.bounds()[item.index()];
            builder.set_bounds(index, bounds.lower..=bounds.upper).expect(VALID);
        }
        for &option in &self.options[start.1..end.1] {
            let renumber = |entry: &Entry| Entry {
                item: ItemId(self.renumbered[entry.item.index()]),
                ..*entry
            };
            builder.add_option(self.problem.option(option).iter().map(renumber)).expect(VALID);
        }
        Cow::Owned(builder.build())
    }
}

/// For each item, the first item that options connect it to.
fn leaders(problem: &Problem) -> Vec<u32> {
    fn find(parents: &mut [u32], mut item: u32) -> u32 {
        while parents[item as usize] != item {
            parents[item as usize] = parents[parents[item as usize] as usize];
            item = parents[item as usize];
        }
        item
    }
    let mut parents: Vec<u32> = (0..problem.item_count() as u32).collect();
    for (_, entries) in problem.choosable_options() {
        let mut leader = find(&mut parents, entries[0].item.0);
        for entry in &entries[1..] {
            let other = find(&mut parents, entry.item.0);
            parents[leader.max(other) as usize] = leader.min(other);
            leader = leader.min(other);
        }
    }
    for item in 0..parents.len() {
        parents[item] = parents[parents[item] as usize];
    }
    parents
}

/// A product of many numbers. Multiplying those of like size keeps the time below quadratic.
pub struct Product(Vec<BigUint>);

impl Product {
    pub fn new(first: BigUint) -> Self {
        Self(vec![first])
    }

    pub fn multiply(&mut self, mut factor: BigUint) {
        while let Some(last) =
            self.0.pop_if(|last| last.bits() <= 2 * factor.bits() || factor.bits() == 0)
        {
            factor *= last;
        }
        self.0.push(factor);
    }

    pub fn is_zero(&self) -> bool {
        self.0[0] == BigUint::ZERO
    }

    pub fn value(&self) -> BigUint {
        self.0.iter().rev().product()
    }
}
