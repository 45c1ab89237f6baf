//! Turns placements into a cover problem.

use std::collections::BTreeMap;

use super::{Copies, Error, MAX_PLACED_CELLS, Tiling};
use crate::cover::{Named, NamedBuilder};
use crate::models::VALID;

/// Knuth's programs read no longer name.
const LONGEST_NAME: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Item {
    /// The cell with this number.
    Cell(u32),
    /// Counts the groups that hold `weight` copies of a piece.
    Piece { piece: usize, weight: usize },
    /// Covered by the option that says how many groups of each weight a piece has.
    Mix { piece: usize },
    /// Stands for one of those groups.
    Slot { piece: usize, weight: usize, slot: usize },
}

/// Placements that are taken together, as one option.
pub(super) struct Group {
    pub piece: usize,
    /// How many copies of the piece it uses.
    pub weight: usize,
    pub cells: Box<[u32]>,
}

impl Tiling {
    /// The tiling as a cover problem, with an option for each way to place a piece.
    ///
    /// A cell is named `row,column` or `row,column,layer`, from 1. A piece has its own name, or
    /// `#` and its number if that is over 8 bytes. A piece whose copies need no counting has no item.
    pub fn model(&self) -> Named {
        let name = |item| match item {
            Item::Cell(number) => match self.board.cells[number as usize].map(|at| at + 1) {
                [row, column, _] if self.board.shape.is_flat() => format!("{row},{column}"),
                [row, column, layer] => format!("{row},{column},{layer}"),
            },
            Item::Piece { piece, .. } => match &self.pieces[piece].name {
                name if name.len() <= LONGEST_NAME => name.clone(),
                _ => format!("#{}", piece + 1),
            },
            Item::Mix { .. } | Item::Slot { .. } => unreachable!("every weight is 1"),
        };
        self.encode_singly(0..self.placements.len(), &self.copies()).rename(name, name)
    }

    pub(super) fn copies(&self) -> Vec<Copies> {
        self.pieces.iter().map(|piece| piece.copies.clone()).collect()
    }

    /// The problem whose options are these `placements`.
    pub(super) fn encode_singly(
        &self,
        placements: impl Iterator<Item = usize>,
        copies: &[Copies],
    ) -> Named<Item> {
        let groups = placements.map(|index| &self.placements[index]).map(|placement| Group {
            piece: placement.piece,
            weight: 1,
            cells: placement.cells.clone(),
        });
        let cells = Vec::from_iter(0..self.board.cells.len() as u32);
        self.encode(&cells, groups.collect(), copies.iter().enumerate()).expect("every weight is 1")
    }

    /// The problem of covering `cells` with `groups`, using some `copies` of each piece.
    pub(super) fn encode<'a>(
        &self,
        cells: &[u32],
        mut groups: Vec<Group>,
        copies: impl Iterator<Item = (usize, &'a Copies)>,
    ) -> Result<Named<Item>, Error> {
        let filler = self.filler();
        let counted = copies.filter(|&(piece, copies)| {
            let most_that_fit = self.board.cells.len() / self.pieces[piece].size();
            Some(piece) != filler && (*copies.start() > 0 || *copies.end() < most_that_fit)
        });
        let mut quotas: BTreeMap<_, _> =
            counted.map(|(piece, copies)| (piece, Quota::new(copies))).collect();
        groups.retain(|group| {
            quotas.get_mut(&group.piece).is_none_or(|quota| quota.admit(group.weight))
        });

        let mut parts = Parts::default();
        parts.items.extend(cells.iter().map(|&cell| (Item::Cell(cell), 1..=1)));
        quotas.iter().try_for_each(|(&piece, quota)| quota.encode(piece, &mut parts))?;
        let mut builder =
            NamedBuilder::new(parts.items.iter().map(|&(item, _)| item), []).expect(VALID);
        for (item, bounds) in &parts.items {
            builder.set_bounds(item, *bounds.start() as u32..=*bounds.end() as u32).expect(VALID);
        }
        for Group { piece, weight, cells } in groups {
            let counter = quotas.contains_key(&piece).then_some(Item::Piece { piece, weight });
            builder
                .add_option(counter.into_iter().chain(cells.into_iter().map(Item::Cell)))
                .expect(VALID);
        }
        for option in parts.options {
            builder.add_option(option).expect(VALID);
        }
        Ok(builder.build())
    }

