//! Some of a problem's options, numbered anew so that a state of the search is a short row of bits.
//!
//! ```text
//! row    | live options | open items | free options |
//! ```
//!
//! An option is live if it is taken or may yet be, and free if it is live but not taken. An item is
//! open while it is below its lower bound. Without multiplicities the last part is left out, since
//! an open item's live options are all free.

use super::Size;
use super::groups::{Groups, Workshop};
use super::row::{QUAD, Quad, clear, has, set, union};
use crate::cover::engine::integers::ones;
use crate::cover::engine::residual::Residual;
use crate::cover::lists::Lists;
use crate::cover::{Bounds, OptionId};

/// Rows up to this many quads have what each option rules out worked out in advance.
const MAX_TABULATED_QUADS: usize = 16;

#[derive(Debug, Default)]
pub struct Table {
    /// In increasing order. The index one past the last stands for taking no option.
    pub options: Vec<OptionId>,
    pub groups: Groups,
    /// For each option, its groups, and just its primary items.
    pub groups_of: Lists<u32>,
    pub items_of: Lists<u32>,
    /// The most options that a primary item has.
    pub longest: usize,
    /// The length of a row, without its padding.
    pub words: usize,
    /// The word at which the free options start: 0 if the live ones stand for them.
    pub free_word: usize,
    /// The bits that using each group clears: the first quad for every group, then the second...
    pub group_bans: Vec<Quad>,
    /// Likewise the bits that taking each option clears, if rows are short.
    pub option_bans: Vec<Quad>,
    /// A row of free options for each item, if that is quicker to scan than its list.
    pub candidates: Vec<Quad>,
}

impl Table {
    /// Fills in the rest from `options`, which are live in `residual`. Rows list the free options if
    /// `with_free` or if some bounds call for it. Returns false if the table would be too large.
    pub fn build(
        &mut self,
        residual: &impl Residual,
        with_free: bool,
        workshop: &mut Workshop,
    ) -> bool {
        self.groups.gather(residual, &self.options, workshop);
        if !Size::of(self).fits(0) {
            return false;
        }
        let (options, items) = (self.options.len(), self.item_count());
        let entries = (0..)
            .zip(self.groups.options.iter())
            .map(|(group, options)| options.iter().map(move |&option| (option, group)));
        self.groups_of.sort_from(options + 1, entries.clone().flatten());
        self.items_of.sort_from(options, entries.take(items).flatten());
        self.longest = self.groups.options.iter().take(items).map(<[u32]>::len).max().unwrap_or(0);

        let with_free =
            with_free || self.groups.bounds.iter().any(|&bounds| bounds != Bounds::ONCE);
        self.words = (options + items.max(1)).div_ceil(64);
        self.free_word = if with_free { self.words } else { 0 };
        self.words += if with_free { (options + 1).div_ceil(64) } else { 0 };
        self.tabulate_groups();
        self.tabulate_options();
        self.tabulate_candidates();
        true
    }

    fn tabulate_groups(&mut self) {
        let (Groups { options: lists, bounds, palettes, .. }, groups) =
            (&self.groups, self.groups.options.len());
        let quads = self.quads();
        let bans = &mut self.group_bans;
        bans.clear();
        bans.resize(quads * groups, Quad::default());
        let mut ban = |group: usize, bit: usize| {
            set(&mut bans[bit / (64 * QUAD) * groups + group], bit % (64 * QUAD))
        };
        for (group, options) in lists.iter().enumerate() {
            match bounds.get(group) {
                // Such an item rules nothing out until its uses are counted.
                Some(bounds) if bounds.upper > 1 => continue,
                Some(_) => ban(group, self.options.len() + group),
                None => {}
            }
            for &option in options {
                ban(group, option as usize);
                if self.free_word > 0 {
                    ban(group, self.free_word * 64 + option as usize);
                }
            }
        }
        for (bans, palette) in
            (0..quads).flat_map(|quad| palettes.iter().map(move |palette| (quad * groups, palette)))
        {
            let colours = &mut self.group_bans[bans..][palette.groups.clone()];
            let all = colours.iter().fold(Quad::default(), |all, &colour| union(all, colour));
            for colour in &mut *colours {
                *colour = std::array::from_fn(|word| all[word] & !colour[word]);
            }
            if palette.has_plain {
                colours[0] = all;
            }
        }
    }

