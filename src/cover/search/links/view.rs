//! What is left of the problem in a state of the arena, for the bitset engine to take over.

use super::{Fate, Links, Mark};
use crate::cover::search::bitset::Size;
use crate::cover::{Bounds, ItemId, OptionId};

impl Links {
    /// The number of items, primary and secondary.
    pub(in crate::cover::search) fn item_count(&self) -> usize {
        self.rings.spare.len()
    }

    pub(in crate::cover::search) fn excluded(&self) -> &[OptionId] {
        &self.excluded
    }

    pub(in crate::cover::search) fn is_taken(&self, option: OptionId) -> bool {
        self.fates.get(option.index()) == Some(&Fate::Taken)
    }

    /// The items of `option`, with their colour codes.
    #[inline]
    pub(in crate::cover::search) fn entries(
        &self,
        option: OptionId,
    ) -> impl Iterator<Item = (ItemId, u32)> {
        self.span(option).map(|node| (ItemId(self.rings.nodes[node].item), self.colour(node)))
    }

    /// How many more options may contain `item`, if it is primary.
    #[inline]
    pub(in crate::cover::search) fn remaining_bounds(&self, item: ItemId) -> Option<Bounds> {
        let state = self.items[..self.primary_count].get(item.index())?;
        let Bounds { lower, upper } = state.bounds;
        Some(Bounds { lower: lower.saturating_sub(state.uses), upper: upper - state.uses })
    }

    /// The live options, in order.
    pub(in crate::cover::search) fn live_options(&self) -> Vec<OptionId> {
        if self.fates.len() <= 2 * self.size(self.mark()).options {
            return (0..self.fates.len() as u32)
                .map(OptionId)
                .filter(|&o| self.is_live(o))
                .collect();
        }
        let loose = self.loose[self.exhausted..].iter().copied().map(ItemId);
        let mut live: Vec<_> =
            self.open_items().chain(loose).flat_map(|item| self.options_of(item)).collect();
        live.sort_unstable();
        live.dedup();
        live
    }

    /// The size of what was left at `mark`, if the options are of even length.
    pub(in crate::cover::search) fn size(&self, mark: Mark) -> Size {
        let options = self.choosable_count - mark.hidden as usize;
        let entries = (self.rings.nodes.len() - self.item_count()) as u64 * options as u64;
        let entries = (entries / self.choosable_count.max(1) as u64) as usize;
        Size {
            options,
            items: self.primary_count.min(entries / 2),
            groups: self.group_count.min(entries),
            entries,
        }
    }

    /// The different pairs of an item and a colour.
    pub(super) fn count_colours(&self, colours: usize) -> usize {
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
