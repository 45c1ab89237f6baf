//! For each item of a problem, the options that contain it.

use super::lists::Lists;
use super::{ItemId, OptionId, Problem};

/// The transpose of a problem's choosable options.
pub struct Incidence(Lists<OptionId>);

impl Incidence {
    pub fn new(problem: &Problem) -> Self {
        let options = problem.choosable_options();
        let uses = options.flat_map(|(id, entries)| entries.iter().map(move |e| (e.item.0, id)));
        Self(Lists::sorted(problem.item_count(), uses))
    }

    /// The options that contain `item`, in order.
    #[inline]
    pub fn options(&self, item: ItemId) -> &[OptionId] {
        self.0.get(item.index())
    }
}
