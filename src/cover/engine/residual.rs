//! What is left of a problem in the middle of a search, as one engine shows it to another.

use crate::cover::{Bounds, ItemId, OptionId};

pub trait Residual {
    /// The number of items, primary and secondary.
    fn item_count(&self) -> usize;

    /// The options that are undecided and fit with those taken, in order.
    fn live_options(&self) -> Vec<OptionId>;

    fn is_taken(&self, option: OptionId) -> bool;

    /// The items of `option`, with their colour codes.
    fn entries(&self, option: OptionId) -> impl Iterator<Item = (ItemId, u32)>;

    /// How many more options may contain `item`, if it is primary.
    fn remaining_bounds(&self, item: ItemId) -> Option<Bounds>;
}