    fn tabulate_options(&mut self) {
        self.option_bans.clear();
        let quads = self.quads();
        if quads > MAX_TABULATED_QUADS {
            return;
        }
        let (groups, options) = (self.groups.options.len(), self.options.len());
        for quad in 0..quads {
            let bans = &self.group_bans[quad * groups..][..groups];
            self.option_bans.extend(self.groups_of.iter().map(|groups| banned_by(bans, groups)));
        }
        for option in 0..options {
            let quad = option / (64 * QUAD) * (options + 1) + option;
            clear(&mut self.option_bans[quad], option % (64 * QUAD));
        }
    }

    fn tabulate_candidates(&mut self) {
        self.candidates.clear();
        let (quads, items) = (self.quads(), self.item_count());
        if quads > 1 && self.items_of.total() <= 2 * quads * items {
            return;
        }
        self.candidates.resize(items * quads, Quad::default());
        for (row, options) in
            self.candidates.chunks_exact_mut(quads).zip(self.groups.options.iter())
        {
            let free = &mut row.as_flattened_mut()[self.free_word..];
            options.iter().for_each(|&option| set(free, option as usize));
        }
    }

    /// The length of a row, with its padding.
    #[inline]
    pub fn quads(&self) -> usize {
        self.words.div_ceil(QUAD)
    }

    /// The number of primary items.
    #[inline]
    pub fn item_count(&self) -> usize {
        self.groups.items.len()
    }

    /// A branch is a primary item, or this one when no item is open: it takes each free option in
    /// turn, and last of all none.
    #[inline]
    pub fn any_option(&self) -> u32 {
        self.item_count() as u32
    }

    /// The branch that leaves a row as it is.
    #[inline]
    pub fn no_option(&self) -> u32 {
        self.any_option() + 1
    }

    /// The state in which every option is free.
    pub fn start(&self) -> Vec<u64> {
        let mut row = vec![0; self.quads() * QUAD];
        for option in 0..self.options.len() {
            set(&mut row, option);
            set(&mut row[self.free_word..], option);
        }
        for (item, _) in
            self.groups.bounds.iter().enumerate().filter(|(_, bounds)| bounds.lower > 0)
        {
            set(&mut row, self.options.len() + item);
        }
        row
    }

    /// Takes a live option in `row`, at a cost that does not grow with the row.
    pub fn take(&self, option: usize, row: &mut [u64]) {
        let Groups { options, shared, palettes, .. } = &self.groups;
        for group in self.groups_of.get(option).iter().map(|&group| group as usize) {
            let palette =
                palettes.get(palettes.partition_point(|palette| palette.groups.end <= group));
            let kin =
                palette.map(|palette| palette.groups.clone()).filter(|kin| kin.contains(&group));
            for rivals in
                kin.unwrap_or(group..group + 1).filter(|&other| other != group || !shared[group])
            {
                options.get(rivals).iter().for_each(|&rival| self.exclude(rival as usize, row));
            }
            if group < self.item_count() && !shared[group] {
                clear(row, self.options.len() + group);
            }
        }
        self.exclude(option, row);
        set(row, option);
    }

    /// Rules `option` out of `row`.
    #[inline(always)]
    pub fn exclude(&self, option: usize, row: &mut [u64]) {
        clear(row, option);
        clear(row, self.free_word * 64 + option);
    }

    /// The live options of `row`.
    pub fn live(&self, row: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
        ones(row).take_while(|&bit| bit < self.options.len())
    }

    /// The bit that says whether a live option is free.
    #[inline]
    pub fn freedom(&self, option: usize) -> usize {
        match self.free_word {
            0 => self.options.len() + self.items_of.get(option)[0] as usize,
            word => word * 64 + option,
        }
    }

    /// The live options of `row`: those that are taken, and those that are free.
    pub fn taken_and_free(&self, row: &[u64]) -> (Vec<OptionId>, Vec<OptionId>) {
        let (mut taken, mut free) = (Vec::new(), Vec::new());
        for option in self.live(row.iter().copied()) {
            let list = if has(row, self.freedom(option)) { &mut free } else { &mut taken };
            list.push(self.options[option]);
        }
        (taken, free)
    }
}

/// What using all of `groups` clears, of the quad for which these are the `bans`.
#[inline(always)]
pub fn banned_by(bans: &[Quad], groups: &[u32]) -> Quad {
    groups.iter().fold(Quad::default(), |all, &group| union(all, bans[group as usize]))
}
