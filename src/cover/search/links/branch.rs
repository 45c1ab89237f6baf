//! Forced moves, and the choice of where to branch.

use super::Links;
use super::rings::logged_node;

use crate::cover::{ItemId, OptionId};

/// A choice looks at every open item of a problem that has no more primary items than this.
const FEW_ITEMS: usize = 4096;

/// In a larger problem it looks at this many, and at this many more for each link changed since
/// the last choice, so that choosing never costs much more than moving did.
const ITEMS_SCANNED: usize = 128;
const ITEMS_PER_LINK: usize = 4;
/// If that leaves some out, it also looks at the items of this many of the latest hidden options.
const HIDDEN_SCANNED: usize = 64;

/// Scanning this many items in a row costs as much as following one link of the open ones.
const ITEMS_PER_LINKED_ITEM: usize = 4;
/// The fixed cost of such a scan, in items.
const SCAN_OVERHEAD: usize = 32;

/// How a search goes on from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    /// There is no solution.
    Dead,
    /// The options taken are the only solution.
    Solved,
    /// Every solution takes exactly one of this item's live options, which are two or more.
    OneOf(ItemId),
    /// Every solution either takes this live option or excludes it.
    Either(OptionId),
}

impl Links {
    /// Takes every option that an item cannot do without. Returns false at a dead end.
    #[inline]
    pub fn settle(&mut self) -> bool {
        while !self.dead && self.settled < self.rings.urgent_len {
            let item = self.rings.urgent()[self.settled] as usize;
            match self.rings.spare[item] {
                0 => self.dead = !self.take_live(self.rings.nodes[item].down),
                1.. => self.settled += 1,
                _ => self.dead = true,
            }
        }
        !self.dead
    }

    /// Makes the forced moves, and then chooses where to branch: at the item with the fewest
    /// options for how often its branches have failed.
    #[inline]
    pub fn branch(&mut self) -> Branch {
        if !self.settle() {
            self.blame();
            return Branch::Dead;
        }
        let Some(item) = self.hardest_item() else {
            return self.optional().map_or(Branch::Solved, Branch::Either);
        };
        let state = &self.items[item];
        if state.uses + 1 == state.bounds.upper {
            Branch::OneOf(item.into())
        } else {
            Branch::Either(self.owners[self.rings.nodes[item].down as usize])
        }
    }

    /// The primary items that are below their lower bounds, in order.
    #[inline]
    pub fn open_items(&self) -> impl Iterator<Item = ItemId> {
        let head = self.items.len() as u32 - 1;
        let right = |&item: &u32| Some(self.items[item as usize].right);
        std::iter::successors(right(&head), right).take_while(move |&item| item != head).map(ItemId)
    }

    /// Counts a dead end against the item that ran out of options.
    fn blame(&mut self) {
        let starved = |&&item: &&u32| self.rings.spare[item as usize] < 0;
        if let Some(&item) = self.rings.urgent()[self.settled..].iter().rfind(starved) {
            self.history.blame(item);
        }
    }

    #[inline]
    fn hardest_item(&mut self) -> Option<usize> {
        if self.primary_count <= FEW_ITEMS
            && self.open_count * ITEMS_PER_LINKED_ITEM > self.primary_count + SCAN_OVERHEAD
        {
            self.scanned += (self.primary_count / ITEMS_PER_LINKED_ITEM) as u64;
            return Some(least_product(&self.rings.spare, self.history.ease()));
        }

        // Positive floats order as their bits do, and the item breaks ties.
        let key = |item: usize| {
            let score = (self.rings.spare[item] + 1) as f32 * self.history.ease()[item];
            u64::from(score.to_bits()) << 32 | item as u64
        };
        let links_changed = (self.hidden.len() - self.hidden_at_choice) * self.hiding_work as usize;
        let most = if self.primary_count <= FEW_ITEMS {
            usize::MAX
        } else {
            ITEMS_SCANNED + ITEMS_PER_LINK * links_changed
        };
        let (mut best, mut scanned) = (u64::MAX, 0);
        for item in self.open_items().take(most) {
            best = best.min(key(item.index()));
            scanned += 1;
        }
        if scanned == most {
            for &logged in self.hidden.iter().rev().take(HIDDEN_SCANNED) {
                for node in self.span(self.owners[logged_node(logged) as usize]) {
                    let item = self.rings.nodes[node].item as usize;
                    if self.items[item].uses < self.items[item].bounds.lower {
                        best = best.min(key(item));
                    }
                }
            }
        }
        self.scanned += scanned as u64;
        self.hidden_at_choice = self.hidden.len();
        (scanned > 0).then_some(best as u32 as usize)
    }

    /// A live option, now that no item needs one.
    fn optional(&mut self) -> Option<OptionId> {
        loop {
            let item = ItemId(*self.loose.get(self.exhausted)?);
            if let Some(option) = self.options_of(item).next() {
                return Some(option);
            }
            self.exhausted += 1;
        }
    }
}

/// The item with the least number of branches times ease, of no more than [`FEW_ITEMS`]. One that
/// is satisfied has too many spare options to be the least.
fn least_product(spare: &[i32], ease: &[f32]) -> usize {
    const { assert!(FEW_ITEMS.is_power_of_two()) };
    const PLACE: u32 = FEW_ITEMS as u32 - 1;
    // With the item in the last digits of its score, one vector minimum finds both.
    let key = |item: usize, spare: i32, ease: f32| {
        f32::from_bits(((spare + 1) as f32 * ease).to_bits() & !PLACE | item as u32)
    };
    let lesser = |a: f32, b: f32| if a < b { a } else { b };
    let (chunks, rest) = ease.as_chunks::<8>();
    let mut least = [f32::MAX; 8];
    for (chunk, (spare, ease)) in spare.as_chunks::<8>().0.iter().zip(chunks).enumerate() {
        for lane in 0..8 {
            least[lane] = lesser(least[lane], key(chunk * 8 + lane, spare[lane], ease[lane]));
        }
    }
    let rest = (ease.len() - rest.len()..ease.len()).map(|item| key(item, spare[item], ease[item]));
    (least.into_iter().chain(rest).fold(f32::MAX, lesser).to_bits() & PLACE) as usize
}