    /// A repeated piece that fills most of the board, and whose number follows from the others'.
    /// Counting its copies would prune nothing, and would hide equal subproblems from a memo.
    fn filler(&self) -> Option<usize> {
        let area = self.board.cells.len();
        let filler = self.pieces.iter().position(|piece| {
            let copies = *piece.copies.start();
            copies > 1 && copies.saturating_mul(piece.size()) > area / 2
        });
        filler.filter(|_| self.piece_cells() == [area; 2])
    }
}

/// The items of a problem with their bounds, and the options that place nothing.
#[derive(Default)]
struct Parts {
    items: Vec<(Item, Copies)>,
    options: Vec<Vec<Item>>,
}

/// The copies of a piece that its groups must add up to.
struct Quota {
    least: usize,
    most: usize,
    /// The number of groups of each weight.
    supply: BTreeMap<usize, usize>,
}

impl Quota {
    fn new(copies: &Copies) -> Self {
        Self { least: *copies.start(), most: *copies.end(), supply: BTreeMap::new() }
    }

    /// Takes note of a group, unless it alone would pass the quota.
    fn admit(&mut self, weight: usize) -> bool {
        if weight <= self.most {
            *self.supply.entry(weight).or_default() += 1;
        }
        weight <= self.most
    }

    fn encode(&self, piece: usize, parts: &mut Parts) -> Result<(), Error> {
        let weight = self.supply.keys().next().copied().unwrap_or(1);
        let groups = self.least.div_ceil(weight)..=self.most / weight;
        if self.supply.len() > 1 || groups.is_empty() {
            return self.encode_mixes(piece, parts);
        }
        parts.items.extend((self.most > 0).then_some((Item::Piece { piece, weight }, groups)));
        Ok(())
    }

    /// An item counts options, not their weights. So each weight has an item that must be hit a
    /// fixed number of times, and as many slots. One option chooses a mix of weights and takes a
    /// slot for each group; each slot that it leaves is filled by a blank that hits the item too.
    fn encode_mixes(&self, piece: usize, parts: &mut Parts) -> Result<(), Error> {
        parts.items.push((Item::Mix { piece }, 1..=1));
        let mut mixes = vec![(0, vec![Item::Mix { piece }])];
        for (place, (&weight, &supply)) in self.supply.iter().enumerate() {
            let (counter, most) = (Item::Piece { piece, weight }, supply.min(self.most / weight));
            let slots = Vec::from_iter((0..most).map(|slot| Item::Slot { piece, weight, slot }));
            parts.items.push((counter, most..=most));
            parts.items.extend(slots.iter().map(|&slot| (slot, 1..=1)));
            parts.options.extend(slots.iter().map(|&slot| vec![slot, counter]));

            let least = if place + 1 == self.supply.len() { self.least } else { 0 };
            let mut entries = 0;
            for (used, mix) in std::mem::take(&mut mixes) {
                for count in least.saturating_sub(used).div_ceil(weight)
                    ..=most.min((self.most - used) / weight)
                {
                    entries += mix.len() + count;
                    Error::check_size(
                        entries,
                        MAX_PLACED_CELLS,
                        "entries to count a piece's copies in symmetric tilings",
                    )?;
                    mixes.push((used + count * weight, [&mix, &slots[..count]].concat()));
                }
            }
        }
        parts.options.extend(mixes.into_iter().map(|(_, mix)| mix));
        Ok(())
    }
}
