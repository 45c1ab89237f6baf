//! What the bitset engine costs, from the size of a table alone, so that every choice made on cost
//! is the same on every machine. Work is in the unit of Dancing Links: about ten cycles.

use super::lanes::{LANES, MAX_DIGITS};
use super::table::Table;
use crate::cover::tuning::bitset::WARM_UP_STEPS;

/// The largest table. These bound the engine's memory, whatever the size of the problem.
const MAX_OPTIONS: usize = 1 << (MAX_DIGITS - 2);
const MAX_ITEMS: usize = 1 << (MAX_DIGITS - 2);
const MAX_ENTRIES: usize = 1 << 22;
const MAX_BAN_WORDS: usize = 1 << 23;
/// As the waiting states near this many words, batches narrow.
const STACK_WORDS: usize = 1 << 25;

/// The size of a table, or an estimate of it.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub options: usize,
    pub items: usize,
    pub groups: usize,
    pub entries: usize,
}

impl Size {
    pub(super) fn of(table: &Table) -> Self {
        Self {
            options: table.options.len(),
            items: table.item_count(),
            groups: table.groups.options.len(),
            entries: table.groups.options.total(),
        }
    }

    /// The size with only `options` of the options.
    pub(super) fn scaled(self, options: usize) -> Self {
        let scale =
            |count: usize| (count as u64 * options as u64 / self.options.max(1) as u64) as usize;
        Self {
            options,
            items: scale(self.items),
            groups: scale(self.groups),
            entries: scale(self.entries),
        }
    }

    /// The size when a search has left only `options` of the options, if they are of even length.
    pub fn left(self, options: usize) -> Self {
        let entries = self.scaled(options).entries;
        Self {
            options,
            items: self.items.min(entries / 2),
            groups: self.groups.min(entries),
            entries,
        }
    }

    fn words(self) -> usize {
        (self.options + self.items).div_ceil(64)
    }

    /// Whether the table is allowed, with room for full batches `depth` guesses deep.
    pub fn fits(self, depth: usize) -> bool {
        self.options <= MAX_OPTIONS
            && self.items <= MAX_ITEMS
            && self.entries <= MAX_ENTRIES
            && self.words().saturating_mul(self.groups) <= MAX_BAN_WORDS
            && (self.words() * LANES).saturating_mul(depth) <= 4 * STACK_WORDS
    }

    /// The work of building the table. Like the other formulas here, it is fitted to measurements.
    pub fn build(self) -> u64 {
        self.with_cache_misses(
            1000 + 5 * self.entries + (self.groups + self.entries.min(10_000)) * self.words() / 16,
        )
    }

    /// The work that it takes to get going: the table, and the steps before batches are full.
    pub fn start(self) -> u64 {
        self.build() + WARM_UP_STEPS * self.step(0)
    }

    /// The work of a step with `lanes` states and no sweeps.
    pub fn step(self, lanes: usize) -> u64 {
        let vectors = 200 + 70 * self.words() + self.entries / 3 + 3 * self.items;
        self.with_cache_misses(vectors) + (lanes * (8 + self.words()) / 3) as u64
    }

    /// The work of a step for each of its states, in a tree that is `breadth` states broad.
    pub fn node(self, breadth: u64) -> u64 {
        let lanes = breadth.clamp(1, LANES as u64);
        // A small table does better than this, by sweeps and by shrinking on the way down, and is
        // cheap to leave if it does not. A large one must win by a margin.
        self.step(lanes as usize) * self.words().clamp(64, 192) as u64 / 128 / lanes
    }

    /// The work of a step with `lanes` states and some sweeps.
    pub(super) fn swept_step(self, lanes: usize, sweeps: u32) -> u64 {
        self.step(lanes) + self.sweep() * u64::from(sweeps)
    }

    fn sweep(self) -> u64 {
        self.with_cache_misses(self.entries * 2 / 3 + self.options + self.items)
    }

    /// The slices of a long row outgrow the nearer caches.
    fn with_cache_misses(self, work: usize) -> u64 {
        work as u64 * (256 + self.words().min(768)) as u64 / 256
    }

    /// The forced moves for each of `lanes` states that make a sweep as cheap as steps would be.
    pub(super) fn moves_worth_a_sweep(self, lanes: usize) -> f32 {
        (self.sweep() + 1) as f32 / self.step(lanes) as f32
    }
}

/// The lanes to fill with rows of `words`, when the waiting states have `held` words between them.
pub fn width(held: usize, words: usize) -> usize {
    (STACK_WORDS.saturating_sub(held) / words / 16).clamp(1, LANES)
}
