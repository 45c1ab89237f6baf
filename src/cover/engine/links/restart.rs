//! Linking the arena from the start, so that one serves many searches.

use super::arena::{Fate, Links, Mark};
use crate::cover::{Incidence, ItemId, OptionId};

impl Links {
    /// Undoes everything, and takes `givens` for good. Returns false if they clash.
    ///
    /// Givens rule out most options, so linking the rest is quicker than unlinking those.
    /// `incidence` is that of the arena's problem.
    pub fn restart(
        &mut self,
        givens: impl IntoIterator<Item = OptionId>,
        incidence: &Incidence,
    ) -> bool {
        self.hidden.clear();
        self.taken.clear();
        self.undo(Mark::default());
        self.fates.fill(Fate::Undecided);
        self.items.iter_mut().for_each(|item| item.uses = 0);
        for option in givens {
            if self.is_live(option) {
                self.fates[option.index()] = Fate::Chosen;
                self.taken.push(option);
                for node in self.span(option) {
                    let colour = self.colour(node);
                    let item = &mut self.items[self.rings.nodes[node].item as usize];
                    (item.uses, item.colour) = (item.uses + 1, colour);
                }
            }
            self.dead |= !self.is_taken(option);
        }
        self.link_live_options(incidence);
        self.link_open_items();
        !self.dead
    }

    /// Makes the ring of each item anew.
    fn link_live_options(&mut self, incidence: &Incidence) {
        // The log of hidden options is empty, so it can hold first a flag for each option, and
        // then the list of the live ones, which is made without a branch.
        let mut live = std::mem::take(&mut self.hidden);
        live.extend(self.spans.iter().map(|span| u32::from(!span.is_empty())));
        for &given in &self.taken {
            for node in self.span(given) {
                let item = self.rings.nodes[node].item;
                let state = &self.items[item as usize];
                if state.uses >= state.bounds.upper {
                    incidence
                        .options(ItemId(item))
                        .iter()
                        .for_each(|other| live[other.index()] = 0);
                }
            }
            live[given.index()] = 0;
        }
        let (mut count, has_colours) = (0, !self.colours.is_empty());
        for option in 0..live.len() {
            // An item that is used up still admits the options that share its colour.
            let is_live =
                if has_colours { self.is_live(OptionId(option as u32)) } else { live[option] != 0 };
            live[count] = option as u32;
            count += usize::from(is_live);
        }
        self.rings.empty();
        for &option in &live[..count] {
            self.span(OptionId(option)).for_each(|node| self.rings.append(node));
        }
        live.clear();
        self.hidden = live;
    }
}
