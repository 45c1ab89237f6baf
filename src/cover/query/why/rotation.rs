//! Recursive model rotation (Belov and Marques-Silva, 2011).
//!
//! Some options that leave one item of a core short prove that it is vital. Taking an option of
//! that item, in place of those that clash with it, may leave just one other short; and so on.

use super::relaxation::Relaxation;
use crate::budget::{Meter, Stop};
use crate::cover::{Entry, ItemId, OptionId};

pub struct Rotation<'a> {
    relaxation: &'a Relaxation<'a>,
    /// For each item, the chosen options that have it, and how many the core wants.
    holders: Vec<Vec<OptionId>>,
    wanted: Vec<u32>,
    /// The number of items that have fewer.
    short: usize,
}

/// One option taken, and those that made way for it.
struct Swap {
    taken: OptionId,
    ousted: Vec<OptionId>,
}

impl<'a> Rotation<'a> {
    pub fn new(relaxation: &'a Relaxation, core: &[ItemId], chosen: &[OptionId]) -> Self {
        let problem = relaxation.problem;
        let mut wanted = vec![0; problem.item_count()];
        core.iter().for_each(|item| wanted[item.index()] = problem.bounds()[item.index()].lower);
        let holders = vec![Vec::new(); problem.item_count()];
        let mut rotation = Self { relaxation, holders, wanted, short: core.len() };
        chosen.iter().for_each(|&option| rotation.add(option));
        rotation
    }

    /// Marks the items that it shows to be vital.
    pub fn mark(mut self, is_vital: &mut [bool], meter: &mut Meter) -> Result<(), Stop> {
        let relaxation = self.relaxation;
        let Some(first) = self.only_short((0..is_vital.len()).map(ItemId::from)) else {
            return Ok(());
        };
        is_vital[first.index()] = true;
        let mut path = vec![(relaxation.options(first).iter(), None)];
        while let Some((options, swap)) = path.last_mut() {
            meter.spend(1)?;
            let Some(&option) = options.next() else {
                swap.take().into_iter().for_each(|swap| self.undo(swap));
                path.pop();
                continue;
            };
            let Some(swap) = self.take(option) else { continue };
            let ousted = swap.ousted.iter().flat_map(|&option| relaxation.problem.option(option));
            match self.only_short(ousted.map(|entry| entry.item)) {
                Some(item) if !is_vital[item.index()] => {
                    is_vital[item.index()] = true;
                    path.push((relaxation.options(item).iter(), Some(swap)));
                }
                _ => self.undo(swap),
            }
        }
        Ok(())
    }

    /// The only item that is short, if it is among `items`.
    fn only_short(&self, mut items: impl Iterator<Item = ItemId>) -> Option<ItemId> {
        let is_short = |item: &ItemId| self.spare(*item) < 0;
        if self.short == 1 { items.find(is_short) } else { None }
    }

    fn spare(&self, item: ItemId) -> i64 {
        self.holders[item.index()].len() as i64 - i64::from(self.wanted[item.index()])
    }

    /// Takes `option`, unless it is forbidden, is chosen already or clashes with a given one.
    fn take(&mut self, option: OptionId) -> Option<Swap> {
        let entries = self.relaxation.problem.option(option);
        let is_chosen = self.holders[entries[0].item.index()].contains(&option);
        if is_chosen || !self.relaxation.is_allowed(option) {
            return None;
        }
        let mut swap = Swap { taken: option, ousted: Vec::new() };
        for entry in entries {
            while let Some(rival) = self.rival(entry) {
                self.remove(rival);
                swap.ousted.push(rival);
            }
        }
        self.add(option);
        if swap.ousted.iter().any(|&option| self.relaxation.is_given(option)) {
            self.undo(swap);
            return None;
        }
        Some(swap)
    }

    /// A chosen option that leaves no room for `entry`.
    fn rival(&self, entry: &Entry) -> Option<OptionId> {
        let holders = &self.holders[entry.item.index()];
        let &last = holders.last()?;
        let agrees = entry.colour.is_some() && self.relaxation.problem.option(last).contains(entry);
        (holders.len() >= self.relaxation.upper(entry.item) as usize && !agrees).then_some(last)
    }

    fn undo(&mut self, swap: Swap) {
        self.remove(swap.taken);
        swap.ousted.into_iter().for_each(|option| self.add(option));
    }

    fn add(&mut self, option: OptionId) {
        for entry in self.relaxation.problem.option(option) {
            self.short -= usize::from(self.spare(entry.item) == -1);
            self.holders[entry.item.index()].push(option);
        }
    }

    fn remove(&mut self, option: OptionId) {
        for entry in self.relaxation.problem.option(option) {
            self.short += usize::from(self.spare(entry.item) == 0);
            self.holders[entry.item.index()].retain(|&holder| holder != option);
        }
    }
}
