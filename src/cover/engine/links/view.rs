//! A state of the arena as others see it: the choices that led to it, and what is left.

use super::arena::{Fate, Links, Mark, SATISFIED};
use crate::cover::engine::residual::Residual;
use crate::cover::{Bounds, ItemId, OptionId, Subproblem};

impl Residual for Links {
    fn item_count(&self) -> usize {
        self.rings.spare.len()
    }

    fn live_options(&self) -> Vec<OptionId> {
        if self.fates.len() <= 2 * (self.choosable_count - self.hidden.len()) {
            let options = (0..self.fates.len() as u32).map(OptionId);
            return options.filter(|&option| self.is_live(option)).collect();
        }
        let loose = self.loose[self.exhausted..].iter().copied().map(ItemId);
        let mut live: Vec<_> =
            self.open_items().chain(loose).flat_map(|item| self.options_of(item)).collect();
        live.sort_unstable();
        live.dedup();
        live
    }

    fn is_taken(&self, option: OptionId) -> bool {
        self.is_taken(option)
    }

    #[inline]
    fn entries(&self, option: OptionId) -> impl Iterator<Item = (ItemId, u32)> {
        self.span(option).map(|node| (ItemId(self.rings.nodes[node].item), self.colour(node)))
    }

    #[inline]
    fn remaining_bounds(&self, item: ItemId) -> Option<Bounds> {
        let state = self.items[..self.primary_count].get(item.index())?;
        let Bounds { lower, upper } = state.bounds;
        Some(Bounds { lower: lower.saturating_sub(state.uses), upper: upper - state.uses })
    }
}

impl Links {
    /// The options that have a primary item.
    pub fn choosable_count(&self) -> usize {
        self.choosable_count
    }

    /// The total length of those options.
    pub fn entry_count(&self) -> usize {
        self.rings.nodes.len() - self.item_count()
    }

    /// The number of live options of a primary item that has room for more.
    pub(super) fn live_count(&self, item: ItemId) -> u32 {
        let (state, spare) = (self.items[item.index()], self.rings.spare[item.index()]);
        let (lower, uses) = (state.bounds.lower as i32, state.uses as i32);
        // The use that met a lower bound added `SATISFIED` in place of 1.
        let bonus = if uses < lower { 0 } else { SATISFIED - lower.min(1) };
        (spare - bonus + lower - uses) as u32
    }

    /// The choices made since `base`, from which the forced options follow.
    pub fn choices_since(&self, base: Mark) -> Subproblem {
        Subproblem {
            taken: self.chosen_between(base, self.mark()).collect(),
            excluded: self.excluded[base.excluded as usize..].to_vec(),
        }
    }

    /// The options that were taken by choice between two marks.
    pub(super) fn chosen_between(&self, from: Mark, to: Mark) -> impl Iterator<Item = OptionId> {
        let taken = self.taken[from.taken as usize..to.taken as usize].iter().copied();
        taken.filter(|option| self.fates[option.index()] == Fate::Chosen)
    }

    /// The different pairs of an item and a colour, while nothing is taken or excluded.
    pub fn count_colour_pairs(&self, colours: usize) -> usize {
        let (mut last_seen, mut pairs) = (vec![usize::MAX; colours + 1], 0);
        for item in (self.primary_count..self.item_count()).filter(|_| colours > 0) {
            let mut node = self.rings.nodes[item].down as usize;
            while node != item {
                let colour = self.colour(node) as usize;
                pairs += usize::from(colour > 0 && last_seen[colour] != item);
                last_seen[colour] = item;
                node = self.rings.nodes[node].down as usize;
            }
        }
        pairs
    }
}
