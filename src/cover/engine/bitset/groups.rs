//! The options of a table, grouped by the items and colours that they have.

use std::ops::Range;

use crate::cover::engine::residual::Residual;
use crate::cover::lists::Lists;
use crate::cover::{Bounds, ItemId, OptionId};

const UNSEEN: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct Groups {
    /// The options of each primary item, and then of each colour of each secondary item.
    pub options: Lists<u32>,
    /// The primary items.
    pub items: Vec<ItemId>,
    /// What the bounds of the primary items leave to these options.
    pub bounds: Vec<Bounds>,
    /// The secondary items that have colours. One that has none is a single group.
    pub palettes: Vec<Palette>,
    /// Whether two options of each group may both be taken.
    pub shared: Vec<bool>,
}

/// The groups of a secondary item.
#[derive(Debug)]
pub struct Palette {
    pub groups: Range<usize>,
    /// Whether the first group is the options that give it no colour.
    pub has_plain: bool,
}

/// Working memory for [`Groups::gather`].
#[derive(Debug, Default)]
pub struct Workshop {
    /// For each of the problem's items its place in `seen`, and likewise for colours.
    item_places: Vec<u32>,
    colour_places: Vec<u32>,
    seen: Vec<ItemId>,
    /// Each is a place, an option and a colour code.
    entries: Vec<(u32, (u32, u32))>,
    by_item: Lists<(u32, u32)>,
    by_colour: Lists<u32>,
}

impl Groups {
    /// Becomes the groups of `options`, which are live in `residual`.
    pub fn gather(
        &mut self,
        residual: &impl Residual,
        options: &[OptionId],
        workshop: &mut Workshop,
    ) {
        workshop.sort_entries(residual, options);
        self.options.clear();
        self.items.clear();
        self.bounds.clear();
        self.palettes.clear();
        self.shared.clear();
        let seen = workshop.seen.iter().copied().zip(workshop.by_item.iter());
        for (item, entries) in seen.clone() {
            if let Some(bounds) = residual.remaining_bounds(item) {
                self.items.push(item);
                self.bounds.push(bounds);
                self.push(entries.iter().map(|&(option, _)| option), bounds.upper > 1);
            }
        }
        for (_, entries) in seen.filter(|&(item, _)| residual.remaining_bounds(item).is_none()) {
            let first_colour = entries[0].1;
            if entries.iter().any(|&(_, colour)| colour != first_colour) {
                self.push_palette(entries, &mut workshop.colour_places, &mut workshop.by_colour);
            } else if first_colour == 0 && entries.len() > 1 {
                // Any other secondary item has no two options that clash, and is left out.
                self.push(entries.iter().map(|&(option, _)| option), false);
            }
        }
    }

    fn push(&mut self, options: impl Iterator<Item = u32>, shared: bool) {
        self.options.push(options);
        self.shared.push(shared);
    }

    fn push_palette(
        &mut self,
        entries: &[(u32, u32)],
        places: &mut [u32],
        by_colour: &mut Lists<u32>,
    ) {
        let has_plain = entries.iter().any(|&(_, colour)| colour == 0);
        let mut colours = u32::from(has_plain);
        places[0] = 0;
        for &(_, colour) in entries {
            if places[colour as usize] == UNSEEN {
                places[colour as usize] = colours;
                colours += 1;
            }
        }
        let placed = entries.iter().map(|&(option, colour)| (places[colour as usize], option));
        by_colour.sort_from(colours as usize, placed);
        entries.iter().for_each(|&(_, colour)| places[colour as usize] = UNSEEN);
        let first = self.options.len();
        for (place, options) in by_colour.iter().enumerate() {
            self.push(options.iter().copied(), place > 0 || !has_plain);
        }
        self.palettes.push(Palette { groups: first..self.options.len(), has_plain });
    }
}

impl Workshop {
    /// The place in `all` of each of `some`.
    pub fn places(&mut self, all: &[ItemId], some: &[ItemId]) -> Vec<u32> {
        (0..).zip(all).for_each(|(place, item)| self.item_places[item.index()] = place);
        let places = some.iter().map(|item| self.item_places[item.index()]).collect();
        all.iter().for_each(|item| self.item_places[item.index()] = UNSEEN);
        places
    }

    /// Finds the items of `options`, and the entries of each.
    fn sort_entries(&mut self, residual: &impl Residual, options: &[OptionId]) {
        self.seen.clear();
        self.entries.clear();
        self.item_places.resize(residual.item_count(), UNSEEN);
        let mut last_colour = 0;
        for (index, &option) in (0..).zip(options) {
            for (item, colour) in residual.entries(option) {
                let place = &mut self.item_places[item.index()];
                if *place == UNSEEN {
                    *place = self.seen.len() as u32;
                    self.seen.push(item);
                }
                last_colour = last_colour.max(colour as usize);
                self.entries.push((*place, (index, colour)));
            }
        }
        self.seen.iter().for_each(|item| self.item_places[item.index()] = UNSEEN);
        self.colour_places.resize(self.colour_places.len().max(last_colour + 1), UNSEEN);
        self.by_item.sort_from(self.seen.len(), self.entries.iter().copied());
    }
}
