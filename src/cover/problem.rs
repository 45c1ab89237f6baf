//! An exact-cover problem: items, options, colours, bounds and costs, without their names.

use std::num::NonZeroU32;

use super::cost::{Cost, Costs};

/// An item, by its index from 0. The primary items come before the secondary ones.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct ItemId(pub u32);

/// An option, by its index from 0 in the order in which the options were added.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct OptionId(pub u32);

impl ItemId {
    /// The index, for use with slices.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl OptionId {
    /// The index, for use with slices.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The number that people are shown, counting from 1.
    #[inline]
    pub fn number(self) -> usize {
        self.index() + 1
    }
}

/// A colour of a secondary item. Options may share the item if they give it the same colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(NonZeroU32);

impl Colour {
    /// The colour with this index from 0. A builder refuses one past [`Problem::MAX_ENTRIES`].
    #[inline]
    pub fn new(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// The index from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// One item of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    /// The item.
    pub item: ItemId,
    /// Its colour. An uncoloured secondary item is shared with no other option.
    pub colour: Option<Colour>,
}

impl Entry {
    /// The entry that gives `item` a colour.
    #[inline]
    pub fn coloured(item: impl Into<ItemId>, colour: Colour) -> Self {
        Self { item: item.into(), colour: Some(colour) }
    }

    /// 0 if there is no colour, and otherwise the colour's index plus 1.
    #[inline]
    pub fn colour_code(self) -> u32 {
        self.colour.map_or(0, |colour| colour.0.get())
    }
}

impl From<usize> for ItemId {
    #[inline]
    fn from(index: usize) -> Self {
        // No problem has this many items, so the builder refuses it.
        Self(u32::try_from(index).unwrap_or(u32::MAX))
    }
}

impl From<ItemId> for Entry {
    #[inline]
    fn from(item: ItemId) -> Self {
        Self { item, colour: None }
    }
}

impl From<usize> for Entry {
    #[inline]
    fn from(index: usize) -> Self {
        ItemId::from(index).into()
    }
}

/// How many of a solution's options may contain a primary item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The fewest.
    pub lower: u32,
    /// The most: at least 1, and at least `lower`.
    pub upper: u32,
}

impl Bounds {
    /// Exactly once.
    pub const ONCE: Self = Self { lower: 1, upper: 1 };
}

/// A valid, immutable problem, made by a [`Builder`](super::Builder).
///
/// A solution is a set of options in which every primary item occurs within its [`Bounds`], and
/// every secondary item occurs at most once or always with the same colour. An option with no
/// primary item is in no solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// One for each primary item.
    pub(super) bounds: Vec<Bounds>,
    pub(super) item_count: usize,
    /// Option `o` is `entries[starts[o]..starts[o + 1]]`.
    pub(super) starts: Vec<u32>,
    pub(super) entries: Vec<Entry>,
    pub(super) costs: Costs,
    pub(super) colour_count: usize,
}

impl Problem {
    /// The most items that a problem may have.
    pub const MAX_ITEMS: usize = 20_000_000;
    /// The most options that a problem may have.
    pub const MAX_OPTIONS: usize = 100_000_000;
    /// The most entries that a problem's options may have between them.
    pub const MAX_ENTRIES: usize = 250_000_000;

    /// The number of items, primary and secondary.
    #[inline]
    pub fn item_count(&self) -> usize {
        self.item_count
    }

    /// The number of primary items.
    #[inline]
    pub fn primary_count(&self) -> usize {
        self.bounds.len()
    }

    /// The number of options, with those that can never be chosen.
    #[inline]
    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The total length of the options.
    #[inline]
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// One more than the greatest colour index in use; 0 if there are no colours.
    #[inline]
    pub fn colour_count(&self) -> usize {
        self.colour_count
    }

    /// Whether `item` is primary.
    #[inline]
    pub fn is_primary(&self, item: ItemId) -> bool {
        item.index() < self.bounds.len()
    }

    /// The bounds of each primary item, by its index.
    #[inline]
    pub fn bounds(&self) -> &[Bounds] {
        &self.bounds
    }

    /// The entries of `option` in the order given, each with a different item.
    ///
    /// # Panics
    ///
    /// If the problem has no such option.
    #[inline]
    pub fn option(&self, option: OptionId) -> &[Entry] {
        let index = option.index();
        &self.entries[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// Every option in order, with its entries.
    pub fn options(&self) -> impl ExactSizeIterator<Item = (OptionId, &[Entry])> + Clone {
        (0..self.option_count() as u32).map(|index| (OptionId(index), self.option(OptionId(index))))
    }

    /// Whether `option` has a primary item, without which it is never chosen.
    #[inline]
    pub fn is_choosable(&self, option: OptionId) -> bool {
        self.option(option).iter().any(|entry| self.is_primary(entry.item))
    }

    /// The options that have a primary item, in order, with their entries.
    pub fn choosable_options(&self) -> impl Iterator<Item = (OptionId, &[Entry])> + Clone {
        self.options().filter(|&(option, _)| self.is_choosable(option))
    }

    /// The cost of `option`: 0 unless it was given one.
    #[inline]
    pub fn cost(&self, option: OptionId) -> Cost {
        Cost::new(self.scaled_cost(option), self.costs.decimals)
    }

    /// What every solution costs besides its options, such as the constant of an MPS objective.
    pub fn base_cost(&self) -> Cost {
        self.total_from_scaled(0)
    }

    /// The cost of the solution that has `options`, which cannot overflow.
    pub fn total_cost(&self, options: &[OptionId]) -> Cost {
        self.total_from_scaled(options.iter().map(|&option| self.scaled_cost(option)).sum())
    }

    /// The decimal places that the costs need: 0 if all are whole.
    #[inline]
    pub fn cost_decimals(&self) -> u32 {
        self.costs.decimals
    }

    /// The cost of `option` times 10 to the power of [`cost_decimals`](Self::cost_decimals). Its
    /// size is below 10<sup>28</sup>, so that of any sum is below 10<sup>36</sup>.
    #[inline]
    pub fn scaled_cost(&self, option: OptionId) -> i128 {
        self.costs.scaled.get(option.index()).copied().unwrap_or(0)
    }

    /// The cost of a solution whose [scaled costs](Self::scaled_cost) add up to `sum`. It includes
    /// the [base cost](Self::base_cost), so it is the way back for a search's totals and bounds.
    #[inline]
    pub fn total_from_scaled(&self, sum: i128) -> Cost {
        Cost::new(sum.saturating_add(self.costs.base), self.costs.decimals)
    }

    /// Whether some entry has a colour.
    #[inline]
    pub fn has_colours(&self) -> bool {
        self.colour_count > 0
    }

    /// Whether some cost is not 0.
    #[inline]
    pub fn has_costs(&self) -> bool {
        !self.costs.scaled.is_empty() || self.costs.base != 0
    }
}
