//! The branching rule: the item with the fewest options for how often its branches have failed.

use super::arena::{Links, Mark};
use super::rings::logged_node;
use crate::cover::engine::history::History;
use crate::cover::tally::Work;
use crate::cover::tuning::links::*;
use crate::cover::{ItemId, OptionId};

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

/// Chooses where a search of one arena branches.
#[derive(Clone, Debug)]
pub struct Brancher {
    pub history: History,
    /// The work of hiding an option of average length and of bringing it back.
    hiding_work: Work,
    /// The work of every move that led to a choice, and of the choices.
    work: Work,
}

impl Brancher {
    pub fn new(links: &Links) -> Self {
        let hiding_work = (2 * links.entry_count() / links.choosable_count.max(1)) as Work;
        Self { history: History::new(links.primary_count), hiding_work, work: 0 }
    }

    pub fn work(&self) -> Work {
        self.work
    }

    #[inline]
    pub(super) fn work_of_hiding(&self, options: u32) -> Work {
        Work::from(options) * self.hiding_work
    }

    /// Makes the forced moves, and chooses where to branch. The latest move began at `start`.
    #[inline]
    pub fn choose(&mut self, links: &mut Links, start: Mark) -> Branch {
        let is_viable = links.settle();
        let taken = links.taken.len() as Work - Work::from(start.taken);
        let moved = self.work_of_hiding(links.hidden.len() as u32 - start.hidden);
        self.work += (taken + 1) * NODE_WORK + moved;
        if !is_viable {
            self.blame(links);
            return Branch::Dead;
        }
        let Some(item) = self.hardest_item(links, moved as usize) else {
            return links.optional().map_or(Branch::Solved, Branch::Either);
        };
        let state = &links.items[item];
        if state.uses + 1 == state.bounds.upper {
            Branch::OneOf(item.into())
        } else {
            Branch::Either(links.owners[links.rings.nodes[item].down as usize])
        }
    }

    /// Counts a dead end against the item that ran out of options.
    fn blame(&mut self, links: &Links) {
        let starved = |&&item: &&u32| links.rings.spare[item as usize] < 0;
        if let Some(&item) = links.rings.urgent()[links.settled..].iter().rfind(starved) {
            self.history.blame(item);
        }
    }

    #[inline]
    fn hardest_item(&mut self, links: &Links, links_changed: usize) -> Option<usize> {
        let (spare, ease) = (&links.rings.spare, self.history.ease());
        let has_few_items = links.primary_count <= FEW_ITEMS;
        if has_few_items
            && links.open_count * ITEMS_PER_LINKED_ITEM > links.primary_count + SCAN_OVERHEAD
        {
            self.work += (links.primary_count / ITEMS_PER_LINKED_ITEM) as Work;
            return Some(least_product(spare, ease));
        }

        // Positive floats order as their bits do, and the item breaks ties.
        let key = |item: usize| {
            let score = (spare[item] + 1) as f32 * ease[item];
            u64::from(score.to_bits()) << 32 | item as u64
        };
        let most =
            if has_few_items { usize::MAX } else { ITEMS_SCANNED + ITEMS_PER_LINK * links_changed };
        let (mut best, mut scanned) = (u64::MAX, 0);
        for item in links.open_items().take(most) {
            best = best.min(key(item.index()));
            scanned += 1;
        }
        if scanned == most {
            for &logged in links.hidden.iter().rev().take(HIDDEN_SCANNED) {
                for node in links.span(links.owners[logged_node(logged) as usize]) {
                    let item = links.rings.nodes[node].item as usize;
                    if links.items[item].uses < links.items[item].bounds.lower {
                        best = best.min(key(item));
                    }
                }
            }
        }
        self.work += scanned as Work;
        (scanned > 0).then_some(best as u32 as usize)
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
