//! Linking the arena from the start, so that one serves many searches.

use std::hint::select_unpredictable;

use super::{Fate, Links, Mark, SATISFIED};
use crate::cover::OptionId;

impl Links {
    /// Undoes everything, forgets what earlier searches learned about where to branch, and takes
    /// `givens` for good. Returns false if they clash.
    ///
    /// Givens rule out most options, so linking the rest is quicker than unlinking those.
    pub fn restart(&mut self, givens: impl IntoIterator<Item = OptionId>) -> bool {
        self.hidden.clear();
        self.taken.clear();
        self.undo(Mark::default());
        self.fates.fill(Fate::Undecided);
        self.history.forget();
        self.items.iter_mut().for_each(|item| item.uses = 0);
        for option in givens {
            if self.is_live(option) {
                self.fates[option.index()] = Fate::Taken;
                self.taken.push(option);
                for node in self.span(option) {
                    let colour = self.colour(node);
                    let item = &mut self.items[self.rings.nodes[node].item as usize];
                    (item.uses, item.colour) = (item.uses + 1, colour);
                }
            }
            self.dead |= !self.is_taken(option);
        }
        self.link_live_options();
        self.link_open_items();
        !self.dead
    }

    /// Makes the ring of each item anew.
    fn link_live_options(&mut self) {
        // Until the rings are emptied, the spare counts flag the items that are used up.
        for (flag, item) in self.rings.spare.iter_mut().zip(&self.items) {
            *flag = i32::from(item.uses >= item.bounds.upper);
        }
        // The log of hidden options is empty, and has room to list the live ones without a branch.
        let mut live = std::mem::take(&mut self.hidden);
        live.resize(self.fates.len(), 0);
        let (mut count, nodes, used_up) = (0, &self.rings.nodes[..], &self.rings.spare[..]);
        let has_colours = !self.colours.is_empty();
        for ((option, &fate), span) in (0..).zip(&self.fates).zip(&self.spans) {
            let mut clashes = i32::from(fate != Fate::Undecided || span.is_empty());
            for node in &nodes[span.start as usize..span.end as usize] {
                clashes |= used_up[node.item as usize];
            }
            live[count] = option;
            count += usize::from(if has_colours {
                self.is_live(OptionId(option))
            } else {
                clashes == 0
            });
        }
        self.rings.empty();
        for &option in &live[..count] {
            self.span(OptionId(option)).for_each(|node| self.rings.append(node));
        }
        live.clear();
        self.hidden = live;
    }

    /// Makes the ring of open items anew, and sets what each item needs against its new ring.
    pub(super) fn link_open_items(&mut self) {
        let head = self.items.len() - 1;
        let mut last = head;
        self.open_count = 0;
        for index in 0..head {
            let item = &mut self.items[index];
            let needed = item.bounds.lower.saturating_sub(item.uses).min(SATISFIED as u32) as i32;
            // A satisfied item is linked too, and then overwritten by the next.
            item.left = last as u32;
            self.items[last].right = index as u32;
            last = select_unpredictable(needed > 0, index, last);
            self.open_count += usize::from(needed > 0);
            self.rings.spare[index] += select_unpredictable(needed > 0, -needed, SATISFIED);
            self.rings.review(index);
        }
        self.items[last].right = head as u32;
        self.items[head].left = last as u32;
    }
}
